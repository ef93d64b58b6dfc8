"""Signing in to Discord, declaring the commands and staying connected."""

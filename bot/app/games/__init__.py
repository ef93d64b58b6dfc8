"""Stored games: loading and saving them, and who may touch them."""

"""Searches over positions, each bounded in time and memory."""

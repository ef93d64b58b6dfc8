"""Dailies, duels, tables and their moderation."""

"""Duels in Discord."""

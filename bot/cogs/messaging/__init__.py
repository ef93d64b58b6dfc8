"""Receiving from Discord and sending to it. Nothing here knows a game's rules."""

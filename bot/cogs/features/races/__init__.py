"""Races: `/race`, the card that follows one, and its result."""

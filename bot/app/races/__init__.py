"""Races: their puzzles, their clock, and who takes part."""

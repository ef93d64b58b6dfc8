"""The searches for Number Match."""

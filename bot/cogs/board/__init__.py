"""A game as a Discord message: its picture, its buttons, and where it is shown."""

"""Number Match and Doodle Digits, for Discord and the terminal."""

__version__ = "1.2.0"

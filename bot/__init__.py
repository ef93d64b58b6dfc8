"""Number Match and Doodle Digits, for Discord and the terminal."""

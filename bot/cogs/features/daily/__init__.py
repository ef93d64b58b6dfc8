"""The daily in Discord."""

"""What the bot owes channels and players: stored with its cause, and delivered by one sender."""

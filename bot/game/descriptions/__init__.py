"""What each game says about itself: its facts, its words, its lessons and its help topics."""

"""Starting a game and taking a turn: the calls that every front end plays through."""

"""What a player sees of games and results: panels, and the sentences and pictures in them."""

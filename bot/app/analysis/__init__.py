"""What the solver says about a stored game: hints, par and reviews."""

"""Games and results as words and picture descriptions that any front end can show."""

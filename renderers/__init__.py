"""Views to pictures and text. Knows nothing of the rules."""

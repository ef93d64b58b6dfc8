"""Playing by slash command, by button, and by typing in chat."""

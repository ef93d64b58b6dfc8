"""The tutorials and the help topics."""

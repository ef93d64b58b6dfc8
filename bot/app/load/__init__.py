"""How much work a process takes on, from one player and from everyone."""

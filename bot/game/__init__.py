"""The rules of both games. Pure: no I/O, clock or global random state."""

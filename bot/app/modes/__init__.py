"""The modes of play. Each module says all that is particular to one."""

"""The cogs: one for each thing that a player or an admin can do. They do not import each other."""

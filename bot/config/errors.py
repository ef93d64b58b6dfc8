class SetupError(Exception):
    """A mistake that the host can put right. The message is one line and never holds a secret."""

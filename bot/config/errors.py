"""Mistakes in the host's set-up."""


class SetupError(Exception):
    """A mistake that the host can put right. The message is one line and never holds a secret."""


class Unreachable(SetupError):
    """A server did not answer. That may pass by itself, as when the network is still coming up."""


class TokenRefused(SetupError):
    """Discord does not know the token."""

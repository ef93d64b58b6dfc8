"""Tells a host on the public internet, where secrets need TLS, from one on a private network."""

from ipaddress import ip_address

# Names under these do not exist on the public internet.
_PRIVATE_DOMAINS = (".flycast", ".home.arpa", ".internal", ".lan", ".local", ".localdomain", ".localhost", ".svc")


def is_public(host: str) -> bool:
    """Judges by the name alone, since whoever could read the connection could forge a DNS answer too."""
    try:
        return ip_address(host.strip("[]")).is_global
    except ValueError:
        name = host.lower().rstrip(".")
        return "." in name and not name.startswith("/") and not name.endswith(_PRIVATE_DOMAINS)

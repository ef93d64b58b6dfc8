"""What a test does when a program that it needs is missing."""

import os

import pytest


def require(found, missing):
    """Skips a test that needs something which is not installed, except in CI."""
    if not found and os.environ.get("CI"):
        pytest.fail(f"{missing} CI must run these tests.")
    if not found:
        pytest.skip(missing)

"""Times to come, in the reader's language."""

from datetime import timedelta

from babel.dates import format_timedelta

from translation import current_language


def from_now(seconds: float) -> str:
    """Words a wait, such as "in 3 hours". Up to two days is told in hours."""
    wait = timedelta(seconds=max(seconds, 60))
    return format_timedelta(wait, threshold=2, add_direction=True, locale=current_language())

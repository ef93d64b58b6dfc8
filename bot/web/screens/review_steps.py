"""A review's boards for the page. They are made in the solver's processes, so this module imports no server."""

import json

from bot.app.analysis.review_views import Track, line_on, step_view
from bot.records import Preferences
from bot.solver.coach import Coaching
from bot.web.screens.views import board_json
from translation import speaking

STEPS_SENT = 60  # at a time


def steps_json(coaching: Coaching, tracks: tuple[Track, ...], first: int, language: str, seconds: float) -> bytes:
    """Returns each line's boards from step `first`, by track. A line that has ended by then gives its last board."""
    boards = {}
    with speaking(language):
        for track in tracks:
            last = min(first + STEPS_SENT, max(first, len(line_on(coaching, track)[1])))
            steps = (step_view(coaching, track, index, Preferences()) for index in range(first, last + 1))
            boards[track] = [board_json(step.board) | {"caption": step.text} for step in steps]
    return json.dumps(boards).encode()

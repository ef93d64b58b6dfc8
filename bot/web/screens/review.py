"""A sheet's review: what it found, and the player's line beside the best one."""

import asyncio
from collections.abc import Sequence

from bot.app.analysis.reviews import Reviewed, replay_views
from bot.game.actions import Play
from bot.records import Preferences
from bot.web.screens.blocks import Json, panel, text
from bot.web.screens.views import board_json
from translation import _


async def review_panel(reviewed: Reviewed) -> Json:
    lines = [await asyncio.to_thread(_line, reviewed, reviewed.line, _("Your line"))]
    if reviewed.best:
        lines.append(await asyncio.to_thread(_line, reviewed, reviewed.best, _("Best line")))
    replay = {"kind": "replay", "lines": lines, "start": 0}
    return panel(_("Review"), [*map(text, reviewed.findings), replay], wide=True)


def _line(reviewed: Reviewed, line: Sequence[Play], label: str) -> Json:
    views = replay_views(reviewed.record.game.setup, reviewed.stage, line, Preferences(), label)
    return {"label": label, "views": [board_json(view) for view in views]}

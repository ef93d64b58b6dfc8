"""A sheet's review: what it found, and the player's line beside a better one, opened where they part."""

import json

from bot.app.analysis.findings import explanation, summary
from bot.app.analysis.review_views import Track, mistake_label
from bot.app.analysis.reviews import Reviewed, Reviews
from bot.records import Actor
from bot.solver.coach import Goal
from bot.web.screens.blocks import Json, button, buttons, panel, text
from bot.web.screens.review_steps import STEPS_SENT, steps_json
from translation import _, current_language


async def review_panel(reviews: Reviews, actor: Actor, reviewed: Reviewed, goal: Goal | None, step: int | None) -> Json:
    """Shows where that goal was lost, or else the gravest mistake. `step` opens the lines somewhere else."""
    coaching, stage = reviewed.coaching, reviewed.stage
    mistake = coaching.mistake(goal)
    said, lines = list(summary(coaching)), {Track.MINE: coaching.played}
    if mistake:
        said.append(explanation(coaching, mistake))
        lines[Track.mending(mistake)] = mistake.better
    elif coaching.best is not None:
        lines[Track.BEST] = coaching.best

    length = max(map(len, lines.values()))
    if step is None:
        step = mistake.index if mistake else 0
    step = min(max(step, 0), length)
    first = step - step % STEPS_SENT
    views = json.loads(await reviews.replayed(actor, steps_json, coaching, tuple(lines), first, current_language()))
    sides = [
        {
            "label": _("Your line") if track is Track.MINE else track.label,
            "views": views[track],
            "plays": len(line),
            "request": {"type": "try", "stage": stage, "track": track},
        }
        for track, line in lines.items()
    ]
    replay = {"kind": "replay", "lines": sides, "first": first, "start": step, "steps": length}
    replay["practise"] = _("Try from here")

    request = {"type": "review", "stage": stage} | ({"goal": mistake.goal} if mistake else {})
    others = (each for each in coaching.mistakes if each is not mistake)
    row = [button(mistake_label(each.goal), request | {"goal": each.goal}) for each in others]
    if first:
        row.append(button(_("Earlier steps"), request | {"step": first - 1}))
    if first + STEPS_SENT < length:
        row.append(button(_("Later steps"), request | {"step": first + STEPS_SENT}))
    return panel(_("Review"), [*map(text, said), replay, *([buttons(row)] if row else [])], wide=True)

"""One player's results in `/server`: looking into one, removing it, and excluding the player."""

from typing import Any

import discord
from discord import ButtonStyle, ui
from discord.ext.commands import Cog

from bot.app.competition.moderation import Evidence, Moderation
from bot.app.present.result_tables import duration_text
from bot.cogs.messaging.cards import Card, button, date_and_time, question
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control, control_id
from bot.records import Actor
from translation import _, ngettext


class ModerationControls(Cog):
    def __init__(self, moderation: Moderation) -> None:
        self._moderation = moderation

    @control("moderate")
    async def moderate(self, reply: Reply, user_id: int, what: str, key: str) -> None:
        admin, notice = reply.actor, ""
        if what == "ask":
            if evidence := await self._moderation.evidence(admin, user_id, reply.values[0]):
                await reply.update(_removal_question(user_id, evidence))
                return
            notice = _("That result has already gone.")
        elif what == "remove":
            await self._moderation.remove(admin, user_id, key)
            notice = _("Removed.")
        elif what in ("exclude", "include"):
            await self._moderation.set_excluded(admin, user_id, what == "exclude")
        await reply.update(await player_card(self._moderation, admin, user_id, notice))


async def player_card(moderation: Moderation, admin: Actor, user_id: int, notice: str = "") -> Card:
    results = await moderation.results_of(admin, user_id)
    player = f"<@{user_id}>"
    if await moderation.is_excluded(admin, user_id):
        state = _("{player} is excluded from this server's tables.", player=player)
        # Translators: a button: put an excluded player back in the tables.
        toggle = button(_("Count them again"), _moderate_id(user_id, "include"), ButtonStyle.success)
    else:
        state = _("{player} counts in this server's tables.", player=player)
        toggle = button(_("Exclude from all tables"), _moderate_id(user_id, "exclude"), ButtonStyle.danger)

    menu: list[ui.Item[Any]] = []
    if results:
        options = [discord.SelectOption(label=each.title, description=each.detail, value=each.key) for each in results]
        menu.append(
            ui.Select(custom_id=_moderate_id(user_id, "ask"), placeholder=_("Remove a result…"), options=options)
        )
    else:
        state += " " + _("They have no results here.")
    back = button(_("Back"), control_id("server", "show"))
    return Card(f"{notice}\n{state}".strip(), [menu, [toggle, back]])


def _removal_question(user_id: int, evidence: Evidence) -> Card:
    result = evidence.result
    asking = _(
        "Remove {player}'s result for good? **{title}**, {detail}.",
        player=f"<@{user_id}>",
        title=result.title,
        detail=result.detail,
    )
    text = "\n".join([asking, *_timeline_lines(evidence)])
    return question(text, _("Remove it"), _moderate_id(user_id, "remove", result.key), cancel_id=_moderate_id(user_id))


def _timeline_lines(evidence: Evidence) -> list[str]:
    timeline = evidence.timeline
    opened = date_and_time(timeline.opened_at)
    if timeline.finished_at is None:
        # Translators: {date} has the time of day too, such as "8 March 2027 12:00".
        span = _("Opened {date}, and not finished.", date=opened)
    else:
        taken = duration_text(timeline.finished_at - timeline.opened_at)
        # Translators: {date} has the time of day too, and {time} is how long it took, such as "4:07".
        span = _("Opened {date}, and finished in {time}.", date=opened, time=taken)
    if not timeline.lines:
        return [span]

    counts = (
        ngettext("{count} action", "{count} actions", timeline.actions),
        # Translators: presses of a button, or typed lines.
        ngettext("{count} press or line", "{count} presses or lines", timeline.lines),
        ngettext("at most {count} in one line", "at most {count} in one line", timeline.most_in_one_line),
    )
    moments = []
    for line in timeline.first_lines:
        moment = duration_text(max(0, line.at - timeline.opened_at))
        moments.append(moment if line.actions == 1 else f"**{moment} ×{line.actions}**")
    if unlisted := timeline.lines - len(timeline.first_lines):
        # Translators: ends a list of the times of a player's first presses.
        moments.append(ngettext("{count} later one", "{count} later ones", unlisted))
    return [span, " · ".join(counts), _("Time from opening: {times}", times=", ".join(moments))]


def _moderate_id(user_id: int, what: str = "", key: str = "") -> str:
    return control_id("moderate", user_id, what, key)

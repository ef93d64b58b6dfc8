"""A race's two public messages: its card and its result. Neither shows anything of a puzzle."""

import math

from discord import ButtonStyle

from bot.app.present import race as words
from bot.cogs.board.panel_card import offer_button
from bot.cogs.messaging.cards import Card, Rows, button, markdown, safe_name
from bot.cogs.messaging.restrictions import Restrictions
from bot.cogs.messaging.result_cards import restricted_result_card
from bot.cogs.messaging.routing import control_id
from bot.contest.race import Phase, Race
from translation import _, joined

_BAR_WIDTH = 8  # with a name, it fits a phone's line
_ROOM_FOR_NAMES = 1200  # escaping can double them, and a message holds 4000 characters


def race_card(race: Race, now: float, restrictions: Restrictions) -> Card:
    """Returns the card: who is in, how many each has solved, and the clock."""
    if race.phase is Phase.LAPSED:
        return Card(f"-# {words.LAPSED}")
    heading, bars = f"🏁 **{words.RACE}** · {words.length_text(race)}", _bars(race, restrictions)
    join = button(_("Join"), control_id("joinrace", race.id), ButtonStyle.primary)
    if race.phase is Phase.WAITING:
        lines = [heading, markdown(words.AIM), *bars, "" if restrictions.no_names else markdown(words.tally_text(race))]
        return Card("\n".join(filter(None, lines)), [[join, offer_button(words.start_offer(race))]])
    if race.phase is Phase.FINISHED:
        return Card("\n".join([heading, markdown(words.TIME_IS_UP), *bars]))
    return Card("\n".join([heading, markdown(words.clock_text(race, now)), *bars]), [[join]])


async def race_result_card(race: Race, restrictions: Restrictions) -> Card:
    rows: Rows = [[offer_button(words.rematch_offer(race)), offer_button(words.missed_offer(race))]]
    if restrictions.no_names:
        return Card("\n".join([markdown(words.TIME_IS_UP), *_bars(race, restrictions)]), rows)
    text = markdown(joined("\n", words.result_lines(race)))
    return await restricted_result_card(words.result_table(race), text, rows, restrictions)


def _bars(race: Race, restrictions: Restrictions) -> list[str]:
    """Returns a line for each listed racer. The bar comes first, since names would put the bars out of line."""
    full = max([_BAR_WIDTH, *(racer.solved for racer in race.ranked)])
    lines = []
    for racer in race.ranked:
        bar = "▰" * math.ceil(racer.solved * _BAR_WIDTH / full)
        short_name = racer.name[: _ROOM_FOR_NAMES // len(race.ranked)]
        name = f"<@{racer.user_id}>" if restrictions.no_names else safe_name(short_name)
        lines.append(f"{bar.ljust(_BAR_WIDTH, '▱')} {name} · **{racer.solved}**")
    return lines

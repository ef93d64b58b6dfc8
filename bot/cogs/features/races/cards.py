"""A race's two public messages: its card and its result. Neither shows anything of a puzzle."""

from discord import ButtonStyle

from bot.app.present import race as words
from bot.cogs.board.panel_card import offer_button
from bot.cogs.messaging.cards import Card, button, plain, said
from bot.cogs.messaging.courier import Fit
from bot.cogs.messaging.result_cards import fitted_result_card
from bot.cogs.messaging.routing import control_id
from bot.contest.race import Phase, Race
from translation import _, joined

_BAR_WIDTH = 8  # with a name, it fits a phone's line
_ROOM_FOR_NAMES = 1200  # escaping can double them, and a message holds 4000 characters


def field_card(race: Race, now: float) -> Card:
    """Returns the card: who is in, how many each has solved, and the clock."""
    heading = f"🏁 **{words.RACE}** · {words.length_text(race)}"
    if race.phase is Phase.LAPSED:
        return Card(f"-# {words.LAPSED}")
    join = button(_("Join"), control_id("joinrace", race.id), ButtonStyle.primary)
    if race.phase is Phase.WAITING:
        lines = [heading, said(words.AIM), *_bars(race), said(words.tally_text(race))]
        return Card("\n".join(filter(None, lines)), [[join, offer_button(words.start_offer(race))]])
    if race.phase is Phase.FINISHED:
        return Card("\n".join([heading, said(words.TIME_IS_UP), *_bars(race)]))
    return Card("\n".join([heading, said(words.clock_text(race, now)), *_bars(race)]), [[join]])


async def result_card(race: Race, fit: Fit) -> Card:
    text = said(words.TIME_IS_UP if fit.no_names else joined("\n", words.result_lines(race)))
    rows = [offer_button(words.rematch_offer(race)), offer_button(words.missed_offer(race))]
    return await fitted_result_card(words.result_table(race), text, [rows], fit)


def _bars(race: Race) -> list[str]:
    """Returns a line for each listed racer. The bar comes first, since names would put the bars out of line."""
    full = max(_BAR_WIDTH, *(racer.solved for racer in race.ranked), 0)
    lines = []
    for racer in race.ranked:
        filled = -(-racer.solved * _BAR_WIDTH // full)
        name = plain(racer.name[: _ROOM_FOR_NAMES // len(race.ranked)])
        lines.append(f"{'▰' * filled:▱<{_BAR_WIDTH}} {name} · **{racer.solved}**")
    return lines

"""What stands under a game's board: its terms, the other players, its result, and the ways on."""

from contextlib import suppress
from typing import NamedTuple, Self

from bot.app.application import Application
from bot.app.competition.daily import Opened
from bot.app.games.access import NoGame
from bot.app.play.moments import result_lines
from bot.app.play.reports import GameReport
from bot.app.present.result_words import game_note, par_line
from bot.contest import days
from bot.game.actions import Undo
from bot.game.registry import game_of
from bot.records import GameRecord, Kind
from bot.web.screens.blocks import Json, button, buttons, text
from bot.web.screens.endings import ending_blocks
from bot.web.screens.questions import play_request
from translation import _, ngettext

_SHORT_BOARD_ROWS = 6


class Rival(NamedTuple):
    """All that a duellist may know of the other's game."""

    name: str
    game_id: int
    version: int = 0
    digits_left: int = 0
    ended: bool = False

    def at(self, record: GameRecord) -> Self:
        digits_left = len(record.game.position.board.live)
        return self._replace(version=record.version, digits_left=digits_left, ended=record.ended)


async def find_rival(app: Application, record: GameRecord) -> Rival | None:
    duel = await app.duels.of_game(record) if record.kind is Kind.DUEL else None
    for user_id, game_id in duel.games.items() if duel else ():
        if game_id != record.id:
            profile = await app.players.known(record.guild_id, user_id)
            with suppress(NoGame):
                return Rival(profile.name if profile else _("Someone"), game_id).at(await app.store.load(game_id))
    return None


async def notes_for(app: Application, report: GameReport, rival: Rival | None, *, in_full: bool) -> list[Json]:
    blocks = []
    if rival:
        blocks.append(text(_rival_text(rival)))
    if report.leaders:
        blocks.append(text(" · ".join(f"{name} {points}" for name, points in report.leaders), "quiet"))
    if report.record.ended:
        return [*await ending_blocks(app, report, in_full=in_full), *blocks]
    blocks += _terms(report)
    if offers := [*_offers(report), *await _tutorial_offer(app, report)]:
        blocks.append(buttons(offers, "compact"))
    if lines := result_lines(report):
        blocks.append(text(" ".join(lines)))
    return blocks


def daily_notices(opened: Opened) -> list[Json]:
    """Says which daily was opened if that is not today's, and offers the other one that the player may want."""
    blocks = [text(notice) for notice in opened.notices]
    request = {"type": "daily", "game": opened.sheet.game.key}
    if opened.is_left_over:
        blocks.append(buttons([button(_("Play today's instead"), request | {"date": "today"})], "compact"))
    if opened.unfinished is not None:
        label = _("Finish your daily of {date}", date=days.spelt(opened.unfinished))
        blocks.append(buttons([button(label, request | {"date": days.iso(opened.unfinished)})], "compact"))
    return blocks


def _rival_text(rival: Rival) -> str:
    if not rival.digits_left:
        return _("{name} has cleared the sheet.", name=rival.name)
    if rival.ended:
        return ngettext(
            "{name} stopped with {count} digit left.",
            "{name} stopped with {count} digits left.",
            rival.digits_left,
            name=rival.name,
        )
    return ngettext(
        "{name} has {count} digit left.", "{name} has {count} digits left.", rival.digits_left, name=rival.name
    )


def _terms(report: GameReport) -> list[Json]:
    record, game = report.record, report.record.game
    terms = [note] if (note := game_note(record, report.par)) else []
    if game.turn and report.par and record.contested:  # the rest has been read, and the grid needs the room
        terms = [par_line(game.setup, report.par)]
    if record.contested and game.matches > game.position.moves:
        terms.append(_("Moves that count, with undone ones: {moves}.", moves=game.matches))
    return [text(" ".join(terms), "quiet")] if terms else []


def _offers(report: GameReport) -> list[Json]:
    offers, row = report.offers, []
    if undos := offers.rescue_undos:
        label = ngettext("Undo {count} step to get back on track", "Undo {count} steps to get back on track", undos)
        row.append(button(label, play_request(report, Undo(undos))))
    has_room = len(report.record.game.position.board.numbers) <= _SHORT_BOARD_ROWS
    if stage := offers.review or (offers.earlier_review if has_room else None):
        row.append(button(_("Review stage {stage}", stage=stage), {"type": "review", "stage": stage}))
    return row


async def _tutorial_offer(app: Application, report: GameReport) -> list[Json]:
    """Offers the tutorial before the first move, to a player who has never begun it."""
    record, game = report.record, game_of(report.record.game.setup.variant)
    if record.game.turn or record.private or not game.lessons or await app.learners.has_begun(report.actor, game.key):
        return []
    return [button(_("New here? Take the tutorial"), {"type": "tutorial", "game": game.key})]

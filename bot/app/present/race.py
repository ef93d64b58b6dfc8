"""A race in words: a racer's own panel, the field, and the table of its result."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from bot.app.intents import NamedIntent
from bot.app.panel import Emphasis, Field, Lane, Note, NoteKind, Offer, Panel, Place, Problem
from bot.app.present import narrate
from bot.app.present.board_view import banner_alone, board_view
from bot.app.present.offers import rules_and_menu
from bot.contest.race import USUAL_MINUTES, Phase, Race, Racer
from bot.errors import Cause
from bot.game.actions import Cell
from bot.game.history import Game
from bot.records import GameRecord, Preferences
from renderers.tables import Column, TableRow, TableView
from renderers.view import Banner, BoardView, Caption
from translation import Moment, Name, Text, _, joined, later, later_in, later_plural, listed

# Translators: a contest of speed, in which everyone solves the same puzzles.
RACE = later("Race")
AIM = later("Cross out every digit of each puzzle. A wrong move brings the next one. Most solved wins.")
LAPSED = later("Nobody started this race.")
TIME_IS_UP = later("Time is up!")
SOLVED = later_in("how many puzzles", "Solved")

_NEW_BEST = later("New best")
_ROWS_IN_TABLE = 10
_NAMES_IN_A_LINE = 10


@dataclass(frozen=True)
class OpenRace(NamedIntent):
    """Joins the channel's race, and creates one if there is none."""

    name = "race"
    minutes: int = USUAL_MINUTES


@dataclass(frozen=True)
class RejoinRace(NamedIntent):
    """Goes back into a race that the player left, wherever they are now."""

    name = "rejoin"
    race_id: int


@dataclass(frozen=True)
class StartRace(NamedIntent):
    name = "startrace"
    race_id: int


@dataclass(frozen=True)
class SkipPuzzle(NamedIntent):
    name = "skip"
    game_id: int
    puzzle: int


@dataclass(frozen=True)
class ShowMissed(NamedIntent):
    """Lists the puzzles that the player missed in a finished race."""

    name = "missed"
    race_id: int


@dataclass(frozen=True)
class TryMissed(NamedIntent):
    name = "retry"
    race_id: int
    puzzle: int


def solved_text(count: int) -> Text:
    return later_plural("{count} solved", "{count} solved", count)


def length_text(race: Race) -> Text:
    return later_plural("{count} minute", "{count} minutes", race.minutes)


def puzzle_name(number: int) -> Text:
    return later("Puzzle {number}", number=number)


def clock_text(race: Race, now: float) -> Text:
    """Says when a race that has been started begins or ends."""
    if race.phase is Phase.COUNTDOWN:
        return later("The race starts {when}.", when=Moment(race.due_at, now))
    return later("The race ends {when}.", when=Moment(race.due_at, now))


def start_offer(race: Race) -> Offer:
    return Offer(later("Start"), StartRace(race.id), Emphasis.URGED, key="start")


def rematch_offer(race: Race) -> Offer:
    return Offer(later("Rematch"), OpenRace(race.minutes), Emphasis.MAIN, key="rematch")


def missed_offer(race: Race) -> Offer:
    return Offer(later("Missed puzzles"), ShowMissed(race.id), key="missed")


def field_of(race: Race, user_id: int, now: float) -> Field:
    """Returns the field as one player sees it. An excluded member is in nobody's but their own."""
    racer, shown, lanes = race.racer(user_id), race.ranked, _listed_lanes(race)
    if racer and not racer.is_listed:
        shown, lanes = (*shown, racer), (*lanes, _lane(race, racer))
    best_run = racer.best_run if racer and race.is_alone else ()
    ghost = tuple(race.starts_at + seconds for seconds in best_run) if race.starts_at else ()
    you = shown.index(racer) if racer else None
    return Field(race.id, now, race.starts_at, race.ends_at, race.phase.is_over, lanes, you, ghost)


@lru_cache(16)  # every press and every page asks
def _listed_lanes(race: Race) -> tuple[Lane, ...]:
    return tuple(_lane(race, racer) for racer in race.ranked)


def _lane(race: Race, racer: Racer) -> Lane:
    is_best = race.phase is Phase.FINISHED and racer.is_best
    return Lane(Name(racer.name), racer.solved, race.places.get(racer.user_id), is_best, racer.wins)


def result_lines(race: Race) -> list[Text]:
    """Names a finished race's winners, the personal bests and the evening's tally."""
    lines: list[Text] = [TIME_IS_UP]
    if winners := race.winners:
        if len(winners) == 1:
            won = later("{name} wins!", name=Name(winners[0].name))
        else:
            won = later("A tie: {names} share the win!", names=_names(winners))
        lines = [joined(" ", ("🏆", won))]
        runner_up = race.ranked[len(winners) : len(winners) + 1]
        if runner_up and runner_up[0].solved == winners[0].solved:
            lines.append(later("In a tie, whoever got there first wins."))
    if bests := tuple(racer for racer in race.ranked if racer.is_best):
        lines.append(later("Personal best: {names}", names=_names(bests)))
    return [*lines, tally_text(race)] if race.evening != race.id else lines


def tally_text(race: Race) -> Text:
    winners = sorted((racer for racer in race.ranked if racer.wins), key=lambda racer: -racer.wins)
    tally = joined(" · ", (joined(" ", (Name(racer.name), racer.wins)) for racer in winners[:_NAMES_IN_A_LINE]))
    return later("Wins so far: {tally}", tally=tally) if winners else ""


def result_table(race: Race) -> TableView:
    rows = tuple(
        TableRow(
            race.places[racer.user_id],
            racer.name,
            racer.username,
            (str(_NEW_BEST) if racer.is_best else "", _last_solve(racer), str(racer.solved)),
        )
        for racer in race.ranked[:_ROWS_IN_TABLE]
    )
    racers = later_plural("{count} racer", "{count} racers", len(race.ranked))
    # Translators: a heading of a race's table: when the racer last solved a puzzle.
    columns = (Column(""), Column(_("Time"), numeric=True), Column(str(SOLVED), numeric=True, strong=True))
    return TableView(str(RACE), str(joined(" · ", (length_text(race), racers))), columns=columns, rows=rows)


def racer_panel(race: Race, record: GameRecord, usual: Panel, now: float) -> Panel:
    """Returns a racer's own panel, given what any game's would be."""
    board, game = usual.board, record.game
    racer = race.racer(record.owner_id) or Racer(record.owner_id, record.id)
    assert board
    is_open = bool(game.sheet) and not record.ended
    last = game.last if is_open and board.turn.effects else None
    done = narrate.describe(last, with_points=False) if last else ""
    if is_open and not game.steps and game.sheet > 1:
        # Translators: "Missed.": the racer made a wrong move.
        done = later("Missed.") if game.sheet - 1 in racer.missed else later("Solved!")
    problem = usual.problem
    if is_open and problem and problem.cause is Cause.OUT_OF_DATE and not game.steps:
        problem = Problem(later("That was too late for the last puzzle. Here is the next."), problem.cause)
    figure = joined(" · ", (solved_text(racer.solved), _standing(race, racer, now))) if game.sheet else ""
    banner = None if is_open else partial(_banner, race, racer, has_left=record.ended)
    return replace(
        usual,
        view=replace(board, picture=partial(_picture, game, banner), is_open=is_open, has_points=False),
        status=usual.status._replace(by=None, done=done, figure=figure, news=_news(race, racer, record, now)),
        notes=(Note(AIM, NoteKind.QUIET),) if not (game.sheet or record.ended) else (),
        offers=(*_offers(race, racer, record), *rules_and_menu(usual.offers)),
        problem=None if record.ended else problem,
        field=field_of(race, record.owner_id, now),
    )


def panel_without_race(record: GameRecord, usual: Panel) -> Panel:
    """Returns a racer's panel when their race cannot be read, since a saved move must be shown."""
    phase = Phase.FINISHED if record.ended else Phase.RUNNING if record.game.sheet else Phase.COUNTDOWN
    unknown = Race(0, None, 0, USUAL_MINUTES, seed=0, evening=0, created_at=0, due_at=0, phase=phase)
    panel = racer_panel(unknown, record, usual, 0)
    return replace(panel, status=usual.status._replace(by=None, done="", news=()), field=None)


def _standing(race: Race, racer: Racer, now: float) -> Text:
    if race.is_alone and racer.best_run and race.phase is Phase.RUNNING:
        by_now = bisect_right(racer.best_run, now - (race.starts_at or now))
        # Translators: how many puzzles the player had solved at this point of their best race.
        return later("Your best race: {solved} by now", solved=by_now)
    if race.is_alone and racer.best_run:
        return later("Best before this: {solved}", solved=len(racer.best_run))
    if racer.is_listed and len(race.ranked) > 1 and racer.user_id in race.places:
        return later("Place {place} of {racers}", place=race.places[racer.user_id], racers=len(race.ranked))
    return ""


def _news(race: Race, racer: Racer, record: GameRecord, now: float) -> tuple[Text, ...]:
    if race.phase is Phase.LAPSED:
        return (LAPSED,)
    if race.phase is Phase.FINISHED:
        headline = later("You won!") if racer in race.winners else TIME_IS_UP
        return (headline, later("That is your best race yet.")) if racer.is_best else (headline,)
    if record.ended:
        return (later("You have left the race."),)
    if race.phase is not Phase.WAITING:
        return (clock_text(race, now),)
    if not _is_creator(race, racer):
        return (later("You are in. The first puzzle will appear here."),)
    if race.is_alone:
        return (later("Press Start when you are ready."),)
    return (later("Press Start when everyone has joined."),)


def _is_creator(race: Race, racer: Racer) -> bool:
    return race.racers[:1] == (racer,)


def _offers(race: Race, racer: Racer, record: GameRecord) -> Iterator[Offer]:
    if race.phase.is_over:
        yield rematch_offer(race)
        if racer.missed:
            yield missed_offer(race)
    elif record.ended:
        yield Offer(later("Join"), RejoinRace(race.id), Emphasis.MAIN, key="join")
    elif record.game.sheet:
        # Translators: a button: give up this puzzle, and take the next.
        yield Offer(later("Skip"), SkipPuzzle(record.id, record.game.sheet), place=Place.TOOL, key="skip")
    elif race.phase is Phase.WAITING:
        yield start_offer(race) if _is_creator(race, racer) else replace(start_offer(race), emphasis=Emphasis.NONE)


def _banner(race: Race, racer: Racer, *, has_left: bool) -> Banner:
    if race.phase is Phase.FINISHED:
        has_won = racer in race.winners
        headline, remark = _("You won!") if has_won else str(TIME_IS_UP), str(_NEW_BEST) if racer.is_best else ""
        return Banner(headline, str(solved_text(racer.solved)), remark, celebrates=has_won or racer.is_best)
    if has_left:
        return Banner(_("Game over"), celebrates=False)
    headline = _("Waiting to start") if race.phase is Phase.WAITING else _("Get ready")
    return Banner(headline, str(length_text(race)), celebrates=False)


def _picture(
    game: Game,
    banner: partial[Banner] | None,
    preferences: Preferences,
    *,
    page: int | None = None,
    picked: Cell | None = None,
) -> BoardView:
    """Describes a racer's board. It holds nothing of their own, so that a puzzle is drawn once for all."""
    view = replace(
        board_view(game, preferences, page=page, picked=picked),
        title=str(RACE),
        subtitle="" if banner else str(puzzle_name(game.sheet)),
        stats=(),
        adds=None,
        caption=Caption(note=_("Cross out every digit")),
    )
    return banner_alone(replace(view, banner=banner())) if banner else view


def _names(racers: tuple[Racer, ...]) -> Text:
    names: list[object] = [Name(racer.name) for racer in racers[:_NAMES_IN_A_LINE]]
    if more := len(racers) - len(names):
        names.append(later_plural("{count} more", "{count} more", more))
    return listed(names)


def _last_solve(racer: Racer) -> str:
    return "{}:{:02}".format(*divmod(int(racer.times[-1]), 60)) if racer.times else ""

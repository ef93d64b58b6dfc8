"""The best solution of a daily that has ended everywhere."""

from dataclasses import dataclass
from functools import partial

from bot.app.analysis.review_panels import ReviewedLine
from bot.app.analysis.review_views import Track, line_text
from bot.app.analysis.reviews import Reviews
from bot.app.answering import answers
from bot.app.competition.daily import Dailies
from bot.app.games.access import daily_game
from bot.app.intents import GameKey, NamedIntent, PractiseDaily
from bot.app.panel import Note, NoteKind, Offer, Panel, Replay
from bot.app.present.result_words import best_text, title_of
from bot.contest import days
from bot.game.line import Line
from bot.records import Actor, Clock
from translation import Moment, later


@dataclass(frozen=True)
class ShowBestLine(NamedIntent):
    """Shows that day's best solution or, while it is closed, the newest that is open."""

    name = "best"
    game: GameKey
    day: int
    step: int = 0


class BestLines:
    def __init__(self, dailies: Dailies, reviews: Reviews, clock: Clock) -> None:
        self._dailies = dailies
        self._reviews = reviews
        self._clock = clock

    @answers
    async def best_line(self, actor: Actor, intent: ShowBestLine) -> Panel:
        game, now = daily_game(intent.game), self._clock()
        day = min(max(intent.day, 1), days.live_days(now).stop)  # any other number may be no date at all
        sheet = await self._dailies.newest_revealed(actor, game, day)
        line = Line.of(sheet.setup, 1, sheet.goals.best.line)
        notes = [Note(best_text(game, sheet.goals.best))]
        if sheet.day < day and not actor.is_local:
            title, when = title_of(game, day), Moment(days.end_everywhere(day), now)
            said = later("This is the newest best solution. The one for {title} opens {when}.", title=title, when=when)
            notes.append(Note(said))
        notes.append(Note(line_text(line), NoteKind.QUIET))
        best = ReviewedLine(Track.BEST, line)
        replay = Replay((best,), min(max(intent.step, 0), len(line)), partial(ShowBestLine, game.key, day))
        practise = Offer(later("Try it yourself (unranked)"), PractiseDaily(game.key, sheet.day))
        view = await self._reviews.for_player(actor, replay)
        return Panel(title_of(game, sheet.day), view, notes=tuple(notes), offers=(practise,))

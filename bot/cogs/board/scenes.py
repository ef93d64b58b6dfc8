"""A turn's report as the words of a Discord message."""

from dataclasses import dataclass, field, replace
from typing import Self

from bot.app.play import moments
from bot.app.play.reports import GameReport, JustTaken
from bot.app.present import by_ear, narrate
from bot.app.present.result_words import game_note
from bot.cogs.board.button_state import Screen
from bot.cogs.board.pad_pages import PadPages
from bot.cogs.messaging.cards import Card, plain
from bot.cogs.messaging.remedies import with_remedy
from bot.game.errors import Refusal
from bot.game.picking import End
from bot.records import GameRecord, Kind, Preferences
from renderers.view import Banner
from translation import _, current_language, ngettext


@dataclass(frozen=True, slots=True)
class Scene:
    """A game, and what there is to say about it. Names in the text are already escaped."""

    record: GameRecord
    preferences: Preferences = field(default_factory=Preferences)
    screen: Screen = field(default_factory=Screen)
    headline: str = ""
    news: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()  # must be seen, even if a later scene overtakes this one
    credits: str = ""
    terms: str = ""  # of a daily or a duel
    is_new: bool = False  # the game has just been started
    offer_tutorial: bool = False
    has_page: bool = False  # the host serves the browser board
    partners: tuple[End, ...] = ()  # of the pick, with Quick tap on
    banner: Banner | None = None
    changes: tuple[str, ...] = ()  # for a listener
    answers: tuple[str, ...] = ()  # to queries that came in one line with moves
    teaches_par: bool = False
    report: GameReport | None = None  # that the words come from
    language: str = field(default_factory=current_language)

    def reworded(self) -> Self:
        """Words its report again, in the language now spoken. Notices added since are for the player, and stay."""
        if self.report is None or self.language == current_language():
            return self
        fresh = scene_of(self.report)
        notices = fresh.notices + self.notices[len(fresh.notices) :]
        return replace(
            self,
            headline=fresh.headline,
            news=fresh.news,
            credits=fresh.credits,
            banner=fresh.banner,
            changes=fresh.changes,
            answers=fresh.answers,
            notices=notices,
            language=fresh.language,
        )

    def noting(self, *notices: str) -> Self:
        return replace(self, notices=(*self.notices, *notices))

    def outline(self) -> Card:
        """Returns what happened, without the board."""
        score = _("Score {score}", score=self.record.game.position.score)
        status = f"{self.headline} · {score}" if self.headline else score
        return Card("\n".join(filter(None, (status, " ".join(self.news), *self.notices))))


def scene_of(report: GameReport, screen: Screen | None = None) -> Scene:
    """Words all of a report but its refusal or question."""
    scene = Scene(
        report.record,
        report.preferences,
        screen or Screen(),
        headline=_headline(report),
        news=tuple(narrate.news(report.turn)) if report.turn.applied else (),
        credits=_credits(report),
        report=report,
        partners=report.partners,
        banner=moments.banner_of(report),
        changes=tuple(by_ear.changes(report.turn)),
        answers=tuple(report.answers),
        teaches_par=report.is_new_to_par,
        terms=game_note(report.record, report.par),
    )
    if result := moments.result_lines(report):
        scene = scene.noting("\n".join(result))
    return scene


def screen_after(report: GameReport, screen: Screen) -> Screen:
    """Returns what a board shows once the control that was used on it has had its effect."""
    if report.browsing:
        return replace(screen, pick=report.held)
    if screen.pad and report.changed:
        return Screen(pad=True, page=PadPages(report.record.game).page_of_interest(screen.page))
    return screen.settled()


def problem_in(report: GameReport) -> str:
    """Words a report's refusal or question, with how far its line got."""
    refusal = report.turn.refusal
    if refusal is None:
        return ""
    if isinstance(refusal, JustTaken):
        refusal = refusal.escaped(plain)
    return narrate.refusal_text(replace(report.turn, refusal=Refusal(with_remedy(refusal))))


def _headline(report: GameReport) -> str:
    name = f"**{plain(report.actor.name)}**"
    if report.quitting and report.record.ended:
        return _("{name} ended the game", name=name)
    if done := narrate.headline(report.turn):
        return f"{name} {done}"
    return "" if report.record.kind is Kind.SHARED else name


def _credits(report: GameReport) -> str:
    said = [f"{plain(leader.name)} {leader.points}" for leader in report.leaders]
    if others := len(report.record.game.credits) - len(report.leaders):
        said.append(ngettext("{count} more player", "{count} more players", others))
    return " · ".join(said)

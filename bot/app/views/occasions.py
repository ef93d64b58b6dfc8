"""What a daily or a duel is called, and the rules that stand under its board."""

from bot.app.views.par_words import par_text
from bot.contest import days
from bot.contest.days import Day
from bot.game.advice import Par
from bot.game.descriptions.game_type import Daily, GameType
from bot.game.registry import game_of
from bot.records import GameRecord, Kind
from translation import _


def daily_of(game: GameType) -> Daily:
    """Returns the description of a game's daily. Raises ValueError if it has none."""
    if game.daily is None:
        raise ValueError(f"{game.key} has no daily")
    return game.daily


def title_of(game: GameType, day: Day) -> str:
    """Returns a daily's title, such as "Daily #42"."""
    return daily_of(game).numbered(days.number_of(day))


def game_title(record: GameRecord) -> str:
    """Returns the title of a daily or a duel, and nothing for an ordinary game."""
    if record.day is not None:
        return title_of(game_of(record.game.setup.variant), record.day)
    return _("Duel") if record.kind is Kind.DUEL else ""


def game_note(record: GameRecord, par: Par | None) -> str:
    """Returns the par and the terms of a daily or a duel, and nothing for an ordinary game."""
    variant = record.game.setup.variant
    if record.contested:
        terms = str(daily_of(game_of(variant)).ranking)
    elif record.day is not None:
        terms = _("The daily of {date}, for practice: unranked.", date=days.spelt(record.day))
    else:
        return ""
    return f"{par_text(variant, par)}. {terms}" if par else terms

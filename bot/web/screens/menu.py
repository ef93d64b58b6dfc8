"""The greeting, with the menu that it carries, and the choice of a new game."""

from bot.game.descriptions.game_type import GameType
from bot.game.registry import daily_games, default_game, game_types, level_name, taught_games
from bot.records import Actor, Preferences
from bot.web.screens.blocks import Json, button, buttons, heading, panel, select, text
from bot.web.words import language_tag, page_words
from renderers.view import Theme
from translation import _, later, pgettext

_THEME_NAMES = {Theme.DARK: later("Dark"), Theme.LIGHT: later("Light"), Theme.CONTRAST: later("High contrast")}


def welcome(actor: Actor, preferences: Preferences) -> Json:
    return {
        "type": "welcome",
        "language": language_tag(),
        "theme": preferences.theme,
        "words": page_words(),
        "menu": _menu(actor, preferences),
    }


def daily_button(game: GameType, *, primary: bool = False) -> Json:
    assert game.daily is not None
    return button(game.daily.invitation, {"type": "daily", "game": game.key}, primary=primary)


def game_chooser() -> Json:
    blocks = []
    for game in game_types():
        blocks += [heading(game.name), text(game.goal, "quiet")]
        for variant, name in game.variants.items():
            request = {"type": "new_game", "variant": variant}
            if game.levels:
                row = [button(name, request | {"level": level}, detail=level_name(level)) for level in game.levels]
                blocks.append(buttons(row, "tiles"))
            else:
                blocks.append(buttons([button(_("Play {game}", game=name), request, primary=game is default_game())]))
    return panel(_("New game"), blocks)


def _menu(actor: Actor, preferences: Preferences) -> list[Json]:
    games = [button(_("New game"), {"type": "choose_game"}), button(_("My game"), {"type": "resume"})]
    records = [button(_("Stats"), {"type": "stats"})]
    if not actor.in_dm:
        games.append(button(_("The channel's game"), {"type": "resume", "shared": True}))
    if actor.guild_id is not None:
        records.insert(0, button(_("Leaderboards"), {"type": "table"}))
    tutorials = [
        button(_("{game} tutorial", game=game.name), {"type": "tutorial", "game": game.key}) for game in taught_games()
    ]
    themes = [
        button(name, {"type": "theme", "theme": theme}, chosen=theme is preferences.theme)
        for theme, name in _THEME_NAMES.items()
    ]
    return [
        heading(pgettext("menu heading", "Play")),
        buttons([*games, button(_("End this game"), {"type": "quit"})]),
        heading(_("Every day")),
        buttons([*map(daily_button, daily_games()), *records]),
        heading(pgettext("menu heading", "Learn")),
        buttons([button(_("Rules and keys"), {"type": "help", "game": default_game().key}), *tutorials]),
        select(_("Theme"), themes),
    ]

"""The menu: the player's open games, what else they can start, and where to learn."""

from dataclasses import replace

from bot.app.answering import answers
from bot.app.games.store import GameStore
from bot.app.intents import ChooseGame, NewGame, OpenGame, OpenTutorial, ShowCalendar, ShowMenu, ShowStats, ShowToday
from bot.app.panel import Emphasis, Note, NoteKind, Offer, Panel
from bot.game.registry import default_game, game_types, level_name, main_daily, taught_games
from bot.records import Actor, GameRecord
from bot.storage import games
from translation import joined, later, later_in

_MOST_GAMES = 8
_PLAY = later_in("menu heading", "Play")
_RESULTS = later_in("menu heading", "Results")
_LEARN = later_in("menu heading", "Learn")


class Menu:
    def __init__(self, store: GameStore) -> None:
        self._store = store

    @answers
    async def menu(self, actor: Actor, intent: ShowMenu) -> Panel:
        modes = self._store.modes
        async with self._store.database.read() as connection:
            records = await games.open_to(connection, actor, modes.private_keys, _MOST_GAMES)
        offers = [self._offer_to_open(record) for record in records]
        offers.append(Offer(later("New game"), ChooseGame(), group=_PLAY, key="new"))
        offers += [replace(offer, group=_PLAY) for mode in modes for offer in mode.menu(actor)]
        if actor.guild_id is not None:
            offers.append(Offer(later("Leaderboards"), ShowToday(main_daily().key), group=_RESULTS))
        offers.append(Offer(later("Past dailies"), ShowCalendar(), group=_RESULTS))
        offers.append(Offer(later("Stats"), ShowStats(), group=_RESULTS))
        for game in taught_games():
            offers.append(
                Offer(later("{game} tutorial", game=game.name), OpenTutorial(game.default_variant), group=_LEARN)
            )
        return Panel(later("Menu"), offers=tuple(offers))

    @answers
    async def choose_game(self, actor: Actor, intent: ChooseGame) -> Panel:
        offers, notes = [], []
        for game in game_types():
            goal = later("{game}: {goal}.", game=game.name, goal=game.goal)
            notes.append(Note(joined(" ", (goal, *game.differences)), NoteKind.QUIET))
            for variant, name in game.variants.items():
                offers += [
                    Offer(name, NewGame(variant, level), detail=level_name(level), group=game.name)
                    for level in game.levels
                ]
                if not game.levels:
                    emphasis = Emphasis.MAIN if game is default_game() else Emphasis.NONE
                    offers.append(Offer(later("Play {game}", game=name), NewGame(variant), emphasis, group=game.name))
        return Panel(later("New game"), notes=tuple(notes), offers=tuple(offers))

    def _offer_to_open(self, record: GameRecord) -> Offer:
        mode = self._store.modes.of(record)
        return Offer(mode.label(record), OpenGame(record.id), detail=mode.figure(record).text, group=later("My games"))

"""A duel: two players on the same sheet, each in private."""

from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.app.answering import answers
from bot.app.competition.duels import Duels, require_part
from bot.app.games.store import GameStore
from bot.app.intents import NamedIntent
from bot.app.mode import Details, Outcome
from bot.app.modes.contest import ContestMode
from bot.app.panel import Emphasis, Note, Offer, Panel, Picture
from bot.app.players import Players
from bot.contest.announcements import AnnouncementTopic, key_of
from bot.contest.duel import Duel, State
from bot.game.errors import Refusal
from bot.records import Actor, FrontEnd, GameRecord, Kind
from translation import Moment, Name, Text, later, later_plural


@dataclass(frozen=True)
class Rematch(NamedIntent):
    name = "rematch"
    duel_id: int


class DuelMode(ContestMode):
    key = Kind.DUEL
    name = later("Duel")
    is_timed_from_opening = True

    def __init__(self, store: GameStore, duels: Duels, players: Players) -> None:
        super().__init__(store.database)
        self._store = store
        self._duels = duels
        self._players = players
        self._in_play: LRUCache[int, Duel] = LRUCache(1000)  # by game, so that a move reads only the other's game

    @answers
    async def rematch(self, actor: Actor, intent: Rematch) -> Panel:
        """Challenges the other player, and leaves it to the announcements to post that."""
        duel = await self._duels.load(intent.duel_id)
        require_part(actor, duel)
        if duel.guild_id is None:
            raise Refusal(later("I can't post where that duel was. Press Rematch on its result there."))
        rival_id = duel.rival_of(actor.user_id)
        in_its_channel = replace(actor, guild_id=duel.guild_id, channel_id=duel.channel_id)
        challenge = await self._duels.challenge(in_its_channel, rival_id, announce=True)
        [name] = await self._players.names(duel.guild_id, [rival_id])
        if not challenge.is_new:
            return Panel(self.name, notes=(Note(later("You two have a duel open already.")),))
        return Panel(self.name, notes=(Note(later("I have challenged {name} in Discord.", name=name)),))

    async def details(self, actor: Actor, record: GameRecord) -> Details:
        duel = None if record.ended else self._in_play.get(record.id)
        duel = duel or await self._duels.of_game(record)
        if duel is None:
            return Details()
        rival_id = duel.rival_of(record.owner_id)
        [name] = await self._players.names(duel.guild_id, [rival_id])
        if record.ended:
            duel = await self._duels.close_if_due(duel) or duel
        if duel.state is not State.PLAYING:
            return await self._result(actor, record, duel, name)
        self._in_play[record.id] = duel
        rival = await self._store.load(duel.games[rival_id])
        notes, follows = (Note(_progress(name, rival)),), {rival.id: rival.version}
        if not record.ended:
            return Details((*notes, *await self.goal_notes(record)), follows=follows)
        when = Moment(duel.expires_at, self._store.clock())
        waiting = later("Waiting for {name}. The result comes when they finish, or {when}.", name=name, when=when)
        has_cleared = not record.game.position.board.live
        outcome = Outcome(later("Cleared!") if has_cleared else later("Game over"), waiting, has_cleared)
        return Details(notes, outcome=outcome, goals=await self.goals(record), follows=follows)

    async def _result(self, actor: Actor, record: GameRecord, duel: Duel, rival: Name) -> Details:
        finish, is_news_here = None, actor.channel_id == duel.channel_id
        sees_the_post = is_news_here and actor.front_end is FrontEnd.DISCORD  # which has the same table
        if duel.state is State.DECIDED and not sees_the_post:
            table = await self._duels.table(duel)
            finish = Panel(self.name, Picture(lambda _: table, (await self._players.profile(actor)).preferences))
        notes: tuple[Note, ...] = ()
        if finish is None and await self._duels.was_won_on_time(duel):
            notes = (Note(later("Equal moves: the quicker player wins")),)
        return Details(
            notes,
            offers=(Offer(later("Rematch"), Rematch(duel.id), Emphasis.MAIN, key="rematch"),),
            outcome=_outcome(duel, record.owner_id, rival),
            goals=await self.goals(record),
            finish=finish,
            announcements=(key_of(AnnouncementTopic.DUEL_ENDED, duel.id),) if is_news_here else (),
        )


def _outcome(duel: Duel, user_id: int, rival: Name) -> Outcome:
    if duel.state is State.EXPIRED:
        return Outcome(later("Time ran out"), later("Neither of you finished in time, so the duel has no result."))
    if duel.state is not State.DECIDED:
        # Translators: "Called off": the duel was cancelled.
        return Outcome(later("Called off"), later("The duel was called off."))
    if duel.winner_id is None:
        return Outcome(later("A draw"), later("You and {name} drew the duel.", name=rival), celebrates=True)
    if duel.winner_id == user_id:
        return Outcome(
            later("You won the duel!"), later("You won the duel against {name}!", name=rival), celebrates=True
        )
    return Outcome(later("You lost the duel"), later("{name} won the duel.", name=rival))


def _progress(name: Name, record: GameRecord) -> Text:
    """Says all that a player may know of the other's game."""
    left = len(record.game.position.board.live)
    if not left:
        return later("{name} has cleared the board.", name=name)
    if record.ended:
        return later_plural(
            "{name} stopped with {count} digit left.", "{name} stopped with {count} digits left.", left, name=name
        )
    return later_plural("{name} has {count} digit left.", "{name} has {count} digits left.", left, name=name)

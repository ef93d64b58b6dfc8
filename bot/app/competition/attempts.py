"""Keeps a ranked daily's other rows in step with its game, inside the transaction that saves it."""

from bot.app.analysis.pars import par_set_by
from bot.app.competition.day_cards import queue_cards
from bot.contest.results import Result
from bot.game.descriptions.game_type import GameType
from bot.records import Clock, GameRecord, Kind
from bot.storage import dailies, entries, pars, streaks
from bot.storage.database import Connection


async def follow_attempt(clock: Clock, connection: Connection, before: GameRecord, after: GameRecord) -> None:
    if after.kind is not Kind.DAILY or not after.ranked:
        return
    if after.game.hints > before.game.hints:
        await dailies.note_hint(connection, after.id, after.version)
    result = Result.of(after)
    if result == Result.of(before):
        return
    attempt = await dailies.attempt_in(connection, after.id) if after.ended else None
    if attempt:
        await _end(connection, attempt.game_type, after, result)
    await entries.follow(connection, after.id, result, clock())
    if attempt:
        if result.cleared:
            for guild_id in await entries.servers_of(connection, after.id):
                await streaks.refresh(connection, after.owner_id, guild_id)
        await queue_cards(connection, after.id, clock())


async def _end(connection: Connection, game: GameType, record: GameRecord, result: Result) -> None:
    par = await pars.get(connection, record.game.setup, 1)
    at_par = par is not None and result.makes(par, game)
    beat_par = par is not None and at_par and game.cost(result) < game.cost(par)
    await dailies.end_attempt(connection, record.id, result, at_par=at_par, beat_par=beat_par)
    if par and (better := par_set_by(record.game, par)):
        await pars.keep_better(connection, record.game.setup, 1, better)

"""A game whose snapshot is cut short is set aside, and stops nothing else."""

import re

import pytest
from sqlalchemy import func, select, update

from bot.app.mode import NoGame
from bot.contest.bests import Category
from bot.contest.days import day_at
from bot.contest.duel import State
from bot.records import Kind
from bot.storage import schema
from bot.storage.schema import games
from tests.support.contests import MATCH, moment, open_daily, plant
from tests.support.games import game_on
from tests.support.hosting import actor
from tests.support.pars import par_of
from tests.support.searches import ALICE, play


async def cut_short(app, *conditions):
    async with app.database.write() as connection:
        await connection.execute(update(games).where(*conditions).values(snapshot=func.substr(games.c.snapshot, 1, 40)))


@pytest.mark.parametrize("scope", ["me", "channel"])
@pytest.mark.parametrize("command", ["board", "quit", "newgame"])
async def test_commands_work_where_it_was_and_it_is_kept(hosted, discord, caplog, command, scope):
    await discord.slash("newgame", board="3719", scope=scope)
    await discord.slash("move", cells="a1 b1")
    await cut_short(hosted.app)
    answer = await discord.slash(command, **({"scope": scope} if command == "newgame" else {}))
    [incident] = re.findall(r"\[(\w+)\] The save of game \d+ is damaged", caplog.text)
    caplog.clear()
    if command != "newgame":
        assert f"set it aside (error id {incident})" in answer.text
        await discord.slash("newgame", scope=scope)
    assert (await play(hosted.app, "add")).board.turn.applied
    async with hosted.app.database.read() as connection:
        assert list(await connection.scalars(select(func.length(games.c.snapshot)).where(games.c.ended_at > 0))) == [40]


async def test_its_score_stays_in_the_table(app):
    await app.starter.start(ALICE, Kind.SOLO, game_on("3719").setup, ranked=True)
    record = (await play(app, "a1 b1")).record
    await cut_short(app)
    with pytest.raises(NoGame, match="set it aside"):
        await app.store.load(record.id)
    [best] = (await app.rankings.best_games(ALICE.guild_id, Category("match", None))).rows
    assert best[-1].score == 2


async def test_a_daily_does_not_stand_in_the_way_of_the_next(app, clock):
    clock.now, in_dm = moment("2027-03-08 12:00"), actor(guild=None)
    await plant(app, count=2)
    await open_daily(app, in_dm)
    stats = await app.stats.of(in_dm.user_id, "", "", None, day_at(clock.now))
    await cut_short(app)
    assert await app.stats.of(in_dm.user_id, "", "", None, day_at(clock.now)) == stats
    clock.advance(days=1)
    with pytest.raises(NoGame, match="set it aside"):
        await app.dailies.open(in_dm, MATCH)
    assert not (await app.dailies.open(in_dm, MATCH)).record.ended


async def test_a_duel_closes_with_no_winner(hosted, discord, clock, caplog, monkeypatch):
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    challenge = (await discord.slash("duel", opponent="bob")).last
    duel_id = int(challenge.controls[0]["custom_id"].split(":")[1])
    await discord.click(challenge, "Accept", "bob")
    await cut_short(hosted.app, games.c.owner_id == ALICE.user_id)
    clock.advance(days=3)
    await hosted.chores.every_minute()
    duel = await hosted.app.duels.load(duel_id)
    assert (duel.state, duel.winner_id) == (State.EXPIRED, None)
    assert all("is damaged" in record.message for record in caplog.records if record.levelname == "ERROR")
    caplog.clear()


async def test_a_par_is_worked_out_again(app):
    setup = await plant(app)
    async with app.database.write() as connection:
        await connection.execute(update(schema.pars).values(par='{"format":1,"li'))
    assert await app.pars.known(setup, 1) is None
    await app.pars.thoroughly(ALICE.user_id, setup, 1)
    assert (await app.pars.known(setup, 1)).moves == par_of(setup).moves

"""Duels whose players erase their data. tests/cogs/features/duels has the rest."""

import pytest

from bot.app.intents import OpenGame
from bot.contest.duel import State
from bot.storage import duels
from tests.support.contests import play
from tests.support.hosting import actor
from tests.support.searches import ask, give_up

ALICE, BOB = actor(), actor("bob")


@pytest.fixture
async def challenge(app, monkeypatch):
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    return (await app.duels.challenge(ALICE, BOB.user_id)).duel


async def test_a_win_is_not_put_down_to_speed_once_the_loser_has_erased_their_data(app, challenge):
    duel = await app.duels.accept(BOB, challenge)
    own = await app.duels.own_game(ALICE, duel)
    await ask(app, OpenGame(own.id), ALICE)
    await play(app, ALICE, "; ".join(map(str, (await app.pars.known(own.game.setup, 1)).line)))
    await give_up(app, BOB, duel.opponent_game)
    before = await app.duels.table(await app.duels.up_to_date(duel.id))
    await app.eraser.erase(BOB.user_id)
    after = await app.duels.table(await app.duels.load(duel.id))
    assert (after.columns, after.footer_right, after.rows) == (before.columns, before.footer_right, before.rows[:1])


async def test_a_challenge_that_is_accepted_during_an_erasure_is_still_called_off(app, challenge, monkeypatch):
    of_player = duels.of_player

    async def read_and_then_accept(*arguments):
        monkeypatch.setattr(duels, "of_player", of_player)
        found = await of_player(*arguments)
        assert await app.duels.accept(BOB, challenge)
        return found

    monkeypatch.setattr(duels, "of_player", read_and_then_accept)
    await app.eraser.erase(ALICE.user_id)
    assert (await app.duels.load(challenge.id)).state is State.WITHDRAWN

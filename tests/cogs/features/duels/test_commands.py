import asyncio

import pytest

from bot.app.competition.duels import ANSWER_HOURS, MAX_CHALLENGES, PLAY_HOURS
from bot.game.board import digits_to_text
from bot.storage import personal
from tests.support.contests import names_in, seen_by_all, table_in
from tests.support.faults import EDIT, SEND
from tests.support.hosting import actor, labels_of
from tests.support.loopback import CUT, GROUP_CHAT
from tests.support.tapping import keys_of


@pytest.fixture(autouse=True)
def quick_deal(monkeypatch):
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)


async def begin(hosted, **where):
    """Returns the challenge, the sheet, and a line that clears it."""
    discord = hosted.standin
    challenge = (await discord.slash("duel", opponent="bob", **where)).last
    duel_id = int(challenge.controls[0]["custom_id"].split(":")[1])
    await discord.click(challenge, "Accept", "bob")
    setup = (await hosted.app.store.load((await hosted.app.duels.load(duel_id)).opponent_game)).game.setup
    return challenge, setup, [str(play) for play in (await hosted.app.pars.known(setup, 1)).line]


async def test_a_duellist_cannot_review_a_copy_that_someone_else_played(hosted, discord):
    _challenge, setup, line = await begin(hosted)
    await discord.slash("newgame", "eve", board=digits_to_text(setup.digits))
    await discord.slash("move", "eve", cells=line[0])
    await discord.click((await discord.slash("quit", "eve")).last, "End the game")
    [ended] = [message for message in seen_by_all(discord) if "Review" in labels_of(message)]
    assert "duel that you are" in (await discord.click(ended, "Review", "alice")).text


@pytest.mark.parametrize("guild", ["home", GROUP_CHAT])
async def test_both_get_one_private_sheet_and_the_result_offers_a_rematch(hosted, discord, guild):
    challenge, setup, line = await begin(hosted, guild=guild)
    assert discord.pings(challenge) == {"bob"} and discord.pings(seen_by_all(discord, guild=guild)[-1]) == {"alice"}
    await hosted.restart()
    pads = [(await discord.click(challenge, "Play my sheet", user)).last for user in ("alice", "bob")]
    assert all(pad.ephemeral for pad in pads) and keys_of(pads[0]) == keys_of(pads[1])
    assert "two other players" in (await discord.click(challenge, "Play my sheet", "eve")).text
    assert "duel that you are" in (await discord.slash("newgame", board=digits_to_text(setup.digits))).text

    first = await discord.slash("move", guild=guild, cells="; ".join(line))
    assert "Waiting for bob" in first.text and "Cleared!" in first.messages[0].attachments[0].alt
    review = (await discord.click(first.messages[0], "Review")).last
    assert "opens later" in (await discord.click(review, "Best solution")).text
    assert not any(message.attachments for message in seen_by_all(discord, guild=guild))
    await discord.slash("move", "bob", guild=guild, cells="; ".join([*line[:2], "undo 2", *line]))
    result = seen_by_all(discord, guild=guild)[-1]
    assert names_in(result) == ["alice", "bob"] and discord.pings(result) == {"alice", "bob"}
    assert "Duels won 1 of 1" in (await discord.slash("stats")).text
    assert "Best solution: " in (await discord.click(review, "Best solution")).text

    assert "two other players" in (await discord.click(result, "Rematch", "eve")).text
    rematch = (await discord.click(result, "Rematch", "bob")).last
    assert discord.pings(rematch) == {"alice"}
    assert "open already" in (await discord.click(result, "Rematch", "alice")).text


async def test_equal_moves_go_to_the_quicker_player_and_the_result_says_so(hosted, discord, clock):
    challenge, _setup, line = await begin(hosted)
    for user, minutes in (("bob", 4), ("alice", 2)):  # the challenger comes hours after the other has finished
        await discord.click(challenge, "Play my sheet", user)
        clock.advance(minutes=minutes)
        await discord.click(challenge, "Play my sheet", user)  # which does not start their time again
        await discord.slash("move", user, cells="; ".join(line))
        clock.advance(hours=3)
    await hosted.chores.every_minute()
    [result] = [message for message in seen_by_all(discord) if "Rematch" in labels_of(message)]
    moves = len(line) + 2 * line.count("add")
    assert [(place, name, rest.partition(", ")[2]) for place, name, rest in table_in(result)] == [
        (1, "alice", f"Moves {moves}, Time 2:00"),
        (2, "bob", f"Moves {moves}, Time 4:00"),
    ]
    assert "the quicker player wins" in result.text and result.text.count("⭐") >= 2


async def test_only_the_opponent_accepts_and_either_calls_it_off(discord):
    for user, said in (("bob", "declined"), ("alice", "called off")):
        challenge = (await discord.slash("duel", opponent="bob")).last
        assert "Only the player who" in (await discord.click(challenge, "Accept", "alice")).text
        assert "two other players" in (await discord.click(challenge, "Decline", "eve")).text
        assert said in (await discord.click(challenge, "Decline", user)).text
        assert said in (await discord.click(challenge, "Accept", "bob", stale=True)).text


async def test_accepting_twice_at_once_deals_one_sheet(discord):
    challenge = (await discord.slash("duel", opponent="bob")).last
    await asyncio.gather(*(discord.click(challenge, "Accept", "bob", stale=True) for _ in range(2)))
    assert sum(bool(keys_of(message)) for message in discord.history(discord.channel(), "bob")) == 1


async def test_pointless_and_countless_challenges_are_refused(discord):
    assert "yourself" in (await discord.slash("duel", opponent="alice")).text
    assert "Bots don't" in (await discord.slash("duel", opponent="bot")).text
    for number in range(MAX_CHALLENGES):
        await discord.slash("duel", opponent=f"rival{number}")
    assert "which is the limit" in (await discord.slash("duel", opponent="bob")).text


async def test_an_unanswered_challenge_expires(hosted, discord, clock):
    pressed, left = [(await discord.slash("duel", opponent=user)).last for user in ("bob", "cy")]
    clock.advance(hours=ANSWER_HOURS)
    assert "expired" in (await discord.click(pressed, "Accept", "bob")).text
    await hosted.chores.every_minute()
    assert "expired" in discord.messages[left.id].text and labels_of(discord.messages[left.id]) == []


@pytest.mark.parametrize("bob_finishes", [True, False])
async def test_an_abandoned_duel_goes_to_whoever_finished_or_expires(hosted, discord, clock, bob_finishes):
    challenge, _, line = await begin(hosted)
    await discord.slash("move", "bob", cells="; ".join(line if bob_finishes else line[:2]))
    clock.advance(hours=PLAY_HOURS)
    for _ in range(2):
        await hosted.chores.every_minute()
    results = [names_in(message) for message in seen_by_all(discord) if "Rematch" in labels_of(message)]
    assert results == [["bob", "alice"]] * bob_finishes
    assert ("won" if bob_finishes else "expired") in discord.messages[challenge.id].text
    assert "no game" in (await discord.slash("move", "bob", cells=line[2])).text


async def test_a_result_that_a_press_brings_about_is_posted_too(hosted, discord, clock):
    _, _, line = await begin(hosted)
    own_copy = (await discord.slash("duel", opponent="bob")).last
    await discord.slash("move", "bob", cells="; ".join(line))
    clock.advance(hours=PLAY_HOURS)
    await discord.click(own_copy, "Play my sheet")
    await hosted.chores.every_minute()
    assert sum("Rematch" in labels_of(message) for message in seen_by_all(discord)) == 1


async def test_a_name_that_automod_blocks_does_not_hide_the_result_from_a_press(hosted, discord, clock):
    challenge, _, line = await begin(hosted)
    await discord.slash("move", "bob", cells="; ".join(line))
    clock.advance(hours=PLAY_HOURS)
    discord.blocked_words.add("bob")
    pressed = await discord.click(challenge, "Play my sheet")
    assert "AutoMod" not in pressed.text and "won the duel" in pressed.text


@pytest.mark.parametrize("guild", ["home", GROUP_CHAT])
async def test_players_who_finish_in_a_dm_hear_how_it_stands_there(hosted, discord, guild):
    challenge, _, line = await begin(hosted, guild=guild)
    await discord.click(challenge, "Play my sheet", "alice")
    await discord.say("; ".join(line), guild=None)
    assert "Waiting for bob" in discord.history(discord.channel("alice", None))[-1].text
    last = await discord.slash("move", "bob", guild=None, cells="; ".join([*line[:2], "undo 2", *line]))
    assert "alice won the duel" in last.text


async def test_a_duel_accepted_while_a_player_erases_their_data_still_closes(hosted, discord):
    challenge, _, line = await begin(hosted)
    async with hosted.app.database.write() as connection:
        await personal.erase(connection, actor().user_id)
    await discord.slash("move", "bob", cells="; ".join(line))
    assert "won the duel between Someone" in discord.messages[challenge.id].text


@pytest.mark.parametrize("fault", [{"status": 503}, {"status": CUT, "applied": True}])
async def test_a_result_outlives_a_fault_and_a_restart_and_is_told_once(hosted, discord, clock, fault):
    challenge, _, line = await begin(hosted)
    await discord.click(challenge, "Play my sheet", "alice")
    await discord.slash("move", cells="; ".join(line))
    discord.fail(route=SEND, **fault)
    discord.fail(503, route=EDIT)
    await discord.slash("move", "bob", cells="; ".join(line))
    assert "is on" in discord.messages[challenge.id].text
    await hosted.restart()
    discord.nonces.clear()
    clock.advance(minutes=1)
    await hosted.chores.every_minute()
    assert sum("Rematch" in labels_of(message) for message in seen_by_all(discord)) == 1
    assert "is on" not in discord.messages[challenge.id].text


async def test_a_player_who_erases_their_data_in_mid_duel_leaves_the_opponent_told(hosted, discord):
    challenge, _, _ = await begin(hosted)
    await hosted.app.privacy.erase(actor().user_id)
    await hosted.chores.every_minute()
    news = seen_by_all(discord)[-1]
    assert "called off" in news.text and "bob" in discord.pings(news)
    assert "called off" in discord.messages[challenge.id].text


async def test_a_challenge_that_discord_hides_says_so_and_is_called_off(discord):
    discord.foreign.add("strict")
    discord.private_apps.add("strict")
    for _ in range(2):
        [answer] = (await discord.slash("duel", guild="strict", opponent="bob")).messages
        assert answer.ephemeral and answer.text.startswith("Only you can see this, because") and not answer.controls


async def test_a_challenge_that_never_arrived_is_shown_at_the_next_try(hosted, discord):
    await hosted.app.duels.challenge(actor(), actor("bob").user_id)
    challenge = (await discord.slash("duel", opponent="bob")).last
    assert not challenge.ephemeral and discord.pings(challenge) == {"bob"}

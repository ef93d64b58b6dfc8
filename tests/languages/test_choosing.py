"""Who is answered in which language. Here the players speak one made-up language, and their server the other."""

import pytest

from bot.storage import games
from tests.support.contests import moment, plant, seen_by_all
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.languages import CYRILLIC, GREEK, disguised, languages_in
from tests.support.loopback.protocol import objects_in

pytestmark = pytest.mark.usefixtures("made_up_languages")


@pytest.fixture
def discord(made_up_languages, hosted):
    hosted.standin.locales |= {"alice": GREEK, "abroad": CYRILLIC}
    return hosted.standin


def spoken_in(message):
    return languages_in(message.text)


async def test_a_shared_board_is_the_servers_and_a_refusal_is_the_players(discord):
    await discord.slash("newgame", guild="abroad", scope="channel", board="379112345")
    assert spoken_in(board_in(discord, guild="abroad")) == {CYRILLIC}
    played = await discord.slash("move", guild="abroad", cells="a1 b1; e1 f1")
    assert {message.ephemeral: spoken_in(message) for message in played.messages} == {False: {CYRILLIC}, True: {GREEK}}


async def test_a_players_own_board_is_in_their_language_also_after_a_typed_move(discord):
    assert spoken_in((await discord.slash("newgame", guild="abroad", board="379112345")).last) == {GREEK}
    assert spoken_in((await discord.say("a1 b1", guild="abroad")).last) == {GREEK}


async def test_a_tap_on_the_pad_updates_two_boards_in_two_languages(discord):
    await discord.slash("newgame", guild="abroad", scope="channel", board="379112345")
    live = board_in(discord, guild="abroad")
    [pad] = (await discord.click(live, labels_of(live)[0])).messages
    await discord.click(pad, "A1·3")
    await discord.click(pad, "B1·7")
    pad, live = discord.messages[pad.id], board_in(discord, guild="abroad")
    assert "A1 B1" in pad.text and "A1 B1" in live.text
    assert (spoken_in(pad), spoken_in(live)) == ({GREEK}, {CYRILLIC})


async def test_a_typed_move_remembers_the_language_and_follows_a_change(discord, hosted):
    await discord.slash("newgame", guild=None, board="379112345")
    await hosted.restart()
    await discord.say("a1 b1", guild=None)
    assert spoken_in(board_in(discord, "alice", None)) == {GREEK}
    discord.locales["alice"] = CYRILLIC
    await discord.slash("help", guild=None)
    await discord.say("c1 d1", guild=None)
    assert spoken_in(board_in(discord, "alice", None)) == {CYRILLIC}


async def test_only_a_players_own_language_adds_typed_words(discord):
    await discord.slash("newgame", scope="channel", board="379112345")
    await discord.say("a1 b1")
    assert (await discord.say("скасувати")).messages == []
    assert score_of(board_in(discord)) > 0
    await discord.say("Αναίρεση")
    assert score_of(board_in(discord)) == 0


async def test_a_chosen_language_overrides_discords_until_it_is_unchosen(discord):
    [settings] = (await discord.slash("settings")).messages
    for value, expected in (("en", set()), (CYRILLIC, {CYRILLIC}), ("auto", {GREEK})):
        [settings] = (await discord.select(settings, value, target="setting:language")).messages
        assert languages_in(settings.components[1]["content"]) == expected
        assert spoken_in((await discord.slash("undo")).messages[0]) == expected


async def test_a_language_that_is_not_on_offer_gives_english(discord):
    discord.locales["bob"] = "ja"
    [refusal] = (await discord.slash("undo", user="bob", guild="abroad")).messages
    assert "Start one with `/newgame`." in refusal.text


async def test_an_admin_chooses_the_servers_language(discord, hosted):
    discord.admins.add("admin")
    panel = (await discord.slash("server", "admin", guild="abroad")).last
    for value, expected in ((GREEK, {GREEK}), ("en", set()), ("auto", {CYRILLIC})):
        await discord.select(panel, value, target="server:language")
        await hosted.restart()
        assert spoken_in((await discord.slash("leaderboard", "bob", guild="abroad")).last) == expected


async def test_a_reminder_is_in_its_players_language(discord, hosted, clock):
    clock.now = moment("2027-03-08 12:00")
    await plant(hosted.app)
    await discord.select((await discord.slash("settings", guild="abroad")).last, "19", target="setting:reminder")
    clock.advance(hours=7)
    await hosted.chores.every_minute()
    assert spoken_in(board_in(discord, "alice", None)) == {GREEK}


async def test_a_duel_in_a_server_without_the_bot_is_told_in_that_servers_language(discord):
    discord.foreign.add("abroad")
    discord.locales["bob"] = GREEK
    challenge = (await discord.slash("duel", guild="abroad", opponent="bob")).last
    await discord.click(challenge, challenge.controls[0]["custom_id"], "bob")
    told = seen_by_all(discord, guild="abroad")
    assert len(told) == 2 and [spoken_in(message) for message in told] == [{CYRILLIC}, {CYRILLIC}]


async def test_every_description_and_choice_is_translated_and_no_name_is(discord):
    for node in objects_in(discord.commands[None]):
        if "description" in node:
            assert not node.get("name_localizations")
            translated = node["description_localizations"]
        elif "value" in node and node["name"] != str(node["value"]):
            translated = node["name_localizations"]
        else:
            continue
        assert {tag: languages_in(text) for tag, text in translated.items()} == {
            GREEK: {GREEK},
            CYRILLIC: {CYRILLIC},
        }, node


async def test_a_board_in_the_servers_language_still_says_that_it_is_unranked(discord):
    await discord.slash("newgame", guild="abroad", scope="channel", board="379112345")
    assert (
        disguised("You chose the digits, so this game is unranked.", CYRILLIC) in board_in(discord, guild="abroad").text
    )


async def test_an_outage_of_the_database_is_told_in_the_players_language(discord, hosted, monkeypatch):
    async def fail(*_arguments):
        raise OSError("gone")

    await discord.slash("newgame", board="379112345")
    monkeypatch.setattr(games, "save", fail)
    told = (await discord.slash("add")).text
    assert disguised("I can't use my database just now") in told

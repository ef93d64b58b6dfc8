"""`/settings`."""

from dataclasses import fields

from bot.records import Preferences
from tests.support.hosting import board_in
from tests.support.tapping import keys_of


async def choose(discord, *labels):
    card = (await discord.slash("settings")).last
    for label in labels:
        card = (await discord.select(card, label, target=label.partition(":")[0])).last
    return card


def chosen(card):
    return [option["label"] for menu in card.controls for option in menu["options"] if option.get("default")]


async def test_every_preference_is_offered_and_kept(discord, hosted):
    wanted = ["Board: text grid", "Theme: high contrast", "Long boards: one column", "Digit buttons: only when I ask"]
    wanted.append("Quick tap: on")
    card = await choose(discord, *wanted)
    assert card.ephemeral and len(card.controls) == len(fields(Preferences)) + 1  # and the reminder
    await hosted.restart()
    assert chosen(await choose(discord)) == [*wanted, "Language: automatic", "Daily reminder: off"]
    assert not set(chosen((await discord.slash("settings", user="bob")).last)) & set(wanted)


async def test_each_theme_changes_the_sample_and_the_board(discord):
    pictures = set()
    for theme in ("dark", "light", "high contrast"):
        pictures.add((await choose(discord, f"Theme: {theme}")).attachments[0].data)
        await discord.slash("newgame", seed=1)
        pictures.add(board_in(discord).attachments[0].data)
    assert len(pictures) == 6


async def test_a_text_style_reaches_boards_lessons_and_help(discord):
    await choose(discord, "Board: text grid")
    for command in ("newgame", "tutorial", "help"):
        shown = (await discord.slash(command)).last
        assert "a b c d e f g h i" in shown.text and not shown.attachments


async def test_one_column_pages_sooner_and_the_pad_can_open_by_itself(discord):
    await choose(discord, "Long boards: one column", "Digit buttons: always")
    board, pad = (await discord.slash("newgame", board="1234" * 45)).messages
    assert "Page 1 of 2" in board.text and pad.ephemeral and keys_of(pad)

"""`/help` and the Rules button."""

import pytest

from tests.support.hosting import labels_of


@pytest.mark.parametrize(
    ("game", "facts"),
    [("match", ("bend into an L", "earns 150", "empties a row")), ("doodle", ("3000", "Lower is better", "partners"))],
)
async def test_each_topic_has_its_own_picture(discord, game, facts):
    pages = [(await discord.slash("help", game=game)).last]
    pages += [(await discord.click(pages[0], tab)).last for tab in ("Scoring", "Tactics")]
    assert all(page.ephemeral and fact in page.text for page, fact in zip(pages, facts, strict=True))
    assert len({page.attachments[0].data for page in pages}) == 3


async def test_every_command_is_listed(discord, hosted):
    listed = (await discord.click((await discord.slash("help")).last, "Commands")).last
    assert {"newgame", "tutorial"} <= (names := {command.name for command in hosted.client.tree.get_commands()})
    assert all(f"`/{name}`" in listed.text for name in names) and not listed.attachments


async def test_a_boards_rules_button_explains_its_own_game_and_leads_on(discord):
    board = (await discord.slash("newgame", game="random")).last
    await discord.click(board, "More")
    rules = (await discord.click(board, "Rules", user="bob")).last
    assert rules.ephemeral and "Doodle Digits: rules" in rules.text
    assert "Doodle Digits" in labels_of((await discord.click(rules, "Number Match")).last)
    assert "Step 1 of 9" in (await discord.click(rules, "Tutorial")).text

"""Playing without sight of the picture, and where the bot is not present."""

import re

import pytest

from tests.support.hosting import actor, board_in, score_of
from tests.support.loopback import GROUP_CHAT
from tests.support.searches import current
from tests.support.tapping import tap


def heard_board(text):
    """The digits that a listener would write down, by cell."""
    return dict(re.findall(r"([A-I]\d+) is (\d)", "\n".join(re.findall(r"Row \d+: .*", text))))


async def test_a_game_is_finished_from_the_spoken_text_alone(discord):
    await discord.select((await discord.slash("settings")).last, "Board: for a screen reader")
    shown = (await discord.slash("newgame", game="classic", board="1234")).last
    assert heard_board(shown.text) == {"A1": "1", "B1": "2", "C1": "3", "D1": "4"} and "No moves left" in shown.text
    for _ in range(40):
        before = heard_board(shown.text)
        step = re.search(r"Hint: (Add|[A-I]\d+ [A-I]\d+)", (await discord.slash("hint")).text)[1]
        await discord.slash("move", cells=step)
        shown = board_in(discord)
        assert not shown.attachments
        if step == "Add":
            assert f"Added {len(before)} digits" in shown.text and len(heard_board(shown.text)) == 2 * len(before)
        else:
            assert step in shown.text and set(before) - set(heard_board(shown.text)) == set(step.split())
        if "You win" in shown.text:
            break
    assert "The board is cleared" in shown.text


@pytest.mark.parametrize("place", ["abroad", GROUP_CHAT])
async def test_everything_works_where_the_bot_is_absent_and_counts_for_no_server(discord, hosted, place):
    discord.foreign.add("abroad")
    assert "Right!" in (await tap(discord, (await discord.slash("tutorial", guild=place)).last, "B1", "C1")).text
    assert "Number Match: rules" in (await discord.slash("help", guild=place)).text
    await discord.slash("newgame", game="classic", board="3791", guild=place)
    record = await current(hosted.app, actor(guild=place))
    await discord.slash("move", cells="a1 b1", guild=place)
    board = board_in(discord, guild=place)
    pad = await tap(discord, (await discord.click(board, "Tap to play")).last, "C1", "D1")
    assert "You win" in pad.text and score_of(pad) == 4
    ended = await hosted.app.store.load(record.id)
    assert ended.ended and ended.guild_id is None and ended.owner_id == actor().user_id
    assert not [request for request in discord.requests if "/channels/" in str(request)]

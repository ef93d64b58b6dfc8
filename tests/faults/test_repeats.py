"""Things done twice, at once, or long after."""

import asyncio

from bot.cogs.messaging import reply
from bot.cogs.messaging.routing import control_id
from tests.support.faults import CALLBACK, MOVES, PAIRS, boards_in, showings_asked, stored
from tests.support.hosting import board_in, labels_of, score_of
from tests.support.tapping import tap


async def test_every_kind_of_event_counts_once_when_delivered_twice(discord, hosted):
    discord.deliver_twice = True
    await discord.slash("newgame", board=PAIRS)
    await discord.say("add")
    await discord.slash("undo")
    await discord.click(board_in(discord), "Add (4)")
    assert await stored(hosted) == ["add", "undo", "add"]
    [board] = discord.history(discord.channel())[-1:]
    assert boards_in(discord, board.channel) == [board] and "Add (3)" in labels_of(board)


async def test_an_event_delivered_again_after_a_restart_counts_once(discord, hosted, board):
    typed, pressed = await discord.say("add"), await discord.click(board, "Add (3)")
    await hosted.restart()
    discord.requests.clear()
    for action in (typed, pressed):
        await discord.redeliver(action)
    assert await stored(hosted) == ["add", "add"]
    assert [line for line, _status in discord.requests if not line.startswith("GET")] == []  # a start reads the board


async def test_the_same_key_tapped_twice_at_once_plays_once(discord, hosted, pad):
    picked = await tap(discord, pad, "a1")
    taps = await asyncio.gather(*(discord.click(picked, "B1·7", stale=True) for _ in range(2)))
    assert await stored(hosted) == ["a1 b1"] and [score_of(each) for each in taps] == [2, 2]


async def test_twenty_people_on_one_board_are_all_played(discord, hosted, either_pace):
    board = (await discord.slash("newgame", scope="channel", board=PAIRS)).last
    ways = [discord.say, lambda move, user: discord.slash("move", cells=move, user=user)]
    await asyncio.gather(*(ways[n % 2](move, user=f"player{n}") for n, move in enumerate(MOVES[:20])))
    assert sorted(await stored(hosted)) == sorted(MOVES[:20])
    assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [40]


async def test_twenty_people_pressing_add_at_once_add_once_and_are_all_answered(discord, hosted, either_pace):
    await discord.slash("newgame", scope="channel", board="1235")
    board = board_in(discord)
    presses = await asyncio.gather(*(discord.click(board, "Add (4)", f"player{n}", stale=True) for n in range(20)))
    assert await stored(hosted) == ["add"] and "Add (3)" in labels_of(board_in(discord))
    assert sum("had changed" in press.text for press in presses) == 19


async def test_a_press_on_a_board_that_is_being_replaced_lands_on_the_new_one(discord, hosted):
    board = (await discord.slash("newgame", scope="channel", board=PAIRS)).last
    discord.fail(0, route=CALLBACK, held_by=(posting := asyncio.Event()))
    discord.fail(0, route="DELETE *", delay=0.3)
    moving = asyncio.create_task(discord.slash("move", cells="a1 b1"))
    assert await discord.until(lambda: discord.in_flight)
    pressing = asyncio.create_task(discord.click(board, "More", "bob"))
    assert await discord.until(lambda: showings_asked(hosted, board) == 2)
    posting.set()
    await asyncio.gather(moving, pressing)
    [live] = boards_in(discord, board.channel)
    assert live.id != board.id and score_of(live) == 2 and "Less" in labels_of(live)


async def test_a_deferred_board_that_lands_after_a_later_one_is_the_only_board(discord, hosted, monkeypatch):
    async def slow_except_for_bob(request, *others):
        report = await take(request, *others)
        if request.actor.name != "bob":
            waiting.append(request)
            await solved.wait()
        return report

    board = (await discord.slash("newgame", scope="channel", board=PAIRS)).last
    take, solved, waiting = hosted.app.panels.answer, asyncio.Event(), []
    monkeypatch.setattr(hosted.app.panels, "answer", slow_except_for_bob)
    monkeypatch.setattr(reply, "DEFER_SECONDS", 0.3)
    moves = [asyncio.create_task(discord.slash("move", cells="a1 b1"))]
    assert await discord.until(lambda: waiting and discord.history(board.channel)[-1].thinking)
    moves.append(asyncio.create_task(discord.slash("move", "bob", cells="c1 d1")))
    assert await discord.until(lambda: discord.messages[board.id].deleted)
    moves.append(asyncio.create_task(discord.say("e1 f1", "carol")))
    assert await discord.until(lambda: len(waiting) == 2)
    solved.set()
    await asyncio.gather(*moves)
    assert [score_of(shown) for shown in boards_in(discord, board.channel)] == [6]


async def test_a_dialog_plays_though_its_board_has_been_replaced(discord, board):
    await discord.click(board, "More")
    dialog = await discord.click(board, "Type moves")
    await discord.slash("move", cells="a1 b1")
    submitted = await discord.submit(dialog, {"Moves": "c1 d1"})
    assert score_of(submitted) == score_of(board_in(discord)) == 4 and "Error id" not in submitted.text


async def test_a_private_board_plays_after_twenty_minutes(discord, hosted, clock, pad):
    discord.clock = clock
    clock.advance(minutes=20)
    assert score_of(await tap(discord, pad, "a1", "b1")) == score_of(board_in(discord)) == 2


async def test_a_daily_plays_after_twenty_minutes_and_a_restart(discord, hosted, clock):
    daily = (await discord.slash("daily")).last
    discord.clock = clock
    clock.advance(minutes=20)
    await hosted.restart()
    pressed = (await discord.click(daily, "Add +3")).last
    assert pressed.id == daily.id and pressed.ephemeral and "Moves 3. Adds left 3 of 4" in pressed.text


async def test_a_button_on_an_old_board_is_refused_and_catches_up(discord, hosted, board):
    discord.fail(503, route="DELETE *")
    await discord.slash("move", cells="a1 b1")
    pressed = await discord.click(board, "Add (4)")
    assert "had changed" in pressed.text and score_of(discord.messages[board.id]) == 2
    assert await stored(hosted) == ["a1 b1"]


async def test_a_button_from_another_database_or_version_says_so(discord, board):
    add = next(control for control in board.controls if control["label"] == "Add (4)")
    for custom_id, said in ((control_id("do", "1/0/0/,,", "add"), "no longer have"), ("gone:1", "another version")):
        add["custom_id"] = custom_id
        pressed = await discord.click(board, "Add (4)")
        assert pressed.last.ephemeral and said in pressed.text

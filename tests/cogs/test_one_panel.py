"""What the application decides once, as Discord shows it."""

import pytest

from bot.app.competition.duels import PLAY_HOURS
from bot.app.intents import NewGame
from bot.app.modes.duel import Rematch
from bot.cogs.board import follower
from bot.records import FrontEnd, Kind
from tests.cogs.features.duels.test_commands import begin
from tests.support.contests import CLEAR, cards_in, clear_daily, seen_by_all
from tests.support.faults import MOVES, PAIRS, boards_in, stored
from tests.support.hosting import actor, board_in, labels_of, score_of
from tests.support.searches import ask, play, start
from tests.support.tapping import keys_of, tap

ON_THE_PAGE = actor(front_end=FrontEnd.WEB)


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr("bot.app.competition.duels.QUICK_SECONDS", 0.05)
    monkeypatch.setattr(follower, "PAUSE_SECONDS", 0.01)


async def test_each_duellist_reads_their_own_outcome_and_a_rematch_from_the_page_is_posted(hosted, discord):
    challenge, _, line = await begin(hosted)
    duel_id = int(challenge.controls[0]["custom_id"].split(":")[1])
    await discord.click(challenge, "Play my sheet")
    first = await discord.slash("move", cells="; ".join(line))
    assert "Waiting for bob" in first.text and "You win" not in first.text
    lost = (await discord.slash("move", "bob", cells="; ".join([*line[:2], "undo 2", *line]))).messages[0]
    assert "alice won the duel" in lost.text and "You win" not in lost.text and "Rematch" in labels_of(lost)

    await ask(hosted.app, Rematch(duel_id), ON_THE_PAGE)
    await hosted.chores.every_minute()
    rematch = seen_by_all(discord)[-1]
    assert discord.pings(rematch) == {"bob"}
    assert any(map(keys_of, (await discord.click(rematch, "Accept", "bob")).messages))


@pytest.mark.parametrize(("gives_up", "outcome"), [(True, "You won the duel"), (False, "Neither of you finished")])
async def test_a_duel_that_runs_out_says_how_it_ended(hosted, discord, clock, gives_up, outcome):
    challenge, _, line = await begin(hosted)
    pad = (await discord.click(challenge, "Play my sheet")).last
    await discord.slash("move", cells=line[0])
    if gives_up:
        await discord.click((await discord.slash("quit")).last, "End the game")
    clock.advance(hours=PLAY_HOURS)
    await hosted.chores.every_minute()
    assert outcome in (await discord.click(pad, "More")).text


async def test_a_shared_tally_shares_the_clear_as_the_table_does(hosted, discord):
    await discord.slash("newgame", board="19283746", scope="channel")
    await discord.say("a1 b1; c1 d1; e1 f1")
    await discord.say("g1 h1", "bob")
    assert board_in(discord).text.index("-# alice ") < board_in(discord).text.index(" · bob ")


async def test_a_row_of_adds_in_a_shared_game_asks_first(hosted, discord):
    await discord.slash("newgame", board=PAIRS, scope="channel")
    await discord.say("a1 b1")
    await discord.say("add; add; add; add")
    assert "doubles the digits for everyone" in board_in(discord).text
    question = (await discord.slash("move", cells="add; add; add; add")).last
    assert await stored(hosted) == ["a1 b1"]
    await discord.click(question, "Add once")
    assert await stored(hosted) == ["a1 b1", "add"]


async def test_a_shared_game_has_one_name_and_its_new_game_is_shared(discord):
    board = (await discord.slash("newgame", scope="channel")).last
    await discord.slash("quit")
    assert "Shared game" in board.text and "Shared game" in board_in(discord).text
    await discord.click(board_in(discord), "New game", "bob")
    assert "Shared game" in board_in(discord).text and "Tap to play" in labels_of(board_in(discord))


@pytest.mark.parametrize("kind", [Kind.SOLO, Kind.SHARED])
async def test_chat_follows_a_new_game_on_the_page(hosted, discord, kind):
    await discord.slash("newgame", board=PAIRS, scope="me" if kind is Kind.SOLO else "channel")
    await discord.say("a1 b1")
    old = board_in(discord)
    question = (await ask(hosted.app, NewGame("match", mode=kind), ON_THE_PAGE)).question
    await ask(hosted.app, question.answers[0].intent, ON_THE_PAGE)
    assert await discord.until(lambda: board_in(discord).id != old.id, 10)
    assert "Tap to play" in labels_of(board_in(discord)) and score_of(board_in(discord)) == 0
    assert "A new game has begun" in discord.messages[old.id].text


async def test_a_private_game_on_the_page_posts_no_board(hosted, monday):
    await clear_daily(hosted.app, ON_THE_PAGE)
    await start(hosted.app, PAIRS, ON_THE_PAGE)  # which is shown after it
    assert await monday.until(lambda: any("Tap to play" in labels_of(each) for each in seen_by_all(monday)), 10)
    assert len([each for each in boards_in(monday, monday.channel()) if each not in cards_in(monday)]) == 1


async def test_a_board_that_a_kill_left_behind_catches_up_at_the_start(hosted, discord, monkeypatch):
    untouched = (await discord.slash("newgame", "bob", "other", board=PAIRS)).last
    await discord.say("a1 b1", "bob", "other")
    edits = discord.messages[untouched.id].edits
    await discord.slash("newgame", board=PAIRS)
    monkeypatch.setattr(follower, "PAUSE_SECONDS", 60)
    await play(hosted.app, MOVES[0], ON_THE_PAGE)
    assert await discord.until(lambda: score_of(board_in(discord)) == 2, 10)
    for move in MOVES[1:4]:
        await play(hosted.app, move, ON_THE_PAGE)
    await hosted.restart()
    assert await discord.until(lambda: score_of(board_in(discord)) == 8, 10)
    assert discord.messages[untouched.id].edits == edits


async def test_the_question_before_a_new_game_names_the_one_that_would_end(monday):
    await monday.slash("newgame", board=PAIRS)
    await monday.say("a1 b1")
    await monday.slash("daily")
    assert "ends this one: Solo game · Number Match, with a score of 2" in (await monday.slash("newgame")).text


async def test_my_games_leads_back_from_a_duel(hosted, discord):
    await discord.slash("newgame", "bob", board=PAIRS)
    await discord.say("a1 b1", "bob")
    challenge, _, _ = await begin(hosted)
    pad = (await discord.click(challenge, "Play my sheet", "bob")).last
    await discord.click(pad, "More", "bob")
    menu = (await discord.click(pad, "My games", "bob")).last
    assert menu.id != pad.id and any(label.startswith("Duel") for label in labels_of(menu))
    await discord.click(menu, "Solo game · Number Match · Score 2", "bob")
    assert score_of(await discord.slash("move", "bob", cells="c1 d1")) == 4
    assert (await discord.click(menu, "New game", "bob")).last.id == menu.id


async def test_giving_up_a_daily_says_that_it_is_the_one_attempt(monday):
    await monday.slash("daily")
    assert "your one attempt" in (await monday.slash("quit")).text


@pytest.mark.parametrize(("kind", "way_out"), [(Kind.SOLO, "New game"), (Kind.PRACTICE, "Finish")])
async def test_a_stuck_game_offers_a_way_out(hosted, discord, kind, way_out, monkeypatch):
    monkeypatch.setattr("bot.app.modes.practice.PracticeMode.deals_on_request", True)
    await start(hosted.app, "1912", kind=kind, adds=0)
    monkeypatch.setattr("bot.app.modes.practice.PracticeMode.deals_on_request", False)
    await discord.slash("board")
    stuck = next(each for each in (await discord.slash("move", cells="a1 b1")).messages if not each.deleted)
    assert "score of 2" in (await discord.click(stuck, way_out)).text


@pytest.mark.parametrize("tool", ["Hint", "Undo"])
async def test_an_armed_bonus_is_put_away_by_a_hint_or_an_undo(discord, tool):
    await discord.slash("newgame", game="modern", level="beginner", board="9" * 216)
    pairs = [f"{column}{row} {column}{row + 1}" for row in range(1, 12, 2) for column in "abcdefghi"]
    await discord.slash("move", cells="; ".join(pairs[:50]))
    await discord.slash("move", cells=pairs[50])
    pad = (await discord.click(board_in(discord), "Bonus (1)")).last
    assert "Keep the bonus" in labels_of(pad)
    if tool not in labels_of(pad):
        await discord.click(pad, "More")
    after = (await discord.click(pad, tool)).last
    assert "Bonus (1)" in labels_of(after) and "Bonus: tap" not in after.text


async def test_a_daily_finished_after_midnight_offers_todays(monday, clock):
    pad = (await monday.slash("daily")).last
    await tap(monday, pad, "A1", "B1")
    clock.advance(hours=15)
    finish = (await monday.slash("move", cells="c1 d1")).last
    assert "The next daily begins" not in finish.text and "Place 1 of 1" not in finish.text
    assert len(keys_of((await monday.click(finish, "Play today's daily")).last)) == 4


async def test_a_right_to_left_name_is_isolated_and_escaped_wherever_it_stands(monday):
    name, written = "שרה*", "\N{FIRST STRONG ISOLATE}שרה\\*\N{POP DIRECTIONAL ISOLATE}"
    await monday.slash("daily", name)
    await monday.slash("move", name, cells=CLEAR)
    assert written in cards_in(monday)[0].text
    await monday.slash("newgame", name, "shared", board=PAIRS, scope="channel")
    assert (await monday.slash("move", name, "shared", cells="a1 b1")).text.count(written) == 2
    monday.deny(monday.channel(), "attach_files")
    assert written in (await monday.slash("leaderboard", name)).text

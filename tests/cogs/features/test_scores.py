from dataclasses import replace

from bot.app.competition.leaderboards import Period
from bot.app.competition.table_list import all_tables
from bot.app.present import result_tables
from bot.cogs.messaging.cards import MAX_TEXT
from bot.cogs.messaging.result_cards import result_card
from bot.contest.results import Result
from bot.game.registry import default_game
from bot.records import Preferences, Style
from renderers.tables import TableRow, TableView
from renderers.view import Stat
from tests.support.contests import CLEAR, DOODLE, clear_daily, names_in, plant, table_in, type_daily
from tests.support.hosting import actor, labels_of


async def test_a_long_table_is_paged_and_always_shows_the_asker(hosted, monday):
    for moves in range(2, 15):
        await clear_daily(hosted.app, actor(f"p{moves}"), moves)
    await monday.until(monday.bot_is_idle, 30)  # or an edit of the day's card may come after the table
    board = (await monday.slash("leaderboard", "p13")).last
    assert board.attachments and not board.ephemeral and "Your rank: 12" in board.text
    assert [rank for rank, _, _ in table_in(board)] == [*range(1, 11), 12]
    turned = await monday.click(board, "Next")
    assert turned.last.id == board.id and names_in(turned) == ["p12", "p13", "p14"]
    theirs = await monday.click(board, "Previous", "p14")
    assert theirs.last.ephemeral and names_in(theirs)[-1] == "p14" and names_in(monday.messages[board.id])[0] == "p12"


async def test_every_board_is_reached_from_any_other(monday):
    await type_daily(monday)
    shown = (await monday.slash("leaderboard")).last
    for period in Period:
        counts = period not in (Period.YESTERDAY, Period.LAST_WEEK)
        assert names_in(await monday.click(shown, period.capitalize())) == ["alice"] * counts
    titles = {(await monday.select(shown, table.key)).last.attachments[0].alt.split(".")[0] for table in all_tables()}
    assert len(titles) == len(all_tables()) - 1  # both dailies are at "All time"
    assert "Pro" in labels_of((await monday.select(shown, "modern")).last)
    assert "Modern · Pro" in (await monday.click(shown, "Pro")).text


async def test_any_name_is_readable_and_pings_nobody(monday):
    names = {"a": "**bold** _x_ `y`", "b": "@everyone <@1>", "c": "山田太郎", "d": "# [x](https://e.com)"}
    for user, name in names.items():
        monday.nickname(user, name)
        assert not any(map(monday.pings, (await type_daily(monday, user)).messages))
    monday.leave("c")
    monday.nickname("a", "renamed *")
    board = (await monday.slash("leaderboard", "a")).last
    assert set(names_in(board)) == {"renamed *", *list(names.values())[1:]}
    text = (await monday.click(board, "Text")).last
    assert "renamed \\*" in text.text and "山田太郎" in text.text and "\\# \\[x\\]" in text.text
    assert not text.attachments and not monday.pings(text) and not monday.pings(board)


async def test_a_name_that_automod_blocks_does_not_stop_a_leaderboard(monday, clock):
    await type_daily(monday, "rude")
    await monday.slash("newgame", "bob")
    monday.blocked_words.add("rude")
    rude, bob = (f"<@{actor(user).user_id}>" for user in ("rude", "bob"))
    board = (await monday.slash("leaderboard", "bob")).last
    assert not board.ephemeral and not board.attachments and not monday.pings(board)
    assert rude in board.text and bob in board.text
    clock.advance(days=7)
    turned = (await monday.click(board, "Last week", "bob")).last  # which also names its champion
    assert turned.id == board.id and rude in turned.text and "Stars 3" in turned.text


async def test_stats_show_everything_to_their_owner_and_only_this_server_to_others(monday, clock):
    await type_daily(monday)
    clock.advance(days=2)
    await type_daily(monday, line="a1 b1; undo; a1 b1; c1 d1", guild="away")
    await monday.slash("newgame", board="19", guild="away")
    await monday.slash("move", cells="a1 b1", guild="away")
    own = (await monday.slash("stats")).last
    assert own.ephemeral and own.attachments
    for said in ("Games 3", "Clears 3", "Dailies cleared 2 of 2", "Stars 6", "Streak 2", "9: missed"):
        assert said in own.text
    assert "10: 3 ⭐⭐⭐, best possible 2" in own.text
    here = (await monday.slash("stats", "bob", member="alice")).last
    assert not here.ephemeral and "Games 1" in here.text and "10: 3" not in here.text
    assert "Games 0" in (await monday.slash("stats", member="nobody")).text
    assert "only in a server" in (await monday.slash("stats", "bob", guild=None, member="alice")).text


async def test_the_text_of_a_page_has_every_row_however_long_the_names():
    layout = result_tables.results(default_game(), None, closed=True)
    cells = layout.cells(Result(True, True, 1, 25, 248, 0, 1.0, number=31))
    rows = tuple(TableRow(place, "_" * 32, "", cells) for place in range(101, 112))
    view = TableView("Daily #432", "Number Match · 28 September", columns=layout.columns, rows=rows)
    view = replace(view, stats=(Stat("Played", "120"), Stat("Cleared", "115")), footer_right="Best possible: 14")
    card = await result_card(view, "", [], Preferences(style=Style.TEXT))
    assert card.text.count("Moves 31") == len(rows) and len(card.text) <= MAX_TEXT


async def test_form_has_a_table_from_three_dailies_on(monday, clock):
    for _ in range(3):
        assert "Play 3 dailies" in (await monday.slash("leaderboard", board="form")).text
        await type_daily(monday, line="a1 b1; undo; a1 b1; c1 d1")
        clock.advance(days=1)
    assert table_in(await monday.slash("leaderboard", board="form")) == [(1, "alice", "Behind best +1.0")]


async def test_the_weeks_table_names_last_weeks_champion(monday, clock):
    await type_daily(monday)
    assert "🏆" not in (await monday.slash("leaderboard", period="week")).text
    clock.advance(days=7)
    assert "champion: alice" in (await monday.slash("leaderboard", period="week")).text


async def test_stats_chart_a_player_who_has_only_played_doodle_dailies(hosted, monday):
    await plant(hosted.app, game=DOODLE)
    await monday.slash("daily", game="doodle")
    await monday.slash("move", cells=CLEAR)
    shown = (await monday.slash("stats")).text
    assert "8: 4 ⭐⭐⭐🏆, best possible 4" in shown and "No dailies" not in shown

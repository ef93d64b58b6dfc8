"""What each release stored opens whole."""

import csv
import gzip
import io
import re
import shutil
from collections import Counter

import asyncpg
import pytest

from bot.game.actions import Add
from bot.game.history import Game
from bot.game.registry import new_setup, variant_name, variants_and_levels
from tests.release.support import FIXTURES, every_release, figures_in, query, recorded, unpack_database
from tests.storage.filling import DROPPED
from tests.support.contests import names_in
from tests.support.hosting import HostedBot, score_of
from tests.support.loopback import BOT, id_of


@pytest.fixture
def standin(standin):
    """The server has the champion's role, as it had when it was recorded."""
    standin.role("champion")
    standin.grant(BOT, "manage_roles")
    return standin


@pytest.fixture
def released(tmp_path, release):
    """For each table, a query for its released columns, and the rows that it gave."""
    path, tables = unpack_database(tmp_path / "untouched.db", release), {}
    for (table,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'"):
        names = query(path, "SELECT name FROM pragma_table_info(?)", table)
        columns = [f'"{name}"' for (name,) in names if f"{table}.{name}" not in DROPPED]
        select = f"SELECT {', '.join(columns)} FROM {table}"
        tables[table] = select, query(path, select)
    assert len(tables) == (18 if release == FIXTURES else 27) and all(rows for _, rows in tables.values())
    del tables["pars"]  # a cache, which may be keyed anew; the dailies' pars are checked through Discord
    select, rows = tables["players"]
    for course in ("match", "doodle"):  # these two columns have become rows of another table
        place = f"SELECT place FROM lesson_places WHERE user_id = players.user_id AND course = '{course}'"
        select = select.replace(f'"{course}_lesson"', f"coalesce(({place}), 0)")
    tables["players"] = select, rows
    # The digest of the slash commands changes whenever they do.
    tables["meta"] = tables["meta"][0], [row for row in tables["meta"][1] if not row[0].startswith("commands:")]
    return tables


def lost_rows(released, rows_of):
    lost = {table: Counter(rows) - Counter(rows_of(select)) for table, (select, rows) in released.items()}
    return {table: list(rows) for table, rows in lost.items() if rows}


@every_release
async def test_the_database_migrates_with_every_value_intact(discord, sql, released):
    # Each start checks the champion's role again, which changes its row in the queue.
    select, queued = released.get("announcements", ("SELECT 1", []))
    released["announcements"] = select, [row for row in queued if not row[0].startswith("crowning:")]
    # The open week's leader loses the title that the migration gave. The totals are checked through Discord.
    assert lost_rows({table: rows for table, rows in released.items() if table != "period_standings"}, sql) == {}


@every_release
@pytest.mark.parametrize("unzip", [bytes, gzip.decompress])
async def test_the_backup_restores_with_every_value_intact(numbermatch, tmp_path, release, released, unzip):
    (tmp_path / "old.backup").write_bytes(unzip((release / "games.backup").read_bytes()))
    status, said = await numbermatch("restore old.backup", DATABASE_URL=f"sqlite:///{tmp_path / 'new.db'}")
    assert status == 0, said
    assert lost_rows(released, lambda select: query(tmp_path / "new.db", select)) == {}


@every_release
async def test_the_backup_restores_into_postgresql_and_play_goes_on(
    numbermatch, tmp_path, postgres, release, released, standin, clock
):
    url = postgres.new_database()
    shutil.copy(release / "games.backup", tmp_path)
    status, said = await numbermatch("restore games.backup", DATABASE_URL=url)
    assert status == 0, said
    connection = await asyncpg.connect(url)
    rows = {select: [*map(tuple, await connection.fetch(select))] for select, _ in released.values()}
    await connection.close()
    assert lost_rows(released, rows.get) == {}
    async with HostedBot(standin, url, clock) as hosted:
        await hosted.app.settler.count_old_stars()
        assert score_of(await standin.slash("move", cells="c1 d1")) == 4
        rows = figures_in(await standin.slash("leaderboard", period="all time"))
        in_both_releases = [(name, figures) for _, name, figures in rows if name not in ("fay", "gus")]
        assert in_both_releases == [("bob", [4, 2]), ("alice", [2, 2]), ("cy", [1, 3])]


@pytest.mark.parametrize("release", ["7bf0924"], indirect=True)
async def test_an_ended_week_has_its_champion_before_and_after_its_stars_are_counted(old, hosted, discord):
    for figures in ([0, 0], [3, 0]):
        shown = await discord.slash("leaderboard", period="last week")
        assert figures_in(shown) == [(1, "gus", figures)] and "won under the old rules" in shown.text
        await hosted.app.settler.count_old_stars()


async def test_games_of_every_kind_go_on(old, discord, sql):
    assert score_of(await discord.slash("move", cells="c1 d1")) == 4
    assert score_of(await discord.slash("undo", steps=2)) == 0
    assert score_of(await discord.slash("move", "bob", "doodle", cells="a1 b1")) == 2
    assert score_of(await discord.slash("board", "bob", "together")) == 9
    assert score_of(await discord.slash("undo", "bob", "together")) == 6
    assert score_of(await discord.slash("undo", "bob", "crowd")) == 4
    duel_score = "SELECT max(score) FROM games WHERE kind = 'duel' AND ended_at IS NULL AND owner_id = ?"
    assert "Moves 1" in (await discord.slash("board", "cy", "duels")).text
    assert sql(duel_score, id_of("user", "cy")) != [(0,)]
    await discord.slash("undo", "cy", "duels")
    assert sql(duel_score, id_of("user", "cy")) == [(0,)]
    await discord.slash("move", "cy", "daily", cells="c1 d1")
    assert sql("SELECT cleared, moves, number FROM attempts WHERE game_id = 121") == [(True, 2, 2)]
    assert names_in(await discord.slash("leaderboard")) == ["bob", "cy", "alice"]


@every_release
async def test_an_erased_attempt_still_cannot_be_played_again_for_a_place(old, discord):
    await discord.slash("daily", "gone")
    await discord.slash("move", "gone", cells="a1 b1; c1 d1")
    assert "gone" not in names_in(await discord.slash("leaderboard"))


async def test_tables_and_stats_show_the_same_places_and_figures(old, hosted, discord):
    async def table(**options):
        return figures_in(await discord.slash("leaderboard", **options))

    await hosted.app.settler.count_old_stars()
    assert await table() == [(1, "bob", [2]), (2, "alice", [3])]
    assert "cy: Playing" in (await discord.slash("leaderboard")).text
    for period in ("week", "all time"):  # stars, and moves above the best possible
        assert await table(period=period) == [(1, "bob", [4, 2]), (2, "alice", [2, 2]), (3, "cy", [1, 3])]
    assert await table(board="doodle", period="all time") == [(1, "bob", [3, 0])]
    assert await table(board="streaks") == [(1, "alice", [2, 2]), (1, "bob", [2, 2]), (3, "cy", [1, 1])]
    assert await table(board="match") == [(1, "alice", [1, 7]), (2, "bob", [1, 3])]
    assert await table(board="modern") == [(1, "dan", [40])]
    assert await table(board="shared") == [(1, "bob", [4, 11]), (2, "cy", [2, 5]), (3, "alice", [2, 4])]
    for user, figures in {
        "alice": ("Games 5", "Clears 2", "Best score 7", "Duels won 1 of 1", "Stars 2", "Best streak 2"),
        "bob": ("Games 6", "Clears 3", "Best score 3", "Duels won 0 of 1", "Stars 7", "4 ⭐, best possible 2"),
    }.items():
        stats = (await discord.slash("stats", user)).text
        assert [figure for figure in figures if figure not in stats] == []


@every_release
async def test_the_export_keeps_its_columns_and_rows(old, release):
    exported = (await old.press("server:export", "admin")).last.attachments[0].data
    today, released = (
        list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
        for data in (exported, (release / "results.csv").read_bytes())
    )
    today = [row[: len(released[0])] for row in today]
    assert today[0] == released[0]
    assert [row for row in released if row not in today] == []


@every_release
async def test_settings_and_lessons_are_remembered(old, discord):
    lesson = (await discord.slash("tutorial", "eve", game="doodle")).last
    assert re.search(r"\b3 of \d", lesson.text) and "```" in lesson.text and not lesson.attachments
    assert "Europe/Berlin" in (await discord.slash("server", "admin")).text
    assert (await discord.say("board")).messages
    assert not (await discord.say("board", "bob", "doodle")).messages  # not a channel for typed moves


@every_release
@pytest.mark.parametrize(
    ("arguments", "typed", "shown"),
    [
        ("--board 371955284/612 --seed 1", "", r"1 · · · · 5 5 2 8 4"),
        ("--board 371955284/612 --seed 1", "undo\n", r"1 · · 1 9 5 5 2 8 4"),
        ("--game classic --level pro", "", r"1 · 2 3 4 5 6 7 8 9\s+2 · 1 1 2 1 3 1 4 1\s+3 .*\s+4 "),
        ("--game classic --level pro", "undo 2\n", r"1 1 2 3 4 5 6 7 8 9"),
        ("--game match", "", r"Adds 3"),
        ("--game match", "tutorial\n", r"\b3 of \d"),
    ],
)
async def test_terminal_saves_go_on(numbermatch, tmp_path, release, arguments, typed, shown):
    saves = shutil.copytree(release / "terminal", tmp_path / "terminal")
    status, said = await numbermatch(f"play --plain {arguments}", typed, attended=True)
    assert status == 0 and re.search(shown, said), said
    assert not list(saves.glob("*.set-aside-*"))


async def test_only_those_who_never_cleared_a_sheet_have_a_first_clear_to_come(discord, sql):
    winners = set(sql("SELECT owner_id FROM games WHERE stage > 1 OR ending = 'won'"))
    everyone = set(sql("SELECT user_id FROM players"))
    assert set(sql("SELECT user_id FROM players WHERE has_cleared")) == winners & everyone != everyone


def test_a_seed_deals_the_same_digits_adds_and_moves_in_every_variant():
    deals = {}
    for variant, level in variants_and_levels():
        game = Game.start(new_setup(variant, level, seed=7))
        moves = sorted(list(move.indexes) for move in game.rules.moves(game.position.board))
        rows = {str(number): row for number, row in game.played(Add()).position.board.rows().items()}
        deals[str(variant_name(variant, level))] = [rows, str(moves)]
    assert deals == recorded("deals.json")

"""Two processes on one PostgreSQL, each with a shard."""

import asyncio
import time

from sqlalchemy import func, select

from bot.app.application import Application
from bot.contest import days
from bot.storage.schema import dailies
from tests.process.support import NUMBERMATCH, server_on
from tests.support.contests import MATCH, names_in, posts_in, seen_by_all, set_up_posts
from tests.support.loopback import id_of
from tests.support.tapping import keys_of


async def test_two_shards_share_one_migration_one_sheet_and_one_attempt(standin, postgres, tmp_path):
    url, first, second = postgres.new_database(), server_on(0), server_on(1)
    standin.admins.add("admin")
    for guild in (first, second):
        standin.channel("daily", guild)
    settings = [{"DATABASE_URL": url, "SHARD_COUNT": "2", "SHARD_IDS": shard} for shard in "01"]
    bots = [await standin.spawn([NUMBERMATCH], each, cwd=tmp_path) for each in settings]
    await asyncio.gather(*(bot.wait_ready() for bot in bots))

    pads = await asyncio.gather(standin.slash("daily", "bob", guild=first), standin.slash("daily", guild=second))
    assert keys_of(pads[0].last) == keys_of(pads[1].last) != []
    async with Application.open(url, time.time) as app:
        today = days.day_at(time.time())
        line = [str(play) for play in (await app.sheets.stored(MATCH, today)).par.line]
        todays_sheets = select(func.count()).where(dailies.c.day == today, dailies.c.series == "match")
        async with app.database.read() as connection:
            assert await connection.scalar(todays_sheets) == 1

        begun = await standin.slash("move", guild=second, cells="; ".join(line[:3]))
        in_dm = await standin.slash("daily", guild=None)  # DMs reach shard 0
        moves = sum(3 if play == "add" else 1 for play in line[:3])
        assert f"Moves {moves}" in begun.text and f"Moves {moves}" in in_dm.text
        await standin.say("; ".join(line[3:]), guild=None)
        assert await standin.until(lambda: seen_by_all(standin, guild=second), 15)
        assert "1\\. **alice**" in seen_by_all(standin, guild=second)[0].text
        assert names_in(await standin.slash("leaderboard", guild=second)) == ["alice"]
        assert "bob (you): Playing" in (await standin.slash("leaderboard", "bob", guild=first)).text

        # Left for the processes' own timers to find, as at a midnight.
        for guild in (first, second):
            await app.servers.change(id_of("guild", guild), channel_id=standin.channel("daily", guild).id)
        await asyncio.gather(*(bot.restart() for bot in bots))
        assert await standin.until(lambda: all(posts_in(standin, guild=guild) for guild in (first, second)), 70)
    for guild in (first, second):
        await set_up_posts(standin, guild=guild)
        assert len(posts_in(standin, guild=guild)) == 1
    printed = [line for bot in bots for line in bot.output]
    assert sum("Migrated the database" in line for line in printed) == 1
    assert not any("Traceback" in line for line in printed)

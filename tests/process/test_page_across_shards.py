"""Two shard processes behind a transaction pooler. The page is served by the one that does not have the server."""

import asyncio

from aiohttp.test_utils import unused_port

from tests.process.support import NUMBERMATCH, server_on
from tests.support.hosting import board_in, score_of
from tests.support.pages import rows_of, visiting
from tests.support.pgbouncer import running_pgbouncer


async def test_a_game_is_shared_between_a_page_on_one_shard_and_a_chat_on_another(standin, postgres, tmp_path):
    guild, ports = server_on(1), [unused_port(), unused_port()]
    address = f"http://127.0.0.1:{ports[0]}"
    standin.channel("general", guild)
    with running_pgbouncer(postgres.port) as pooler:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{pooler}/")
        common = {"DATABASE_URL": url, "SHARD_COUNT": "2", "WEB_URL": address}
        bots = [
            await standin.spawn([NUMBERMATCH], common | {"SHARD_IDS": str(shard), "WEB_PORT": str(port)}, cwd=tmp_path)
            for shard, port in enumerate(ports)
        ]
        await asyncio.gather(*(bot.wait_ready() for bot in bots))
        board = (await standin.slash("newgame", guild=guild, scope="channel", board="37194655")).last
        link = (await standin.click(board, "Open board")).last.controls[0]["url"]

        async with visiting(address) as visits:
            page = await visits.enter(link=link.partition("#")[2])
            await page.play("a1 b1")
            assert await standin.until(lambda: score_of(board_in(standin, guild=guild)) == 2, 20)
            await standin.slash("move", "bob", guild=guild, cells="c1 d1")
            seen = await page.until(lambda shown: rows_of(shown) == "....4655")
            assert seen["played"]["by"] == "bob"
            await page.play("e1 f1")  # the live board has moved since this process last saw it
            assert await standin.until(lambda: score_of(board_in(standin, guild=guild)) == 6, 20)
        await asyncio.gather(*(bot.kill() for bot in bots))
    assert not any(" ERROR " in line for bot in bots for line in bot.output)

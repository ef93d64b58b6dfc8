"""What the host's log holds after a bad day."""

import asyncio
import re

from tests.process.support import NUMBERMATCH
from tests.support.faults import PAIRS
from tests.support.hosting import score_of
from tests.support.loopback import CUT, TOKEN

PASSWORD = "correct-horse-battery"


async def test_the_log_has_each_error_id_and_no_token_password_or_chat(standin, postgres, tmp_path):
    url = postgres.new_database().replace("@", f":{PASSWORD}@")
    await standin.start([NUMBERMATCH], {"DATABASE_URL": url}, cwd=tmp_path)
    await standin.slash("newgame", board=PAIRS)
    await standin.say("meet me at the lighthouse")
    await standin.slash("move", cells="a1 lighthouse")
    standin.fail(CUT, route="POST /interactions/*", times=2)
    await standin.slash("move", cells="a1 b1")
    try:
        await asyncio.to_thread(postgres.stop)
        refused = [await standin.slash("move", cells="g7 h7"), await standin.slash("newgame")]
    finally:
        await asyncio.to_thread(postgres.start)
    assert score_of(await standin.slash("board")) == 2
    await standin.kill()

    log = "\n".join(standin.output)
    for answer in refused:
        incident = re.search(r"host: (\w+)", answer.text)[1]
        assert f"[{incident}] The database is unavailable" in log
    for secret in (TOKEN, PASSWORD, "lighthouse", "g7 h7", *standin.tokens):
        assert secret not in log

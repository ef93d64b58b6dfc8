import asyncio
import time

from bot.app.load.pacer import Pacer


async def test_work_is_done_in_order_with_a_rest_after_each_piece():
    pacer, spans = Pacer(rest_per_second_worked=3, longest_rest_seconds=0.03), []

    async def work(name):
        async with pacer.turn():
            began = time.monotonic()
            await asyncio.sleep(0.02)
            spans.append((name, began, time.monotonic()))

    await asyncio.gather(work("first"), work("second"))
    (first, _, first_ended), (second, second_began, _) = spans
    assert (first, second) == ("first", "second") and second_began - first_ended > 0.01

"""Waiting for something that has no event to offer."""

import asyncio


async def eventually(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)

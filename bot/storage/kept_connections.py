"""Lends SQLite connections that stay checked out of SQLAlchemy, whose pool costs more to use than a move's query."""

import asyncio

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine


class KeptConnections:
    """At most `count` connections, lent in the order in which they are asked for. They hold no state between uses."""

    def __init__(self, engine: AsyncEngine, count: int, wait_seconds: float) -> None:
        self._engine = engine
        self._wait_seconds = wait_seconds
        self._free = asyncio.Semaphore(count)
        self._idle: list[AsyncConnection] = []
        self._is_closed = False

    async def take(self) -> AsyncConnection:
        """Raises `TimeoutError` if none comes free in time."""
        async with asyncio.timeout(self._wait_seconds if self._free.locked() else None):
            await self._free.acquire()
        try:
            return self._idle.pop() if self._idle else await self._engine.connect()
        except BaseException:
            self._free.release()
            raise

    async def give_back(self, connection: AsyncConnection) -> None:
        self._free.release()
        if connection.invalidated or self._is_closed:
            await asyncio.shield(connection.close())
        else:
            self._idle.append(connection)

    async def close(self) -> None:
        """Closes those that are idle, and the others as they come back."""
        self._is_closed = True
        while self._idle:
            await self._idle.pop().close()

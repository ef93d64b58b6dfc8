"""An HTTP proxy on loopback that is the only way to the stand-in."""

import asyncio
import base64
import re
import socket
from contextlib import suppress
from typing import Self

LOGIN = "me:p@ss-word"


class Proxy:
    """Its settings name a loopback port that refuses connections, so traffic that skips the proxy fails."""

    def __init__(self, standin) -> None:
        self.requests: list[str] = []  # "METHOD /path"
        self._standin = standin
        self._writers: list[asyncio.StreamWriter] = []

    async def __aenter__(self) -> Self:
        self._dead_end = socket.socket()
        self._dead_end.bind(("127.0.0.1", 0))
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self._dead_end.close()
        for writer in self._writers:
            writer.close()

    @property
    def env(self) -> dict[str, str]:
        hidden = f"127.0.0.1:{self._dead_end.getsockname()[1]}"
        return {
            "DISCORD_API_URL": f"http://{hidden}/api/v10",
            "DISCORD_GATEWAY_URL": f"ws://{hidden}/gateway",
            "DISCORD_PROXY": f"http://{LOGIN}@127.0.0.1:{self._server.sockets[0].getsockname()[1]}",
        }

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._writers.append(writer)
        head = await reader.readuntil(b"\r\n\r\n")
        if base64.b64encode(LOGIN.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        from_discord, to_discord = await asyncio.open_connection(*self._standin.host.split(":"))
        self._writers.append(to_discord)
        self._note(head)
        to_discord.write(head)
        await asyncio.gather(self._copy(reader, to_discord), self._copy(from_discord, writer))

    async def _copy(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                self._note(data)
                writer.write(data)
        writer.close()

    def _note(self, data: bytes) -> None:
        if found := re.match(rb"([A-Z]+) \w+://[^/]+(?:/api/v10)?(/[^ ?]*)", data):
            self.requests.append(f"{found[1].decode()} {found[2].decode()}")

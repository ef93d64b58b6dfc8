"""Who may use the browser board: a private link works once, and becomes a session for that player in that place."""

import hashlib
import secrets
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import quote, unquote

from bot.app.players import Players
from bot.records import Actor, Clock, FrontEnd
from bot.storage import web_sessions
from bot.storage.database import Conflict, Database
from bot.storage.web_sessions import WebSession

LINK_MINUTES = 10
SESSION_HOURS = 12
MOST_PER_PLAYER = 20  # links, and as many sessions
_LONGEST_NAME = 28  # escaped, it must fit in the 512 characters of a link button


class Visitor(NamedTuple):
    """Whoever has a page open. Without a `key` it is the one player of `numbermatch web`, who needs no session."""

    actor: Actor
    game_id: int | None = None  # that a new link is for; one that is opened again goes to the game now in play
    key: str | None = None
    expires_at: float = float("inf")
    server_name: str = ""


class WebSessions:
    def __init__(self, database: Database, players: Players, clock: Clock) -> None:
        self._database = database
        self._players = players
        self._clock = clock
        self._in_use: set[tuple[int, int]] = set()

    async def new_link(self, actor: Actor, game_id: int | None, server_name: str = "") -> str:
        """Returns the fragment of a link that opens the page on this game: a secret, and then any server's name."""
        await self._players.visit(actor)
        secret = secrets.token_urlsafe(32)
        link = WebSession(
            secret_hash=_hashed(secret),
            user_id=actor.user_id,
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            in_dm=actor.in_dm,
            game_id=game_id,
            opened=False,
            expires_at=self._clock() + LINK_MINUTES * 60,
        )
        async with self._database.write() as connection:
            await web_sessions.keep_newest(connection, actor.user_id, opened=False, count=MOST_PER_PLAYER - 1)
            await web_sessions.add(connection, link)
        return f"{secret}&{quote(server_name[:_LONGEST_NAME], safe='')}" if server_name else secret

    async def enter(self, session_secret: str, fragment: str) -> Visitor | None:
        """Returns the visitor whose session this is. An unused link becomes that session first."""
        link_secret, _, server_name = fragment.partition("&")
        session, game_id = await self._find(session_secret, opened=True), None
        if session is None and link_secret and (link := await self._find(link_secret, opened=False)):
            session, game_id = await self._open(link, session_secret), link.game_id
        if session is None:
            return None
        profile = await self._players.known(session.guild_id, session.user_id)
        if profile is None:
            return None
        # A moderator's and an admin's powers stay in Discord, which would not tell a session that they were taken away.
        actor = Actor(
            user_id=session.user_id,
            name=profile.name,
            username=profile.username,
            channel_id=session.channel_id,
            guild_id=session.guild_id,
            in_dm=session.in_dm,
            front_end=FrontEnd.WEB,
            session=session.secret_hash,
        )
        self.note_in_use(actor)
        return Visitor(actor, game_id, session.secret_hash, session.expires_at, unquote(server_name)[:_LONGEST_NAME])

    async def still_stored(self, keys: Collection[str]) -> set[str]:
        """Returns the visitors' keys whose sessions have not been erased."""
        async with self._database.read() as connection:
            return await web_sessions.stored(connection, keys)

    def note_in_use(self, actor: Actor) -> None:
        if actor.guild_id is not None:
            self._in_use.add((actor.guild_id, actor.user_id))

    def take_in_use(self) -> set[tuple[int, int]]:
        """Returns the server and user ids of those who have had a page open on this process since the last call."""
        in_use, self._in_use = self._in_use, set()
        return in_use

    async def revoke(self, guild_id: int, user_id: int) -> None:
        """Ends a player's links and sessions in one server, in every process."""
        async with self._database.write() as connection:
            await web_sessions.delete_of_member(connection, guild_id, user_id)

    async def forget_expired(self) -> None:
        async with self._database.write() as connection:
            await web_sessions.delete_expired(connection, self._clock())

    async def _find(self, secret: str, *, opened: bool) -> WebSession | None:
        async with self._database.read() as connection:
            return await web_sessions.find(connection, _hashed(secret), self._clock(), opened=opened)

    async def _open(self, link: WebSession, secret: str) -> WebSession | None:
        expires_at = self._clock() + SESSION_HOURS * 3600
        session = link._replace(secret_hash=_hashed(secret), opened=True, expires_at=expires_at)
        try:
            async with self._database.write() as connection:
                await web_sessions.keep_newest(connection, link.user_id, opened=True, count=MOST_PER_PLAYER - 1)
                return session if await web_sessions.replace_link(connection, link, session) else None
        except Conflict:  # that secret is in use already
            return None


def _hashed(secret: str) -> str:
    """Hashes a secret. It is long and random, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()

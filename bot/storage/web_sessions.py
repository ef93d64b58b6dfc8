"""Links to the browser board, and the sessions that they become. Only hashes of their secrets are stored."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from bot.game.errors import Refusal
from bot.records import Actor
from bot.storage.database import Connection
from bot.storage.prepared import Prepared
from bot.storage.schema import web_sessions
from translation import later


class WebSession(NamedTuple):
    secret_hash: str
    user_id: int
    guild_id: int | None
    channel_id: int
    in_dm: bool
    game_id: int | None  # the board under which the link was asked for
    opened: bool  # False while it is still a link
    expires_at: float


_SESSIONS = select(*web_sessions.c[WebSession._fields])
_STORED = select(web_sessions.c.secret_hash).where(web_sessions.c.secret_hash.in_(bindparam("hashes", expanding=True)))
# The lock makes an erasure in another process wait for the transaction, and so see what it wrote.
SESSION = (
    select(web_sessions.c.user_id).where(web_sessions.c.secret_hash == bindparam("session")).with_for_update(read=True)
)
_FIND_SESSION = Prepared(SESSION)


class SessionEnded(Refusal):
    def __init__(self) -> None:
        super().__init__(later("This session has ended. To carry on, press Open board under a board in Discord."))


async def require_session(connection: Connection, actor: Actor) -> None:
    """Refuses a write for a page whose session has gone, which the page itself learns only seconds later."""
    if actor.session and not await _FIND_SESSION.run(connection, {"session": actor.session}):
        raise SessionEnded


async def add(connection: Connection, link: WebSession) -> None:
    await connection.execute(insert(web_sessions), link._asdict())


async def keep_newest(connection: Connection, user_id: int, *, opened: bool, count: int) -> None:
    """Deletes all but the newest few of a player's links, or of their sessions."""
    theirs = (web_sessions.c.user_id == user_id, web_sessions.c.opened == opened)
    newest = select(web_sessions.c.secret_hash).where(*theirs).order_by(web_sessions.c.expires_at.desc()).limit(count)
    await connection.execute(delete(web_sessions).where(*theirs, web_sessions.c.secret_hash.not_in(newest)))


async def find(connection: Connection, secret_hash: str, now: float, *, opened: bool) -> WebSession | None:
    live = _SESSIONS.where(
        web_sessions.c.secret_hash == secret_hash, web_sessions.c.opened == opened, web_sessions.c.expires_at > now
    )
    row = (await connection.execute(live)).first()
    return WebSession(*row) if row else None


async def replace_link(connection: Connection, link: WebSession, session: WebSession) -> bool:
    """Turns a link into a session. Returns False if someone else used the link first."""
    unused = update(web_sessions).where(web_sessions.c.secret_hash == link.secret_hash, ~web_sessions.c.opened)
    return bool((await connection.execute(unused.values(session._asdict()))).rowcount)


async def stored(connection: Connection, hashes: Collection[str]) -> set[str]:
    """Returns those of the hashes that are still stored."""
    return set(await connection.scalars(_STORED, {"hashes": list(hashes)}))


async def delete_expired(connection: Connection, now: float) -> None:
    await connection.execute(delete(web_sessions).where(web_sessions.c.expires_at <= now))


async def delete_of_member(connection: Connection, guild_id: int, user_id: int) -> None:
    await connection.execute(delete(web_sessions).filter_by(guild_id=guild_id, user_id=user_id))

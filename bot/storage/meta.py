"""Single values that belong to the whole installation."""

import hmac
import secrets

from sqlalchemy import select

from bot.storage import rows
from bot.storage.database import Connection, upsert
from bot.storage.schema import meta

SECRET = "daily_secret"  # the name of the key for dailies' seeds and for the hashes of erased players


async def get(connection: Connection, key: str) -> str | None:
    value: str | None = await connection.scalar(select(meta.c.value).where(meta.c.key == key))
    return value


async def is_empty(connection: Connection) -> bool:
    return await connection.scalar(select(meta.c.key).limit(1)) is None


async def set_once(connection: Connection, key: str, value: str) -> str:
    """Stores a value unless the key has one, and returns the one that stands."""
    insert = upsert(connection, meta).values(key=key, value=value)
    kept = insert.on_conflict_do_update(index_elements=["key"], set_={"value": meta.c.value}).returning(meta.c.value)
    stored: str = (await connection.execute(kept)).scalar_one()
    return stored


async def put(connection: Connection, key: str, value: str) -> None:
    await rows.put(connection, meta, {"key": key, "value": value})


async def secret(connection: Connection) -> str:
    """Returns the database's secret key, and makes it if there is none. Call it in a transaction."""
    return await set_once(connection, SECRET, secrets.token_hex(32))


def keyed_hash(key: str, text: str) -> str:
    """Returns hexadecimal digits that cannot be worked out without the key."""
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()

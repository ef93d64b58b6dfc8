"""The routes under /channels, which need the bot's own permissions."""

from tests.support.loopback import messages, payloads
from tests.support.loopback.limits import require
from tests.support.loopback.models import BOT, Channel, Message, Refusal, Upload
from tests.support.loopback.protocol import Json
from tests.support.loopback.world import World


def answer(world: World, method: str, key: int, path: list[str], upload: Upload) -> Json | list[Json] | None:
    channel = world.channels.get(key)
    if channel is None or channel.deleted:
        raise Refusal(404, 10003, "Unknown Channel")
    if not world.bot_sees(channel):
        raise Refusal(403, 50001, "Missing Access")
    if upload.files:
        _need(world, channel, "attach_files")

    match [method, *path]:
        case ["GET"]:
            return payloads.channel(world, channel)
        case ["GET", "messages"]:
            if not world.bot_may("read_message_history", channel):
                return []
            return [payloads.message(world, message) for message in _page_of_history(world, channel, upload.query)]
        case ["POST", "messages"]:
            return payloads.message(world, _send(world, channel, upload))
        case ["GET" | "PATCH" | "DELETE", "messages", target]:
            if method == "GET":
                _need(world, channel, "read_message_history")
            return messages.act_on(world, method, _find(world, channel, target), upload, None)
    raise Refusal(404, 0, "the stand-in has no such route", violation=True)


def _send(world: World, channel: Channel, upload: Upload) -> Message:
    _need(world, channel, "send_messages_in_threads" if channel.parent else "send_messages")
    if channel.guild is None and channel.name in world.closed_dms:
        raise Refusal(403, 50007, "Cannot send messages to this user")
    nonce = str(upload.body.get("nonce", ""))
    require(len(nonce) <= 25, "nonce is longer than 25 characters")
    if upload.body.get("enforce_nonce") and nonce in world.nonces:  # A retry gets the first message back.
        return world.nonces[nonce]
    world.nonces[nonce] = messages.write(world, Message(world.new_id(), channel), upload, None)
    return world.nonces[nonce]


def _find(world: World, channel: Channel, key: str) -> Message:
    message = messages.find(world, int(key))
    if message.ephemeral or message.channel is not channel:
        raise Refusal(404, 10008, "Unknown Message (ephemeral, or in another channel)", violation=True)
    return message


def _need(world: World, channel: Channel, permission: str) -> None:
    if not world.bot_may(permission, channel):
        raise Refusal(403, 50013, "Missing Permissions")


def _page_of_history(world: World, channel: Channel, query: dict[str, str]) -> list[Message]:
    """Returns a page, newest first. A test's clock is not Discord's, so an `after` that is a time means the start."""
    history, limit = world.history(channel, BOT), int(query.get("limit", 50))
    if "after" not in query:
        return history[-limit:][::-1]
    after = int(query["after"]) if int(query["after"]) in world.messages else 0
    return [message for message in history if message.id > after][:limit][::-1]

"""The routes under /channels, which need the bot's own permissions."""

from dataclasses import replace

from tests.support.loopback import messages, payloads
from tests.support.loopback.limits import check_sizes, require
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
    if upload.body.get("embeds"):
        _need(world, channel, "embed_links")

    match [method, *path]:
        case ["GET"]:
            return payloads.channel(world, channel)
        case ["GET", "messages"]:
            if not world.bot_may("read_message_history", channel):
                return []
            return [payloads.message(world, message) for message in _page_of_history(world, channel, upload.query)]
        case ["POST", "typing"]:
            return None
        case ["POST", "messages"]:
            return payloads.message(world, _send(world, channel, upload))
        case ["POST", *_, "threads"] if channel.guild:
            _need(world, channel, "create_public_threads")
            check_sizes("thread", upload.body, 1, name=100)
            return payloads.channel(world, world.channel(f"{channel.name}/{upload.body['name']}", channel.guild))
        case ["PUT", "messages", target, "reactions", emoji, "@me"]:
            return _react(world, _find(world, channel, target), emoji)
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
    blank = Message(world.new_id(), channel, reply_to=_reply_target(world, channel, upload.body))
    world.nonces[nonce] = messages.write(world, blank, upload, None)
    return world.nonces[nonce]


def _reply_target(world: World, channel: Channel, body: Json) -> int | None:
    reference = body.get("message_reference")
    if not reference:
        return None
    if not world.bot_may("read_message_history", channel):
        raise Refusal(400, 160002, "Cannot reply without permission to read message history")
    quoted = world.messages.get(int(reference["message_id"]))
    if quoted and not quoted.deleted:
        return quoted.id
    if reference.get("fail_if_not_exists", True):
        raise Refusal(400, 50035, "Invalid Form Body: message_reference: Unknown message")
    return None


def _react(world: World, message: Message, emoji: str) -> None:
    if message.channel.archived:
        raise Refusal(400, 50083, "Thread is archived")
    _need(world, message.channel, "add_reactions", "read_message_history")
    messages.record(world, replace(message, reactions=(*message.reactions, emoji)), None, None)


def _find(world: World, channel: Channel, key: str) -> Message:
    message = messages.find(world, int(key))
    if message.ephemeral or message.channel is not channel:
        raise Refusal(404, 10008, "Unknown Message (ephemeral, or in another channel)", violation=True)
    return message


def _need(world: World, channel: Channel, *permissions: str) -> None:
    if not all(world.bot_may(permission, channel) for permission in permissions):
        raise Refusal(403, 50013, "Missing Permissions")


def _page_of_history(world: World, channel: Channel, query: dict[str, str]) -> list[Message]:
    """Returns a page, newest first. A test's clock is not Discord's, so an `after` that is a time means the start."""
    history, limit = world.history(channel, BOT), int(query.get("limit", 50))
    if "after" not in query:
        return history[-limit:][::-1]
    after = int(query["after"]) if int(query["after"]) in world.messages else 0
    return [message for message in history if message.id > after][:limit][::-1]

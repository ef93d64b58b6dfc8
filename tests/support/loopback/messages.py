"""Creating, editing and deleting the bot's messages, by whichever route."""

from dataclasses import replace

from tests.support.loopback import payloads
from tests.support.loopback.limits import check_message, require
from tests.support.loopback.models import BOT, Attachment, Message, Refusal, Result, Upload
from tests.support.loopback.protocol import Action, Flag, Json
from tests.support.loopback.world import World


def find(world: World, key: int | None) -> Message:
    message = world.messages.get(key or 0)
    if message is None or message.deleted:
        raise Refusal(404, 10008, "Unknown Message")
    return message


def act_on(world: World, method: str, message: Message, upload: Upload, cause: Result | None) -> Json | None:
    """Answer GET, PATCH or DELETE for one message."""
    if method == "GET":
        return payloads.message(world, message)
    if message.author != BOT and method == "PATCH":
        raise Refusal(403, 50005, "Cannot edit a message authored by another user", violation=True)
    if message.author != BOT and not world.bot_may("manage_messages", message.channel):
        raise Refusal(403, 50013, "Missing Permissions")
    if method == "DELETE":
        record(world, replace(message, deleted=True), "MESSAGE_DELETE", cause)
        return None
    if message.channel.archived:
        raise Refusal(400, 50083, "Thread is archived")
    return payloads.message(world, write(world, message, upload, cause))


def write(world: World, old: Message, upload: Upload, cause: Result | None) -> Message:
    """Apply the body of a send or an edit. A field that is left out stays, except `allowed_mentions`."""
    body, exists = upload.body, old.id in world.messages
    require(not body.get("embeds") and not body.get("message_reference"), "the stand-in has no embeds or replies")
    new = replace(
        old,
        content=body.get("content", old.content) or "",
        components=body.get("components", old.components) or [],
        attachments=_attachments(old, upload),
        flags=old.flags & ~Flag.LOADING | (body.get("flags") or 0) & (Flag.COMPONENTS_V2 | Flag.SILENT),
        allowed_mentions=body.get("allowed_mentions"),
        edits=old.edits + exists,
    )
    check_message(new)
    if upload.files and new.channel.guild in world.limited_uploads:
        raise Refusal(403, 400001, "Access to file uploads has been limited for this guild")
    if upload.files and exists and world.refuse_picture_edits:
        raise Refusal(400, 50035, "Invalid Form Body: the referenced attachment was not found")
    if any(word in new.text for word in world.blocked_words):
        raise Refusal(400, 200000, "Message was blocked by automatic moderation")
    if not exists:
        if new.channel.locked:
            raise Refusal(403, 160005, "Thread is locked")
        world.reopen(new.channel)
    return record(world, new, "MESSAGE_UPDATE" if exists else "MESSAGE_CREATE", cause)


def record(world: World, message: Message, event: str | None, cause: Result | None) -> Message:
    """Store a change, and credit it to its interaction, else to the open actions in its channel.

    A change elsewhere, such as a DM, is credited only when all open actions share one channel.
    """
    world.store(message, event)
    credited = [cause] if cause else world.open_actions.get(message.channel.id, [])
    if not credited and len(world.open_actions) == 1:
        (credited,) = world.open_actions.values()
    for action in credited:
        action.messages = [*(other for other in action.messages if other.id != message.id), message]
        action.touch()
        if action.kind is Action.TYPED and action.ack is None:
            action.ack = action.active - action.sent
    return message


def _attachments(old: Message, upload: Upload) -> list[Attachment]:
    """An `attachments` list drops every file that it leaves out."""
    known = {str(attachment.id): attachment for attachment in old.attachments} | upload.files
    listed = upload.body.get("attachments")
    if listed is None:
        return list(known.values())
    kept = []
    for entry in listed:
        require(str(entry["id"]) in known, "unknown attachment id")
        attachment = known[str(entry["id"])]
        kept.append(replace(attachment, alt=entry.get("description", attachment.alt)))
    return kept

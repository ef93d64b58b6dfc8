"""The routes that an interaction's token opens: the first answer, then edits and follow-ups."""

import time
from dataclasses import replace

from tests.support.loopback import messages, payloads
from tests.support.loopback.limits import check_choices, check_modal, require
from tests.support.loopback.models import Message, Refusal, Result, Upload
from tests.support.loopback.protocol import TOKEN_SECONDS, Action, Answer, Flag, Json
from tests.support.loopback.world import World

_NEW_MESSAGE = (Answer.MESSAGE, Answer.THINKING)
_UPDATES = (Answer.DEFERRED_UPDATE, Answer.UPDATE)
_ALLOWED_ANSWERS = {
    Action.COMMAND: (*_NEW_MESSAGE, Answer.MODAL),
    Action.COMPONENT: (*_NEW_MESSAGE, *_UPDATES, Answer.MODAL),
    Action.AUTOCOMPLETE: (Answer.CHOICES,),
    Action.MODAL: (*_NEW_MESSAGE, *_UPDATES),
}
_FOLLOWUPS_WITHOUT_THE_BOT = 5


def acknowledge(world: World, token: str, upload: Upload) -> Json:
    action, kind = world.tokens.get(token), upload.body["type"]
    if action is None:
        raise Refusal(404, 10062, "Unknown interaction")
    if action.ack is not None:
        raise Refusal(400, 40060, "Interaction has already been acknowledged.", violation=not action.repeated)
    waited = time.monotonic() - action.sent
    if waited > world.ack_seconds:
        raise Refusal(404, 10062, "Unknown interaction", violation=True)
    allowed = kind in _ALLOWED_ANSWERS[action.kind] and (action.source or kind not in _UPDATES)
    require(allowed, f"response type {kind} to interaction type {action.kind}")

    message = _answer(world, action, kind, Upload(upload.body.get("data") or {}, upload.files))
    action.ack, action.ack_type = waited, kind
    action.touch()
    about = {"id": token[1:], "type": action.kind, "response_message_loading": kind == Answer.THINKING}
    resource: Json = {"type": kind}
    if message:
        action.original = message.id
        about |= {"response_message_id": str(message.id), "response_message_ephemeral": message.ephemeral}
        if kind != Answer.DEFERRED_UPDATE:
            resource["message"] = payloads.message(world, message)
    return {"interaction": about, "resource": resource}


def follow_up(world: World, token: str, upload: Upload) -> Json | None:
    action = _acknowledged(world, token)
    placeholder = world.messages.get(action.original or 0)
    if placeholder and placeholder.thinking:  # It is filled in, and keeps the visibility of the deferral.
        return messages.act_on(world, "PATCH", placeholder, upload, action)
    if action.channel.deleted:
        raise Refusal(404, 10003, "Unknown Channel")
    if world.lacks_bot(action.channel) and len(action.followups) >= _FOLLOWUPS_WITHOUT_THE_BOT:
        raise Refusal(400, 40094, "Too many follow-up messages", violation=True)
    message = messages.write(world, _blank(world, action, upload.body), upload, action)
    action.followups.append(message.id)
    return payloads.message(world, message)


def act_on_response(world: World, method: str, token: str, key: str, upload: Upload) -> Json | None:
    action = _acknowledged(world, token)
    target = action.original if key == "@original" else int(key)
    message = messages.find(world, target if target in (action.original, *action.followups) else None)
    return messages.act_on(world, method, message, upload, action)


def _answer(world: World, action: Result, kind: int, upload: Upload) -> Message | None:
    match kind:
        case Answer.MESSAGE:
            return messages.write(world, _blank(world, action, upload.body), upload, action)
        case Answer.THINKING:
            blank = _blank(world, action, upload.body)
            return messages.record(world, replace(blank, flags=blank.flags | Flag.LOADING), "MESSAGE_CREATE", action)
        case Answer.DEFERRED_UPDATE:
            return action.source
        case Answer.UPDATE:
            return messages.write(world, messages.find(world, action.source.id), upload, action)
        case Answer.CHOICES:
            check_choices(upload.body)
            action.choices = upload.body["choices"]
        case Answer.MODAL:
            check_modal(upload.body)
            action.modal = upload.body
    return None


def _acknowledged(world: World, token: str) -> Result:
    action = world.tokens.get(token)
    if action is None or world.age_of(int(token[1:])) > TOKEN_SECONDS:
        raise Refusal(401, 50027, "Invalid Webhook Token", violation=action is not None)
    if action.ack is None:
        raise Refusal(404, 10015, "Unknown Webhook", violation=True)
    return action


def _blank(world: World, action: Result, body: Json) -> Message:
    flags = Flag.EPHEMERAL if action.channel.guild in world.private_apps else (body.get("flags") or 0) & Flag.EPHEMERAL
    return Message(world.new_id(), action.channel, caller=action.user, flags=flags)

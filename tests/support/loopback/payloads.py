"""The stand-in's records as Discord's JSON."""

import json
import re
from datetime import UTC, datetime

from tests.support.loopback.models import BOT, Channel, Message, Result, Role, id_of
from tests.support.loopback.protocol import EPOCH_MS, FILE_LIMIT, PERMISSIONS, Json
from tests.support.loopback.state import State

USER_MENTION = re.compile(r"<@!?(\d+)>")

_TEXT_CHANNEL, _DM, _GROUP_DM, _THREAD, _PRIVATE_THREAD = 0, 1, 3, 11, 12
_OBFUSCATED = 1 << 17
_MESSAGE_CONTENT_LIMITED = 1 << 19
_LONG_AGO = "2015-01-01T00:00:00+00:00"


def application(state: State) -> Json:
    return {
        "id": str(id_of("user", BOT)),
        "name": BOT,
        "description": "",
        "icon": None,
        "verify_key": "",
        "bot_public": True,
        "bot_require_code_grant": False,
        "integration_types_config": {"0": {}, "1": {}} if state.user_install else {"0": {}},
        "owner": user(state, "owner"),
        "flags": _MESSAGE_CONTENT_LIMITED if state.message_content else 0,
    }


def user(state: State, name: str) -> Json:
    """Anyone whose name ends in "bot" is a bot."""
    key = id_of("user", name)
    state.users[key] = name
    return {
        "id": str(key),
        "username": name,
        "global_name": state.global_names.get(name),
        "discriminator": "0",
        "avatar": None,
        "bot": name.endswith(BOT),
    }


def member(state: State, guild_name: str, name: str) -> Json:
    invited_at = state.invited_at.get(guild_name) if name == BOT else None
    return {
        "user": user(state, name),
        "nick": state.members[guild_name, name].nick,
        "roles": [str(state.roles[guild_name][held].id) for held in state.privileges_of(name, guild_name)],
        "joined_at": datetime.fromtimestamp(invited_at, UTC).isoformat() if invited_at else _LONG_AGO,
        "flags": 0,
        "permissions": str(state.permissions_of(name, guild_name)),
    }


def role(source: Role) -> Json:
    return {
        "id": str(source.id),
        "name": source.name,
        "mentionable": source.mentionable,
        "permissions": str(source.permissions),
        "position": source.position,
    }


def channel(state: State, source: Channel) -> Json:
    key, bot = str(source.id), str(id_of("user", BOT))
    if source.group:
        return {"id": key, "type": _GROUP_DM, "name": source.name, "icon": None, "owner_id": user(state, "owner")["id"]}
    if source.guild is None:
        return {"id": key, "type": _DM, "recipients": [user(state, source.name)]}
    common = {"id": key, "name": source.name.split("/")[-1], "guild_id": str(id_of("guild", source.guild))}
    if source.parent is None:
        overwrite = {"id": bot, "type": 1, "allow": "0", "deny": str(source.denied)}
        overwrites = [overwrite]
        if source.opened_by is not None:
            overwrites.append(_view_overwrite(id_of("guild", source.guild), "deny"))
            overwrites += [_view_overwrite(state.roles[source.guild][name].id, "allow") for name in source.opened_by]
        return common | {"type": _TEXT_CHANNEL, "position": 0, "permission_overwrites": overwrites}
    return common | {
        "type": _PRIVATE_THREAD if source.private else _THREAD,
        "parent_id": str(source.parent.id),
        "owner_id": bot,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": source.archived,
            "locked": source.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": _LONG_AGO,
        },
    }


def gateway_channel(state: State, source: Channel) -> Json:
    """A channel as the gateway tells of it: obfuscated, if the bot may not view it. Interactions are not."""
    if source.guild is None or source.parent or state.bot_may("view_channel", source):
        return channel(state, source)
    closed = [_view_overwrite(id_of("guild", source.guild), "deny")]
    return channel(state, source) | {"name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": closed}


def _view_overwrite(role_id: int, effect: str) -> Json:
    return {"id": str(role_id), "type": 0, "allow": "0", "deny": "0", effect: str(PERMISSIONS["view_channel"])}


def guild(state: State, name: str) -> Json:
    places = [place for place in state.channels.values() if place.guild == name and not place.deleted]
    places = [place for place in places if state.bot_knows(place)]
    return {
        "id": str(id_of("guild", name)),
        "name": name,
        "preferred_locale": state.locales.get(name, "en-US"),
        "owner_id": str(id_of("user", "owner")),
        "system_channel_id": str(state.system_channels[name].id) if name in state.system_channels else None,
        "members": [member(state, name, BOT)],
        "member_count": 2,
        "roles": [role(each) for each in state.roles[name].values()],
        "channels": [gateway_channel(state, place) for place in places if not place.parent],
        "threads": [channel(state, place) for place in places if place.parent and not place.archived],
    }


def message(state: State, source: Message) -> Json:
    named = [state.users.get(int(key)) for key in USER_MENTION.findall(source.content)]
    data = _visible_parts(state, source) | {
        "id": str(source.id),
        "channel_id": str(source.channel.id),
        "type": 0,
        "author": user(state, source.author),
        "content": source.content,
        "flags": source.flags,
        "timestamp": _timestamp(source.id),
        "edited_timestamp": _timestamp(state.new_id()) if source.edits else None,
        "mentions": [user(state, name) for name in named if name],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }
    if guild_name := source.channel.guild:
        data |= {"guild_id": str(id_of("guild", guild_name)), "member": member(state, guild_name, source.author)}
    return data


def interaction(state: State, action: Result, data: Json) -> Json:
    """An interaction's token is "t" and its id."""
    key, place = state.new_id(), action.channel
    guild_id = str(id_of("guild", place.guild)) if place.guild else "0"
    installed_by = {"1": str(id_of("user", action.user))} if state.lacks_bot(place) else {"0": guild_id}
    event = {
        "id": str(key),
        "token": f"t{key}",
        "type": action.kind,
        "data": data,
        "version": 1,
        "locale": state.locales.get(action.user, "en-US"),
        "application_id": str(id_of("user", BOT)),
        "channel": channel(state, place),
        "channel_id": str(place.id),
        "context": place.context,
        "attachment_size_limit": FILE_LIMIT,
        "app_permissions": str(state.bot_permissions(place)),
        "entitlements": [],
        "authorizing_integration_owners": installed_by,
    }
    if place.guild:
        event["guild_id"] = guild_id
        event["guild_locale"] = state.locales.get(place.guild, "en-US")
        event["guild"] = {"id": guild_id, "locale": event["guild_locale"], "features": []}
        event["member"] = member(state, place.guild, action.user)
    else:
        event["user"] = user(state, action.user)
    if action.source:
        event["message"] = message(state, action.source)
    return event


def _visible_parts(state: State, source: Message) -> Json:
    """Returns the components and files. Discord lists only the files that no component shows."""
    parts = {"embeds": [], "components": source.components}
    text, listed = json.dumps(parts) if source.attachments else "", []
    for file in source.attachments:
        url = f"http://{state.host}/cdn/{source.id}/{file.filename}"
        reference = json.dumps(f"attachment://{file.filename}")
        if reference in text:
            text = text.replace(reference, f'{json.dumps(url)}, "attachment_id": "{file.id}"')
        else:
            about = {"id": str(file.id), "filename": file.filename, "size": file.size, "description": file.alt}
            listed.append(about | {"url": url, "proxy_url": url})
    if len(listed) < len(source.attachments):
        parts = json.loads(text)
    return parts | {"attachments": listed}


def _timestamp(snowflake: int) -> str:
    return datetime.fromtimestamp(((snowflake >> 22) + EPOCH_MS) / 1000, UTC).isoformat()

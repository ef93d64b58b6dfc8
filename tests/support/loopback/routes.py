"""Finds the answer to a REST call."""

from typing import Any

from tests.support.loopback import channel_routes, interaction_routes, payloads
from tests.support.loopback.limits import check_commands
from tests.support.loopback.models import BOT, Refusal, Upload, id_of
from tests.support.loopback.protocol import EVERYONE, PERMISSIONS, Json
from tests.support.loopback.world import World


def answer(world: World, method: str, path: list[str], upload: Upload) -> Any:
    match [method, *path]:
        case ["POST", "interactions", _, token, "callback"]:
            return interaction_routes.acknowledge(world, token, upload)
        case ["POST", "webhooks", _, token]:
            return interaction_routes.follow_up(world, token, upload)
        case ["GET" | "PATCH" | "DELETE", "webhooks", _, token, "messages", key]:
            return interaction_routes.act_on_response(world, method, token, key, upload)
        case [_, "channels", key, *rest]:
            return channel_routes.answer(world, method, int(key), rest, upload)
        case ["GET", "users", "@me"]:
            return payloads.user(world, BOT)
        case ["POST", "users", "@me", "channels"]:
            if not world.dms_left_to_open:
                raise Refusal(400, 40003, "You are opening direct messages too fast")
            world.dms_left_to_open -= 1
            return payloads.channel(world, world.channel(_user_name(world, upload.body["recipient_id"]), None))
        case ["GET", "guilds", guild_id, "members", key]:
            return _member(world, int(guild_id), _user_name(world, key))
        case ["PUT" | "DELETE", "guilds", guild_id, "members", key, "roles", role_id]:
            return _move_role(world, int(guild_id), _user_name(world, key), int(role_id), gains=method == "PUT")
        case ["POST", "guilds", guild_id, "roles"]:
            return _make_role(world, int(guild_id), upload.body)
        case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
            return payloads.application(world)
        case ["GET", "gateway", "bot"]:
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return {"url": world.gateway_url, "shards": world.shards, "session_start_limit": limit}
        case ["GET" | "PUT", "applications", _, *scope, "commands"]:
            guild_id = int(scope[1]) if scope else None
            if method == "PUT":
                check_commands(upload.body)
                _check_against_application(world, upload.body, world.commands.get(guild_id, []))
                world.commands[guild_id] = [_registered(command) for command in upload.body]
            return world.commands.get(guild_id, [])
    raise Refusal(404, 0, "the stand-in has no such route", violation=True)


def _check_against_application(world: World, wanted: list[Json], held: list[Json]) -> None:
    if any(command.get("type") == 4 for command in held) and not any(command.get("type") == 4 for command in wanted):
        raise Refusal(400, 50240, "A bulk update may not remove the Entry Point command", violation=True)
    if not world.user_install and any(1 in (command.get("integration_types") or ()) for command in wanted):
        raise Refusal(400, 50035, "Invalid Form Body: the application has no user installs", violation=True)


def _user_name(world: World, key: str | int) -> str:
    if int(key) not in world.users:
        raise Refusal(404, 10013, "Unknown User")
    return world.users[int(key)]


def _guild_name(world: World, guild_id: int) -> str:
    guild = next((name for name in world.roles if id_of("guild", name) == guild_id), None)
    if guild is None or guild in world.foreign:
        raise Refusal(404, 10004, "Unknown Guild")
    return guild


def _member(world: World, guild_id: int, user: str) -> Json:
    guild = _guild_name(world, guild_id)
    if world.members[guild, user].left:
        raise Refusal(404, 10007, "Unknown Member")
    return payloads.member(world, guild, user)


def _move_role(world: World, guild_id: int, user: str, role_id: int, *, gains: bool) -> None:
    _member(world, guild_id, user)
    guild = _guild_name(world, guild_id)
    _need_manage_roles(world, guild)
    role = next(role for role in world.roles[guild].values() if role.id == role_id)
    highest = max((world.roles[guild][held].position for held in world.privileges_of(BOT, guild)), default=0)
    if role.position >= highest:
        raise Refusal(403, 50013, "Missing Permissions", violation=True)
    roles = world.members[guild, user].roles
    (roles.add if gains else roles.discard)(role.name)


def _make_role(world: World, guild_id: int, body: Json) -> Json:
    """Discord allows two roles of one name. Here a name is a key, so a later one gets a number."""
    guild = _guild_name(world, guild_id)
    _need_manage_roles(world, guild)
    name = f"{body['name']} {len(world.roles[guild])}" if body["name"] in world.roles[guild] else body["name"]
    world.role(name, guild).permissions = int(body.get("permissions", EVERYONE))
    return payloads.role(world.role(name, guild))


def _need_manage_roles(world: World, guild: str) -> None:
    if not world.permissions_of(BOT, guild) & PERMISSIONS["manage_roles"]:
        raise Refusal(403, 50013, "Missing Permissions", violation=True)
    if guild in world.two_factor:
        raise Refusal(403, 60003, "Two factor is required for this operation")


def _registered(command: Json) -> Json:
    added = {"id": str(id_of("command", command["name"])), "application_id": str(id_of("user", BOT)), "version": "1"}
    return {"description": ""} | command | added

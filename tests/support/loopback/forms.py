"""Fills in commands, menus and dialogs as Discord's own client would, and refuses what it would not send."""

from collections.abc import Sequence
from typing import Any

from tests.support.loopback import payloads
from tests.support.loopback.models import Channel
from tests.support.loopback.protocol import Component, Context, Json, Option
from tests.support.loopback.world import World

_USER_INSTALL = 1
_VALUE_TYPES = {Option.STRING: str, Option.INTEGER: int, Option.BOOLEAN: bool, Option.NUMBER: (int, float)}
_SELECTED_KIND = {
    Component.USER_SELECT: Option.USER,
    Component.ROLE_SELECT: Option.ROLE,
    Component.CHANNEL_SELECT: Option.CHANNEL,
}


def possible(holds: object, why: str) -> None:
    if not holds:
        raise ValueError(why)


def pick(items: list[Json], wanted: object, *keys: str) -> Json:
    """The item that has the wanted value under the earliest of the keys."""
    for key in keys:
        for item in items:
            if item.get(key) == wanted:
                return item
    raise ValueError(f"{wanted!r} is not among {[[item.get(key) for key in keys] for item in items]}")


class Form:
    """The `data` of one interaction, by one user in one place."""

    def __init__(self, world: World, user: str, place: Channel) -> None:
        self._world = world
        self._user = user
        self._place = place
        self._resolved: Json = {}

    def command(self, name: str, values: Json, focus: str | None) -> Json:
        command = self._offered_command(name)
        options = command.get("options", [])
        for option in options:
            possible(focus or option["name"] in values or not option.get("required"), f"needs {option['name']}")
        filled = []
        for key, value in values.items():
            option = pick(options, key, "name")
            sent = value if key == focus else self._option_value(option, value)
            filled.append({"name": key, "type": option["type"], "value": sent, "focused": key == focus})
        return self._with_resolved({"id": command["id"], "name": name, "type": 1, "options": filled})

    def selection(self, menu: Json, values: Sequence[str]) -> Json:
        chosen = self._choose(menu, values)
        return self._with_resolved({"custom_id": menu["custom_id"], "component_type": menu["type"], "values": chosen})

    def dialog(self, modal: Json, values: Json) -> Json:
        unused, rows = dict(values), []
        for row in modal["components"]:
            if row["type"] == Component.TEXT:
                continue
            field = row.get("component") or row["components"][0]
            by_label = unused.pop(row.get("label") or field.get("label"), field.get("value") or "")
            answer = self._field(field, unused.pop(field["custom_id"], by_label))
            inside = {"component": answer} if row["type"] == Component.LABEL else {"components": [answer]}
            rows.append({"type": row["type"]} | inside)
        possible(not unused, f"no such fields: {list(unused)}")
        return self._with_resolved({"custom_id": modal["custom_id"], "components": rows})

    def _with_resolved(self, data: Json) -> Json:
        # An empty one would make discord.py blank a select's values.
        return data | {"resolved": self._resolved} if self._resolved else data

    def _offered_command(self, name: str) -> Json:
        world, guild = self._world, self._place.guild
        command = pick(world.commands.get(None, []), name, "name")
        possible(self._place.context in (command.get("contexts") or list(Context)), f"/{name} is not offered here")
        if world.lacks_bot(self._place):
            possible(_USER_INSTALL in (command.get("integration_types") or ()), f"/{name} is not user-installable")
        if guild and command.get("default_member_permissions") is not None:
            held = world.permissions_of(self._user, guild)
            needed = int(command["default_member_permissions"])
            is_admin = "administrator" in world.privileges_of(self._user, guild)
            possible(is_admin or (needed and held & needed == needed), f"/{name} is hidden from {self._user}")
        return command

    def _option_value(self, option: Json, value: Any) -> Any:
        kind, name = option["type"], option["name"]
        if option.get("choices"):
            return pick(option["choices"], value, "name", "value")["value"]
        if kind in _SELECTED_KIND.values():
            return self._resolve(kind, value, option)
        possible(isinstance(value, _VALUE_TYPES.get(kind, ())), f"{name} has the wrong type")
        size, measure = (len(value), "length") if kind == Option.STRING else (value, "value")
        least, most = option.get(f"min_{measure}", size), option.get(f"max_{measure}", size)
        possible(least <= size <= most, f"{name} is out of range")
        return value

    def _field(self, field: Json, value: str) -> Json:
        name = field["custom_id"]
        possible(field["type"] == Component.TEXT_INPUT, "the stand-in fills in only text")
        possible(value or not field.get("required", True), f"{name} is required")
        fits = (field.get("min_length") or 0) <= len(value) <= (field.get("max_length") or 4000)
        possible(fits or not value, f"{name} is too short or too long")
        return {"type": field["type"], "custom_id": name, "value": value}

    def _choose(self, menu: Json, values: Sequence[str]) -> list[str]:
        possible(menu.get("min_values", 1) <= len(values) <= menu.get("max_values", 25), "wrong number of values")
        if menu["type"] in _SELECTED_KIND:
            return [self._resolve(_SELECTED_KIND[menu["type"]], value, menu) for value in values]
        return [pick(menu["options"], value, "value", "label")["value"] for value in values]

    def _resolve(self, kind: int, name: str, asker: Json) -> str:
        """The id of the named channel, role or user, whose details go along with the interaction."""
        world, guild = self._world, self._place.guild
        if kind == Option.CHANNEL:
            possible(guild, "channels can be chosen only in a server")
            group, found = "channels", payloads.channel(world, world.channel(name, guild))
            found["permissions"] = str(world.permissions_of(self._user, guild))
            possible(found["type"] in (asker.get("channel_types") or [found["type"]]), f"{name} is not offered")
        elif kind == Option.ROLE:
            possible(guild, "roles can be chosen only in a server")
            group, found = "roles", payloads.role(world.role(name, guild))
        else:
            group, found = "users", payloads.user(world, name)
            if guild and not world.members[guild, name].left:
                self._resolved.setdefault("members", {})[found["id"]] = payloads.member(world, guild, name)
        self._resolved.setdefault(group, {})[found["id"]] = found
        return found["id"]

"""Discord's limits on what a bot sends. Breaking one is a violation."""

import re

from tests.support.loopback.models import Message, Refusal
from tests.support.loopback.protocol import FILE_LIMIT, SELECTS, Component, Flag, Json, components_in, objects_in

_LINK_BUTTON = 5
_PREMIUM_BUTTON = 6
_COMMAND_NAME = re.compile(r"[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}")


def require(holds: object, why: str) -> None:
    if not holds:
        raise Refusal(400, 50035, f"Invalid Form Body: {why}", violation=True)


def check_sizes(what: str, owner: Json, least: int = 0, **limits: int) -> None:
    for key, most in limits.items():
        size = len(owner.get(key) or "")
        if not least <= size <= most:
            require(False, f"{what} {key} has length {size}, allowed {least}-{most}")


def check_message(message: Message) -> None:
    if not (message.content.strip() or message.components or message.attachments):
        raise Refusal(400, 50006, "Cannot send an empty message", violation=True)
    check_sizes("message", vars(message), content=2000, attachments=10)
    components = components_in(message.components)
    if message.flags & Flag.COMPONENTS_V2:
        require(not message.content, "a Components V2 message has content")
        require(len(components) <= 40, f"{len(components)} components, allowed 40")
        require(sum(len(node.get("content", "")) for node in components) <= 4000, "Components V2 text exceeds 4000")
    else:
        rows = message.components
        require(len(rows) <= 5 and all(row["type"] == Component.ROW for row in rows), "allowed: up to 5 action rows")
    _check_components(components)
    _check_files(message)
    _check_allowed_mentions(message.allowed_mentions or {})


def check_modal(modal: Json) -> None:
    check_sizes("modal", modal, 1, title=45, custom_id=100, components=5)
    _check_components(components_in(modal["components"]))


def check_choices(owner: Json) -> None:
    check_sizes("option", owner, choices=25)
    for choice in owner.get("choices", []):
        check_sizes("choice", {key: str(value) for key, value in choice.items()}, 1, name=100, value=100)


def check_commands(commands: list[Json]) -> None:
    slash = [command for command in commands if command.get("type", 1) == 1]
    require(len({command["name"] for command in slash}) == len(slash) <= 100, "over 100 commands, or a repeated name")
    for command in slash:
        texts = [str(node.get(key, "")) for node in objects_in(command) for key in ("name", "description", "value")]
        require(sum(map(len, texts)) <= 8000, f"{command['name']} exceeds 8000 characters")
        _check_command_or_option(command)


def _check_command_or_option(command: Json) -> None:
    name, options = command["name"], command.get("options", [])
    require(_COMMAND_NAME.fullmatch(name) and name == name.lower(), f"bad name {name!r}")
    check_sizes(name, command, 1, description=100)
    check_sizes(name, command, options=25)
    for node in objects_in(command):
        texts = [*node.get("description_localizations", {}).values(), *node.get("name_localizations", {}).values()]
        require(all(1 <= len(text) <= 100 for text in texts), f"{name}: a translation is empty or over 100 characters")
    check_choices(command)
    require(len({option["name"] for option in options}) == len(options), f"{name} repeats an option")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{name}: required options go first")
    for option in options:
        _check_command_or_option(option)


def _check_components(components: list[Json]) -> None:
    ids = [component["custom_id"] for component in components if "custom_id" in component]
    require(len(ids) == len(set(ids)), "duplicate custom_id")
    for component in components:
        _check_component(component)


def _check_component(component: Json) -> None:
    match component["type"]:
        case Component.ROW:
            kinds = [child["type"] for child in component["components"]]
            only_buttons = set(kinds) == {Component.BUTTON}
            require(len(kinds) == 1 or (only_buttons and len(kinds) <= 5), "a row is 1-5 buttons or 1 select")
        case Component.BUTTON:
            check_sizes("button", component, label=80, url=512)
            if component["style"] < _LINK_BUTTON:
                check_sizes("button", component, 1, custom_id=100)
            has_face = component.get("label") or component.get("emoji")
            require(has_face or component["style"] == _PREMIUM_BUTTON, "button without label or emoji")
        case kind if kind in SELECTS:
            _check_select(component)
        case Component.TEXT_INPUT:
            check_sizes("modal field", component, 1, custom_id=100)
            check_sizes("modal field", component, label=45, placeholder=100, value=4000)
        case Component.LABEL:
            check_sizes("modal field", component, label=45, description=100)
        case Component.SECTION:
            check_sizes("section", component, 1, components=3)
        case Component.TEXT:
            check_sizes("text", component, 1, content=4000)
        case Component.GALLERY:
            check_sizes("gallery", component, 1, items=10)
    for media in (component, *component.get("items", ())):
        check_sizes("media", media, description=1024)


def _check_select(menu: Json) -> None:
    check_sizes("select", menu, 1, custom_id=100)
    check_sizes("select", menu, placeholder=150)
    if menu["type"] != Component.STRING_SELECT:
        return
    check_sizes("select", menu, 1, options=25)
    options = menu["options"]
    require(len({option["value"] for option in options}) == len(options), "select repeats a value")
    require(menu.get("max_values", 1) <= len(options), "select has fewer options than max_values")
    defaults = sum(bool(option.get("default")) for option in options)
    require(defaults <= menu.get("max_values", 1), "select has more defaults than max_values")
    for option in options:
        check_sizes("select option", option, 1, label=100, value=100)
        check_sizes("select option", option, description=100)


def _check_files(message: Message) -> None:
    for attachment in message.attachments:
        check_sizes("attachment", vars(attachment), alt=1024)
        if attachment.size > FILE_LIMIT:
            raise Refusal(413, 40005, "Request entity too large", violation=True)
    attached = {f"attachment://{attachment.filename}" for attachment in message.attachments}
    for node in objects_in(message.components):
        url = node.get("url") or ""
        require(url in attached or not url.startswith("attachment://"), f"{url} is not attached")


def _check_allowed_mentions(allowed: Json) -> None:
    check_sizes("allowed_mentions", allowed, users=100, roles=100)
    for kind in allowed.get("parse", ()):
        require(not allowed.get(kind), f"allowed_mentions both parses and lists {kind}")

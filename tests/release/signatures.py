"""Describes the public modules as data, and says where today's code no longer fits such a description."""

import ast
import dataclasses
import inspect
import pkgutil
from enum import Enum
from importlib import import_module

_PACKAGES = ("bot.game", "renderers")
_MODULES = ("bot.solver.solve", "bot.solver.hints", "bot.solver.par", "bot.cli")
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def describe_public_modules():
    names = [*_PACKAGES, *_MODULES]
    for package in _PACKAGES:
        names += [found.name for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")]
    modules = map(import_module, sorted(names))
    return {
        module.__name__: {name: describe(getattr(module, name)) for name in _defined_in(module)} for module in modules
    }


def describe(value):
    """A function's parameters, an enum's values, or a class's members. Other values only have to exist."""
    if inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value):
        return {"parameters": _parameters(value)}
    if not inspect.isclass(value) or not value.__module__.startswith(("bot.", "renderers")):
        return {}
    if issubclass(value, Enum):
        return {"values": {member.name: member.value for member in value}}
    ours = [base for base in value.__mro__ if base.__module__.startswith(("bot.", "renderers"))]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    members = {name: _describe_member(value, name) for name in sorted(names) if not name.startswith("_")}
    described = {"members": members, "bases": [base.__name__ for base in value.__mro__[1:-1]]}
    if dataclasses.is_dataclass(value) or any({"__init__", "__new__"} & set(vars(base)) for base in ours):
        described["parameters"] = _parameters(value)
    return described


def breaks(path, released, today):
    """Yields a sentence for each way in which a program written for `released` could fail on `today`."""
    if "parameters" in released:
        yield from _parameter_breaks(path, released["parameters"], today.get("parameters", []))
    for name, value in released.get("values", {}).items():
        if today.get("values", {}).get(name) != value:
            yield f"{path}.{name} is no longer {value!r}"
    for base in released.get("bases", []):
        if base not in today.get("bases", []):
            yield f"{path} is no longer a {base}"
    for name, member in released.get("members", {}).items():
        if name in today.get("members", {}):
            yield from breaks(f"{path}.{name}", member, today["members"][name])
        else:
            yield f"{path}.{name} has gone"


def _defined_in(module):
    names = []
    for node in ast.parse(inspect.getsource(module) if inspect.getsourcefile(module) else "").body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def _describe_member(owner, name):
    member = getattr(owner, name, None)
    return {} if inspect.isclass(member) else describe(member)


def _parameters(function):
    """Each as "name KIND required" or "name KIND optional"."""
    described = []
    for each in inspect.signature(function).parameters.values():
        is_required = each.default is each.empty and not each.kind.name.startswith("VAR_")
        described.append(f"{each.name} {each.kind.name} {'required' if is_required else 'optional'}")
    return described


def _parameter_breaks(path, released, today):
    unmatched = {name: (place, kind, need) for place, (name, kind, need) in enumerate(map(str.split, today))}
    for place, (name, kind, need) in enumerate(map(str.split, released)):
        if name not in unmatched:
            yield f"{path} no longer takes {name}"
            continue
        new_place, new_kind, new_need = unmatched.pop(name)
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD") or (kind in _POSITIONAL and new_place != place):
            yield f"{path} takes {name} in another place"
        if (need, new_need) == ("optional", "required"):
            yield f"{path} now requires {name}"
    for name, (_, _, need) in unmatched.items():
        if need == "required":
            yield f"{path} now requires {name}"

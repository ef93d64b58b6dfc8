"""The save format: games, pars and goals as JSON text, and a par's key. What a release wrote must stay readable."""

import json
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

from bot.game.actions import Cell, Match, Play
from bot.game.advice import Advice, Par, Plan, Trap, Verdict
from bot.game.board import Board, digits_from_text, digits_to_text
from bot.game.history import Credit, Game, Origin, Step
from bot.game.notation import read_play, read_plays
from bot.game.registry import game_of, read_variant, rules_for
from bot.game.rules import ClearedSheet, Effect, Level, Position, Setup, Shape, Status
from bot.game.stars import Best, Goals, Marks

FORMAT = 1

Json = dict[str, Any]
T = TypeVar("T")

# The first release's keys name no variant, and its pars must still be found. Among these four, the level and the
# seed of a Random game tell different rules apart, and Classic and Modern play alike.
_UNNAMED = ("match", "classic", "modern", "random")


class NewerFormat(ValueError):
    """Saved by a later release."""


def dump_game(game: Game) -> str:
    return _dump(
        {
            "setup": _fields(game.setup) | {"digits": digits_to_text(game.setup.digits)},
            "position": _dump_position(game.position),
            "anchor": _dump_position(game.anchor),
            "steps": game.steps,
            "last": game.last and _fields(game.last),
            "turn": game.turn,
            "sheet": game.sheet,
            "matches": game.matches,
            "hints": game.hints,
            "reviewed": game.reviewed,
            "advice": game.advice and _fields(game.advice) | {"play": game.advice.play and str(game.advice.play)},
            "plan": game.plan and {"start": _dump_position(game.plan.start), "line": _dump_line(game.plan.line)},
            "credits": game.credits,
        }
        | ({"origin": _dump_origin(game.origin)} if game.origin else {})
        | ({"missed": game.missed.cells} if game.missed else {})
    )


def load_game(text: str) -> Game:
    data = _load(text)
    plan = data["plan"]
    return Game(
        setup=_load_setup(data["setup"]),
        position=_load_position(data["position"]),
        anchor=_load_position(data["anchor"]),
        steps=tuple(map(Step._make, data["steps"])),
        last=data["last"] and _load_effect(data["last"]),
        turn=data["turn"],
        sheet=data["sheet"],
        matches=data["matches"],
        hints=data["hints"],
        reviewed=data["reviewed"],
        advice=data["advice"] and _load_advice(data["advice"]),
        plan=plan and Plan(_load_position(plan["start"]), read_plays(plan["line"])),
        credits={int(player): Credit(*credit) for player, credit in data["credits"].items()},
        origin=_load_origin(data["origin"]) if "origin" in data else None,
        missed=Match(tuple(map(Cell._make, data["missed"]))) if "missed" in data else None,
    )


def dump_par(par: Par) -> str:
    return _dump(_fields(par) | {"line": _dump_line(par.line)})


def load_par(text: str) -> Par:
    data = _load(text)
    # Named one by one, since released pars also hold a rating.
    return Par(read_plays(data["line"]), data["adds"], data["moves"], data["score"], data["proved"])


def dump_goals(goals: Goals) -> str:
    marks, best = goals
    return _dump(marks._asdict() | best._asdict() | {"line": _dump_line(best.line)})


def load_goals(text: str) -> Goals:
    data = _load(text)
    return Goals(Marks(data["two"], data["three"]), Best(data["number"], read_plays(data["line"]), data["proved"]))


def _dump(data: Json) -> str:
    return msgspec.json.encode({"format": FORMAT, **data}).decode()  # every move saves, and `json` is slower


def _load(text: str) -> Json:
    data: Json = json.loads(text)
    if (found := data.pop("format")) > FORMAT:
        raise NewerFormat(f"saved in format {found}, and this release reads up to {FORMAT}")
    return data


def _fields(value: Setup | Position | Effect | Advice | Par) -> Json:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _dump_line(line: tuple[Play, ...]) -> str:
    return ";".join(map(str, line))


def _dump_position(position: Position) -> Json:
    board = position.board
    return _fields(position) | {"board": [digits_to_text(board.digits), board.numbers, board.next_number]}


def _load_position(data: Json) -> Position:
    digits, numbers, next_number = data["board"]
    board = Board(digits_from_text(digits), tuple(numbers), next_number)
    return _build(Position, data, board=board, ending=data["ending"] and Status(data["ending"]))


def _dump_origin(origin: Origin) -> Json:
    return {"position": _dump_position(origin.position), "plays": origin.plays, "aim": origin.aim}


def _load_origin(data: Json) -> Origin:
    return Origin(_load_position(data["position"]), data["plays"], data.get("aim", ""))


def _load_setup(data: Json) -> Setup:
    level = data["level"] and Level(data["level"])
    return _build(
        Setup, data, variant=read_variant(data["variant"]), level=level, digits=digits_from_text(data["digits"])
    )


def _load_effect(data: Json) -> Effect:
    return _build(
        Effect,
        data,
        cells=tuple(map(Cell._make, data["cells"])),
        digits=tuple(data["digits"]),
        shape=Shape(data["shape"]),
        rows_gone=tuple(data["rows_gone"]),
        cleared=data["cleared"] and ClearedSheet(*data["cleared"]),
    )


def _load_advice(data: Json) -> Advice:
    trap = data.get("trap") and Trap._make(tuple(map(Cell._make, cells)) for cells in data["trap"])
    play = data["play"] and read_play(data["play"])
    return _build(Advice, data, verdict=Verdict(data["verdict"]), play=play, trap=trap)


def _build(kind: type[T], data: Json, **decoded: object) -> T:
    return kind(**data | decoded)


def sheet_key(setup: Setup, stage: int) -> str:
    """Returns a key that two sheets share only if every line of play goes the same way on both."""
    start = rules_for(setup).sheet(stage)
    level = setup.level.value if setup.level else None
    later_digits = setup.seed if game_of(setup.variant).has_random_adds(setup.variant) else None
    facts: tuple[object, ...] = (level, start.board.rows(), start.board.next_number, start.adds_left, later_digits)
    if setup.variant not in _UNNAMED:
        facts = (setup.variant, *facts)
    return sha256(repr(facts).encode()).hexdigest()[:32]

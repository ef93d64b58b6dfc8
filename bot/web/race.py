"""Lays out a race's field and its clock."""

from bot.app.panel import Field, Lane
from bot.web import protocol
from translation import _, ngettext


def race_of(field: Field) -> protocol.Race:
    def from_now(moment: float) -> float:
        return round(moment - field.now, 2)

    return protocol.Race(
        starts_in=None if field.starts_at is None else from_now(field.starts_at),
        ends_in=None if field.ends_at is None else from_now(field.ends_at),
        over=field.is_over,
        lanes=[_lane(lane) for lane in field.lanes],
        you=field.you,
        ghost=[from_now(moment) for moment in field.ghost],
    )


def _lane(lane: Lane) -> protocol.Lane:
    wins = ngettext("{count} win", "{count} wins", lane.wins) if lane.wins else ""
    note = " · ".join(filter(None, (_("New best") if lane.is_best else "", wins)))
    return protocol.Lane(str(lane.name), lane.solved, lane.place if lane.solved else None, note)

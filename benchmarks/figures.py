"""One line of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    work: str
    measured: str
    target: str = ""
    met: bool | None = None  # None where there is no target

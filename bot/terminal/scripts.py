"""Finds the moves in a line of a script: a file with comments, or what `solve` printed."""

from bot.terminal.solution_text import is_remark, without_working


def without_comment(line: str) -> str:
    return line.partition("#")[0]


def moves_in(line: str) -> str | None:
    """Returns the part of the line that is to be played, or None if all of it is a remark."""
    text = without_comment(line)
    if ("#" in line and not text.strip()) or is_remark(text):
        return None
    return without_working(text)

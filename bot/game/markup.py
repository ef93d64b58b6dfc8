"""Takes chat markup off a message, and leaves the text that its readers see."""

import re

# The word after a code fence names a language and is not shown, unless it is one that a player means to play.
_CODE_LANGUAGE = re.compile(r"```(?!(?:add|undo|hint|board|restart)\b)[a-z][a-z+#-]*(?=\r?\n)", re.IGNORECASE)
# Quotes, headings, subtext and list marks, which may be nested.
_LINE_MARKS = re.compile(r"^[ \t]*(?:(?:>>>|>|#{1,3}|-#|[-*•]|[0-9]{1,4}[.)])[ \t]+)+", re.MULTILINE)
# Spoiler, strike, bold, underline and both italics. Only a pair counts: "*add" is how people correct a typing slip.
_PAIRS = [re.compile(f"{mark}(.+?){mark}", re.DOTALL) for mark in map(re.escape, ("||", "~~", "**", "__", "*", "_"))]


def without_styles(text: str) -> str:
    """Returns the text with a space for each mark that styles a span of it. Back-ticks stay."""
    text = _CODE_LANGUAGE.sub("```", text)
    for pair in _PAIRS:
        text = pair.sub(r" \1 ", text)
    return text


def without_markup(text: str) -> str:
    """Returns the text without its styles, and without the marks that open its lines."""
    return without_styles(_LINE_MARKS.sub("", text))

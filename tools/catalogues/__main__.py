"""The command line: `python -m tools.catalogues --help`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.pofile import PoFileError

from tools.catalogues import files, worksheet
from tools.catalogues.checks import problems_in
from tools.catalogues.extraction import NotLiteral, template
from translation import catalogues


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    named = [catalogues.FOLDER / f"{options.language}.po"] if options.language else []
    try:
        for path in named:
            if options.command != "update" and not path.exists():
                parser.error(f"There is no {path.name}. Start it with `update {path.stem}`.")
        failures = [_run(options, path) for path in named or sorted(catalogues.FOLDER.glob("*.po"))]
    except (PoFileError, NotLiteral, OSError, UnicodeDecodeError) as error:
        parser.error(str(error))
    return int(any(failures))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in (
        ("update", "bring the catalogues into step with the source, or start one"),
        ("check", "list all that is wrong with the catalogues"),
    ):
        commands.add_parser(name, help=summary).add_argument("language", nargs="?", type=_language)
    for name, summary in (
        ("missing", "print the messages that lack a translation, as numbered lines"),
        ("show", "print every message and its translation, as numbered lines"),
        ("put", "take translations from a UTF-8 file, each line a number and its text"),
    ):
        commands.add_parser(name, help=summary).add_argument("language", type=_language)
    commands.choices["put"].add_argument("file", type=Path)
    return parser


def _language(code: str) -> str:
    try:
        return str(Locale.parse(code.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError(f"{code!r} is not a language's code, such as de or pt_BR") from None


def _run(options: argparse.Namespace, path: Path) -> bool:
    """Does the command for one catalogue. Returns whether it found anything wrong."""
    if options.command == "update":
        files.update(path, template())
    catalog, problems = files.read(path), []
    if options.command in ("missing", "show"):
        for line in worksheet.numbered_lines(catalog, only_missing=options.command == "missing"):
            print(line)
    elif options.command == "check":
        problems = problems_in(catalog, template())
    elif options.command == "put":
        taken, problems = worksheet.take_back(catalog, options.file.read_text(encoding="utf-8-sig"))
        files.write(path, catalog)
        print(f"Took {taken}, and refused {len(problems)}.")
    for problem in problems:
        print(f"{path.name}: {problem}")
    messages = files.messages_of(catalog)
    print(f"{path.name}: {sum(map(files.is_missing, messages))} of {len(messages)} missing", file=sys.stderr)
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())

"""The available languages, and their catalogues. A language is available if `locales/` has its `.po` file."""

import gettext
import io
import locale
import os
import re
import sys
from functools import cache, lru_cache
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locales")


def languages() -> tuple[str, ...]:
    """Returns the codes of the available languages, such as "pt_BR". English comes first."""
    return _languages_in(FOLDER)


@cache
def _languages_in(folder: Path) -> tuple[str, ...]:
    return (ENGLISH, *sorted(file.stem for file in folder.glob("*.po")))


def language_for(*tags: str | None) -> str:
    """Returns the language for the first tag that has one, or else English.

    A tag may be Discord's ("es-419"), a browser's ("pt-br") or the system's ("de_AT.UTF-8").
    """
    for tag in filter(None, tags):
        if language := _closest(tag, languages()):
            return language
    return ENGLISH


@lru_cache(maxsize=128)
def _closest(tag: str, available: tuple[str, ...]) -> str | None:
    """Returns the tag's own language, or else that of another region."""
    if tag in available:
        return tag
    base, _, region = re.split("[.@]", tag.strip().replace("-", "_"))[0].lower().partition("_")
    for exact in (f"{base}_{region.upper()}", base):
        if exact in available:
            return exact
    return next((language for language in available if language.startswith(f"{base}_")), None)


def system_language() -> str:
    """Returns the language of this computer's user, by the variables that gettext reads, or by Windows's setting."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(variable):
            return language_for(*tags.split(":"))
    if sys.platform == "win32":
        import ctypes

        return language_for(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    return ENGLISH


def catalogue(language: str) -> gettext.NullTranslations:
    return _compiled(FOLDER, language)


@cache
def _compiled(folder: Path, language: str) -> gettext.NullTranslations:
    """Compiles a language's catalogue in memory, so that no compiled file has to be built or shipped."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    # Imported late: the solver's processes and an English terminal never need them.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (folder / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)

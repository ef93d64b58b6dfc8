"""The slash commands' descriptions and choices in each language. Their names are the same everywhere."""

from collections.abc import Callable

from discord import Locale
from discord.app_commands import Choice, TranslationContextLocation, TranslationContextTypes, Translator, locale_str

from translation import ENGLISH, Sentence, language_for, speaking

_DESCRIPTIONS = (TranslationContextLocation.command_description, TranslationContextLocation.parameter_description)


class CommandTranslator(Translator):
    async def translate(self, string: locale_str, locale: Locale, context: TranslationContextTypes) -> str | None:
        language = language_for(locale.value)
        # A choice that is named by its value is typed, as in `scope:channel`.
        is_label = isinstance(context.data, Choice) and str(context.data.value) != string.message
        if language == ENGLISH or not (is_label or context.location in _DESCRIPTIONS):
            return None
        with speaking(language):
            return str(string.extras["name"]() if "name" in string.extras else Sentence(string.message))


def choice(name: Callable[[], object], value: str) -> Choice[str]:
    """Makes a command's choice whose name is translated for each language."""
    with speaking(ENGLISH):
        return Choice(name=locale_str(str(name()), name=name), value=value)

import pytest
from babel.messages.catalog import Catalog

from tests.support.languages import CYRILLIC, GREEK, TRANSLATIONS, catalogues_in, made_up_catalogue
from tools.catalogues import __main__ as command
from tools.catalogues import files
from tools.catalogues.checks import problems_in
from tools.catalogues.extraction import NotLiteral, extract, limit_of, template
from translation import _, catalogues, ngettext, speaking

SOURCE = """
_("Row {row} is gone.", row=2)
ngettext("One digit", "{count} digits", added)
# Translators: a verb.
said = f"**{pgettext('a button', 'Play')}**"
later("**Stuck?** Use `/hint`, or /undo.")
ui.Modal(title=_("Type moves"))

@app_commands.command(description="Start a game")
@app_commands.describe(seed="100% the same digits")
def newgame(): ...

later_in("typed words", "hint")
"""
RUSSIAN = {
    1: "Ряд {row} исчез.",
    2: "{count} цифра || {count} цифры || {count} цифр",
    3: "Ход",
    4: "**Тупик?** Есть `/hint` и /undo.",
    5: "Ввод ходов",
    6: "Начать игру",
    7: "Те же цифры на 100%",
    8: "подсказка, намёк",
}


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_real_catalogue_is_whole_and_sound(language):
    assert problems_in(files.read(catalogues.FOLDER / f"{language}.po"), template()) == []


@pytest.mark.parametrize("language", [GREEK, CYRILLIC])
def test_every_message_can_be_translated_soundly(language):
    assert problems_in(made_up_catalogue(language), template()) == []


@pytest.fixture
def source(tmp_path):
    def extracted(text=SOURCE):
        (tmp_path / "game.py").write_text(text)
        return extract([tmp_path / "game.py"], tmp_path)

    return extracted


@pytest.fixture
def run(tmp_path, source, monkeypatch, capsys):
    """Runs the command on a small source, with a new Russian catalogue. Gives its status and output."""

    def run(*arguments):
        status = command.main(arguments)
        return status, capsys.readouterr().out

    monkeypatch.setattr(command, "template", source)
    with catalogues_in(tmp_path):
        run("update", "ru")
        yield run


@pytest.fixture
def put(run, tmp_path):
    def put(lines):
        text = "\r\n".join(f"{number} {line}" for number, line in lines.items())
        (tmp_path / "done.txt").write_text(text, encoding="utf-8-sig")
        return run("put", "ru", str(tmp_path / "done.txt"))

    return put


def test_a_language_is_added_by_number_and_then_spoken(run, put):
    assert run("missing", "ru")[1].splitlines()[:4] == [
        "# game.py",
        "1 Row {row} is gone.",
        "2 One digit || {count} digits",
        "3 Play  ⟨a button | a verb.⟩",
    ]
    assert run("check")[0] == 1
    assert put(RUSSIAN)[0] == 0
    assert run("missing", "ru") == run("check") == (0, "")
    with speaking("ru"):
        assert _("Row {row} is gone.", row=2) == "Ряд 2 исчез."
        counted = [ngettext("One digit", "{count} digits", count) for count in (21, 3, 11)]
    assert counted == ["21 цифра", "3 цифры", "11 цифр"]


def test_a_form_for_millions_may_be_left_out(run, tmp_path):
    run("update", "fr")
    (tmp_path / "done.txt").write_text("2 {count} chiffre || {count} chiffres")
    assert run("put", "fr", str(tmp_path / "done.txt"))[0] == 0
    with speaking("fr"):
        counted = [ngettext("One digit", "{count} digits", count) for count in (0, 2, 10**6)]
    assert counted == ["0 chiffre", "2 chiffres", "1000000 chiffres"]


def test_a_file_does_not_change_when_its_source_only_moves(run, put, tmp_path, source):
    put(RUSSIAN)
    before = (tmp_path / "ru.po").read_text(encoding="utf-8")
    files.update(tmp_path / "ru.po", source("\n\n" + SOURCE))
    assert (tmp_path / "ru.po").read_text(encoding="utf-8") == before
    assert "Date" not in before and "python-format" not in before


@pytest.mark.parametrize(
    ("number", "translation", "problem"),
    [
        (1, "Ряд {ряд} исчез.", "placeholders"),
        (1, "Ряд {row!r} исчез.", "placeholders"),
        (1, "Ряд {row исчез.", "brace"),
        (2, "{count} цифра || {count} цифры", "needs 3 forms"),
        (2, "Одна цифра || {count} цифры || {count} цифр", "placeholders"),  # the first form serves 21 too
        (4, "Тупик? Есть `/hint` и /undo.", "must keep"),
        (4, "**Тупик?** Есть `/подсказка` и /undo.", "must keep"),
        (4, "**Тупик?** Есть `/hint` и отмена.", "must keep"),
        (5, "я" * 46, "Discord takes 45"),
        (6, "я" * 101, "Discord takes 100"),
        (8, "да", "one word"),
        (8, "restart", "already means"),
        (9, "Лишняя", "needs a message's number"),
    ],
)
def test_a_bad_translation_is_refused_and_the_others_are_kept(run, put, number, translation, problem):
    status, said = put(RUSSIAN | {number: translation})
    assert status == 1 and problem in said
    assert len(run("missing", "ru")[1].splitlines()) == (2 if number in RUSSIAN else 0)


def test_the_check_finds_missing_stale_fuzzy_and_edited_messages(run, put, tmp_path, source):
    put(RUSSIAN)
    catalog = files.read(tmp_path / "ru.po")
    catalog["Type moves"].flags.add("fuzzy")
    catalog["Row {row} is gone."].string = "Ряд исчез."
    changed = source(SOURCE.replace("Start a game", "Begin a game").replace("{count} digits", "{count} figures"))
    assert problems_in(catalog, changed) == [
        "'Row {row} is gone.': needs the placeholders ['{row}'], and has []",
        "'One digit': missing",
        "'Type moves': fuzzy",
        "'Begin a game': missing",
        "'Start a game': stale",
    ]


def test_a_header_with_the_wrong_number_of_forms_is_found():
    catalog = Catalog(locale="ru")
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    assert "2 plural forms" in problems_in(catalog, Catalog())[0]


def test_limits_come_from_where_a_message_stands(source):
    limits = {message.id: limit_of(message) for message in files.messages_of(source())}
    assert (limits["Type moves"], limits["100% the same digits"], limits["Play"]) == (45, 100, None)


@pytest.mark.parametrize(
    ("note", "noted"),
    [("a table.", ["Won", "Lost it"]), ('"Won" counts days.', ["Won"]), ('"it" is a duel.', ["Won", "Lost it"])],
)
def test_a_note_is_for_its_whole_line_unless_it_opens_with_one_message(source, note, noted):
    messages = files.messages_of(source(f'# Translators: {note}\n_("Won"), _("Lost it")'))
    assert [message.id for message in messages if message.auto_comments == [note]] == noted


def test_a_sentence_that_is_put_together_is_refused(source):
    with pytest.raises(NotLiteral, match="line 1"):
        source('_(f"Row {row}")')

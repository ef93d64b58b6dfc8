"""Lays out any panel as blocks, and turns each offer into the request that its button sends."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.app.intents import Choose, Intent, Lessons, NamedIntent, OpenGame, Quit
from bot.app.panel import Board, Calendar, Emphasis, Note, NoteKind, Offer, Panel, Picture, Question, Replay
from bot.records import Preferences
from bot.web import protocol
from bot.web.protocol import Block, Button, ButtonsBlock, Dialog, HeadingBlock, SelectBlock, TextBlock
from bot.web.replay import replay_blocks
from bot.web.views import view_blocks
from renderers.month import DayState, MonthDay
from renderers.view import Theme
from translation import _, languages, later, own_name, weekday_names

_THEME_NAMES = {Theme.DARK: later("Dark"), Theme.LIGHT: later("Light"), Theme.CONTRAST: later("High contrast")}
_DAY_SIGNS = {DayState.UNFINISHED: "…", DayState.NOT_CLEARED: "×"}


async def dialog(panel: Panel, board: Board | None) -> Dialog:
    """Lays out a panel that has no board of its own. It opens over `board`."""
    if panel.question:
        return question_dialog(panel.question, board)
    blocks: list[Block] = [TextBlock(str(panel.problem.text))] if panel.problem else []
    view, notes = panel.view, list(note_blocks(panel.notes))
    if isinstance(view, Replay):
        blocks += [*notes, *await replay_blocks(view)]
    elif isinstance(view, Calendar):
        blocks += [_calendar_block(view), *notes]
    elif isinstance(view, Picture):
        async with view.paced():
            blocks += [*picture_blocks(panel), *notes]
    else:
        blocks += notes
    are_tabs = any(offer.is_chosen for offer in panel.offers)
    shown = [offer for offer in panel.offers if offer.key != "animation"]  # the page has a slider in its place
    offers = list(offer_blocks(shown, board, compact=are_tabs))
    above, below = (offers, []) if are_tabs else ([], offers)
    blocks = [*choice_blocks(panel, board), *above, *blocks, *below]
    return Dialog(str(panel.title), blocks, wide=isinstance(view, Replay))


def question_dialog(question: Question, board: Board | None) -> Dialog:
    answers = [button(offer, board, confirmed=True) for offer in question.answers]
    cancel = Button(_("Cancel"), None)
    for answer in answers:
        answer.primary = len(answers) == 1
    if len(answers) > 1:
        return Dialog(str(question.text), [ButtonsBlock([*answers, cancel], "stack")])
    return Dialog(_("Are you sure?"), [TextBlock(str(question.text)), ButtonsBlock([cancel, *answers])])


def menu(panel: Panel, board: Board, preferences: Preferences) -> protocol.Menu:
    """Lays out the menu, without the way to the game that is already open."""
    theme = preferences.theme
    here = board.record and OpenGame(board.record.id)
    themes = [Button(str(name), protocol.SetTheme(each), chosen=each is theme) for each, name in _THEME_NAMES.items()]
    blocks = offer_blocks([offer for offer in panel.offers if offer.intent != here], board, in_menu=True)
    keys = ButtonsBlock([Button(_("Keys"), protocol.ShowKeys())])
    settings = SelectBlock(_("Theme"), themes), _language_choice(preferences.language)
    return protocol.Menu(theme, [*blocks, keys, *settings])


def _language_choice(chosen: str | None) -> SelectBlock:
    """Lists each language under its own name. The globe marks the list for someone who cannot read the rest."""
    names = {None: _("Automatic")} | {each: own_name(each) for each in languages()}
    options = [Button(name, protocol.SetLanguage(each), chosen=each == chosen) for each, name in names.items()]
    return SelectBlock("🌐 " + _("Language"), options)


def keys_dialog() -> Dialog:
    keys = [
        _("The arrows move over the board. Enter picks a digit, and Escape lets it go."),
        _("A adds, Z undoes, H gives a hint, and B readies a bonus."),
        _("S skips a puzzle in a race."),
        _("T opens a box to type a match's two ends, each as its letter and number."),
    ]
    return Dialog(_("Keys"), [protocol.ListBlock(keys)])


def _calendar_block(calendar: Calendar) -> Block:
    """Lays out a month of dailies as a grid of buttons."""

    def cell(day: MonthDay) -> protocol.CalendarDay:
        offer = calendar.days.get(day.date)
        return protocol.CalendarDay(
            number=day.date.day,
            sign=_DAY_SIGNS.get(day.state, "★" * day.stars),
            best=day.is_best,
            today=day.is_today,
            label=f"{offer.label}: {offer.detail}" if offer else "",
            send=protocol.Press(str(offer.intent)) if offer else None,
        )

    view = calendar.describe()
    weeks = [[cell(day) if day else None for day in week] for week in view.weeks]
    return protocol.CalendarBlock(view.title, view.subtitle, weekday_names(), weeks)


def picture_blocks(panel: Panel) -> list[Block]:
    view = panel.view
    return view_blocks(view.describe(view.preferences)) if isinstance(view, Picture) else []


def choice_blocks(panel: Panel, board: Board | None) -> list[Block]:
    return [SelectBlock(str(each.label), [button(offer, board) for offer in each.options]) for each in panel.choices]


def note_blocks(notes: Iterable[Note]) -> Iterator[Block]:
    for kind, group in groupby(notes, lambda note: note.kind):
        texts = [str(note.text) for note in group]
        if kind is NoteKind.POINT:
            yield protocol.ListBlock(texts)
        elif kind is NoteKind.SHARE:
            yield from map(protocol.ShareBlock, texts)
        else:
            yield from (TextBlock(text, "quiet" if kind is NoteKind.QUIET else "") for text in texts)


def offer_blocks(
    offers: Iterable[Offer], board: Board | None, *, compact: bool = False, in_menu: bool = False
) -> Iterator[Block]:
    """Puts each group under its heading. Neighbours that differ only in their detail make a row of tiles."""
    for heading, group in groupby(offers, lambda offer: str(offer.group)):
        if heading:
            yield HeadingBlock(heading)
        buttons = [button(offer, board) for offer in group]
        for each in buttons:
            each.primary = each.primary and not in_menu
        for label, neighbours in groupby(buttons, lambda each: each.detail and each.label):
            row = list(neighbours)
            if label:
                yield ButtonsBlock(row, "tiles" if len(row) > 1 else "stack")
            else:
                yield ButtonsBlock(row, "compact" if compact else "")


def button(offer: Offer, board: Board | None, *, confirmed: bool = False) -> Button:
    return Button(
        str(offer.label),
        request_for(offer.intent, board, confirmed=confirmed),
        str(offer.detail),
        primary=offer.emphasis in (Emphasis.MAIN, Emphasis.URGED),
        chosen=offer.is_chosen,
        spent=offer.is_spent,
    )


def request_for(intent: Intent, board: Board | None, *, confirmed: bool = False) -> protocol.Request:
    if isinstance(intent, NamedIntent):
        return protocol.Press(str(intent), confirmed)
    assert board, "only a board offers what needs one"
    game, sheet = address_of(board)
    turn = board.game.turn
    match intent:
        case Sequence():
            return protocol.Play(game, sheet, "; ".join(map(str, intent)), turn, confirmed=confirmed)
        case Choose(ends, option):
            return protocol.Play(game, sheet, " ".join(cell.label for cell in ends), turn, option=option)
        case Quit():
            return protocol.Act(game, sheet, "quit", confirmed)
        case Lessons():
            return protocol.Act(game, sheet, "next" if intent is Lessons.NEXT else "start_over")
    return protocol.Act(game, sheet, "look")  # the page itself keeps what is picked, and whether a bonus is ready


def address_of(board: Board) -> tuple[str, int]:
    """Returns the `game` and the `sheet` by which the page names a board."""
    if board.lesson:
        return "", board.lesson.number
    assert board.record
    return str(board.record.id), board.game.sheet

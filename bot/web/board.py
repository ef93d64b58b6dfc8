"""Lays out a panel that has a board. It is built from what a picture would show, so it holds no secret."""

from dataclasses import replace

from msgspec import structs

from bot.app.intents import ShowMenu, ShowRules
from bot.app.panel import Board, Emphasis, NoteKind, Offer, Panel, Place, Problem
from bot.app.present.board_view import every_row, mark_of
from bot.app.present.race import solved_text
from bot.app.present.result_words import star_text
from bot.web import layout, moves, protocol, views
from bot.web.protocol import Block, TextBlock
from bot.web.race import race_of
from renderers.view import Banner, BoardView
from translation import later

_HOW_TO_MOVE = later("Tap both ends, or drag between them.")


def board_message(panel: Panel, board: Board, *, is_news: bool) -> protocol.Board:
    """Lays out a board. If its turn `is_news` to the page, the message also has the move and any clear to animate."""
    game, lesson, view = board.game, board.lesson, board.picture(board.preferences)
    if view.pages > 1:
        view = replace(view, rows=every_row(game))
    if lesson:
        view = replace(view, title=str(lesson.lesson.title))
    effect = board.turn.effects[-1] if is_news and board.turn.effects else None
    has_won_race = panel.field and view.banner and view.banner.celebrates
    played = cleared = None
    if effect and effect.cells:
        points = effect.points if board.has_points else 0
        played = protocol.Played(views.mark_of(mark_of(effect)), points, str(panel.status.by or ""))
    if effect and effect.cleared and view.banner:
        cleared = protocol.Cleared(f"{star_text(view.banner.stars)} {view.banner.headline}".strip(), view.banner.result)
    elif (effect and lesson and lesson.finished) or (is_news and has_won_race):
        cleared = protocol.Cleared()
    game_id, sheet = layout.address_of(board)
    is_playing = board.is_open and not lesson
    tools = [offer for offer in panel.offers if offer.place is Place.TOOL]
    return protocol.Board(
        game=game_id,
        sheet=sheet,
        turn=game.turn,
        mode="lesson" if lesson else "playing" if board.is_open else "ended",
        view=views.view_of(view),
        moves=moves.lesson_move(lesson) if lesson else _legal_moves(board) if is_playing else [],
        after_add=moves.rows_after_add(game) if is_playing else None,
        controls=[_control(offer, board, place) for place, offer in enumerate(tools)],
        status=_status(panel, board, view),
        notes=_notes(panel, board, None if board.is_open else view.banner),
        more=list(layout.offer_blocks(_more(panel, board), board, in_menu=True)),
        played=played,
        cleared=cleared,
        refusal=_refusal(panel.problem) if panel.problem else None,
        race=race_of(panel.field) if panel.field else None,
    )


def _refusal(problem: Problem) -> protocol.Refusal:
    return protocol.Refusal([cell.label for cell in problem.cells], [cell.label for cell in problem.in_the_way])


def _legal_moves(board: Board) -> list[protocol.Move]:
    legal = moves.legal_moves(board.game)
    return legal if board.has_points else [structs.replace(move, points=0) for move in legal]


def _control(offer: Offer, board: Board, place: int) -> protocol.Control:
    return protocol.Control(
        offer.key or str(place),
        str(offer.label),
        layout.request_for(offer.intent, board),
        spent=offer.is_spent,
        warning=offer.emphasis is Emphasis.WARNING,
        urged=offer.emphasis is Emphasis.URGED,
    )


def _status(panel: Panel, board: Board, view: BoardView) -> str:
    """Says what the last action did, the figure, and then whatever the player must know."""
    status, field = panel.status, panel.field
    # The page has a clock and bars, beside which words for the time left or the place would soon be wrong.
    if field and field.starts_at and board.record and not board.record.ended:
        solved = solved_text(field.lanes[field.you].solved) if board.is_open and field.you is not None else ""
        status = status._replace(figure=solved, news=(f"{view.banner.headline}.",) if view.banner else ())
    figure, news = status.figure and f"{status.figure}.", [*status.news, status.hint, *status.answers]
    if panel.problem:
        parts = [panel.problem.text, figure]
    elif board.turn.only_asks:
        parts = [*status.answers, figure]
    elif board.lesson:
        parts = [*news, _HOW_TO_MOVE if board.is_open and not board.lesson.place else "", figure]
    else:
        lead = " · ".join(map(str, filter(None, (status.by, status.done, status.figure))))
        parts = [lead and f"{lead}.", *news]
        if board.is_open and not board.game.turn and not any(news):
            parts += [view.caption.note and f"{view.caption.note}.", _HOW_TO_MOVE]
    return " ".join(map(str, filter(None, parts)))


def _notes(panel: Panel, board: Board, ending: Banner | None) -> list[Block]:
    """Lays out what stands under the board: how it ended, the notes, the offers, and any table."""
    finish = panel.finish or Panel()
    blocks: list[Block] = []
    if ending:
        blocks.append(TextBlock(ending.headline, "large" if ending.celebrates or panel.field else "grave"))
    if ending and ending.stars:
        blocks.append(TextBlock(star_text(ending.stars), "large"))
    is_in_share_text = any(note.kind is NoteKind.SHARE for note in panel.notes)
    if ending and not finish.notes and not (ending.stars and is_in_share_text):
        has_verdict = ending.stars or any(note.kind is NoteKind.RESULT for note in panel.notes)
        blocks += [TextBlock(text) for text in (ending.result, "" if has_verdict else ending.remark) if text]
    if board.lesson and panel.problem:  # which has taken the task's place in the status
        blocks += [TextBlock(str(text)) for text in panel.status.news]
    offers = list(finish.offers)
    offers += [
        offer
        for offer in panel.offers
        if offer.place is Place.NEXT
        and offer.key != "share"  # the text to share has a button of its own
        and all(offer.intent != other.intent for other in finish.offers)
    ]
    return [
        *blocks,
        *layout.note_blocks(finish.notes or panel.notes),
        *layout.choice_blocks(panel, board),
        *layout.offer_blocks(offers, board, compact=board.is_open),
        *layout.note_blocks(panel.notes if finish.notes else ()),  # a result and its buttons come first on a phone
        *layout.picture_blocks(finish),
    ]


def _more(panel: Panel, board: Board) -> list[Offer]:
    """Returns the board's part of the menu, which always has its game's rules."""
    offers = [offer for offer in panel.offers if offer.place is Place.MORE and offer.intent != ShowMenu()]
    if not panel.offer("rules"):
        offers.append(Offer(later("Rules"), ShowRules(board.game.setup.variant)))
    return [replace(offer, group=offer.group or later("This game")) for offer in offers]

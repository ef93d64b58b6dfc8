"""A board as a picture."""

from renderers import icons, tiles
from renderers.banner import draw_banner, under_banner
from renderers.canvas import Align, Canvas
from renderers.footer import draw_footer
from renderers.header import draw_header
from renderers.layout import Layout, Panel, Scale, layout_for
from renderers.lettering import MEDIUM, Face
from renderers.routes import cells_passed, draw_route, place_of, trace
from renderers.sprites import Sprite, cached_sprite
from renderers.themes import THEMES, Colour, Colours
from renderers.view import COLUMNS, Banner, BoardView, Mark, Row, Spot
from translation import _


def board_png(view: BoardView) -> bytes:
    """Draws a board. Safe to call from several threads at once."""
    canvas = draw_board(view, layout_for([view]))
    return (under_banner(canvas, view.banner) if view.banner and view.rows else canvas).png()


def draw_board(view: BoardView, layout: Layout) -> Canvas:
    canvas = Canvas(THEMES[view.theme], layout.width, layout.height)
    scale = layout.scale
    draw_header(canvas, scale.header, view.title, view.subtitle, view.stats, view.adds)
    draw_footer(canvas, scale.footer, view.caption, view.whereabouts)
    if not view.rows:
        bottom = layout.height - (scale.footer if view.caption.lead else 0)
        draw_banner(canvas, view.banner or Banner(_("Cleared")), scale.header, bottom)
        return canvas
    panels = layout.panels(len(view.rows))
    joining = panels[1].places.start if len(panels) > 1 else None
    if joining is not None:
        middle = layout.width // 2
        canvas.fill(middle - 2, scale.header, middle + 2, layout.height - scale.footer, canvas.colours.border)
    for panel in panels:
        _draw_labels(canvas, view, panel, joining, layout.gutter)
        _draw_cells(canvas, view, panel)
        _draw_marks(canvas, view, panel)
    return canvas


def _draw_labels(canvas: Canvas, view: BoardView, panel: Panel, joining: int | None, gutter: int) -> None:
    colours, scale = canvas.colours, panel.scale
    face = Face(scale.label, MEDIUM)
    canvas.paste(_column_letters(colours, scale), panel.left, scale.header)
    for place in panel.places:
        number, y = view.rows[place].number, panel.y(place)
        for x in panel.number_xs:
            if place == joining:
                canvas.paste(tiles.joining_number(colours, scale, number, gutter - 18), x, y)
            else:
                canvas.write(str(number), x, y, face, colours.label, colours.card, Align.CENTRE)
            if place > panel.places.start and number > view.rows[place - 1].number + 1:
                canvas.paste(icons.three_dots(colours, scale.label // 8, colours.dot), x, panel.y(place - 0.5))


@cached_sprite
def _column_letters(colours: Colours, scale: Scale) -> Sprite:
    strip = Canvas(colours, len(COLUMNS) * scale.cell_width, scale.letters)
    strip.fill(0, 0, strip.width, strip.height, colours.card)  # over its border
    for column, letter in enumerate(COLUMNS):
        x, face = int((column + 0.5) * scale.cell_width), Face(scale.label, MEDIUM)
        strip.write(letter, x, scale.letters // 2, face, colours.label, colours.card, Align.CENTRE)
    return Sprite(strip.indexes, 0, 0)


def _draw_cells(canvas: Canvas, view: BoardView, panel: Panel) -> None:
    xs = [panel.x(column) for column in range(len(COLUMNS))]
    for place in panel.places:
        row, y = view.rows[place], panel.y(place)
        for column in range(len(row.digits)):
            canvas.paste(_tile(canvas, view, panel, row, column), xs[column], y)


def _tile(canvas: Canvas, view: BoardView, panel: Panel, row: Row, column: int) -> Sprite:
    if (view.window or view.banner) and row.digits[column] and view.is_out_of_play(row.number, column):
        return tiles.out_of_play(canvas.colours, panel.scale, row.digits[column])
    return tiles.of_cell(canvas.colours, panel.scale, row, column)


def _draw_marks(canvas: Canvas, view: BoardView, panel: Panel) -> None:
    colours, scale = canvas.colours, panel.scale

    def put(spot: Spot, sprite: Sprite) -> None:
        place = place_of(view, spot.row)
        if place in panel.places:
            canvas.paste(sprite, panel.x(spot.column), panel.y(place))

    taken = view.last_move.spots if view.last_move else ()
    for spot in taken:  # a review marks a move on the board as it was before
        put(spot, tiles.crossed(colours, scale))
    _draw_routes(canvas, view, panel)  # before the marks, so that neither crosses a marked digit
    for spot in taken:
        place = place_of(view, spot.row)
        if place % 1 and panel.shows(place):
            _draw_vanished(canvas, panel, place, spot.column)
        else:
            put(spot, tiles.ring(colours, scale, spot.digit))
    for spot in view.hint.spots if view.hint else ():
        put(spot, tiles.hinted(colours, scale, spot.digit))
    for spot in view.stranded:
        put(spot, tiles.stranded(colours, scale, spot.digit))
    for spot in view.partners:
        put(spot, tiles.partner(colours, scale, spot.digit))
    if view.picked:
        put(view.picked, tiles.picked(colours, scale, view.picked.digit))


def _draw_routes(canvas: Canvas, view: BoardView, panel: Panel) -> None:
    colours, scale = canvas.colours, panel.scale
    if view.last_move:
        _draw_route(canvas, view, panel, view.last_move, scale.line, colours.move)
    if view.hint:
        _draw_route(canvas, view, panel, view.hint, scale.line + scale.gap // 3 * 2, colours.hint)


def _draw_route(canvas: Canvas, view: BoardView, panel: Panel, mark: Mark, thickness: int, colour: Colour) -> None:
    legs = trace(view, mark)
    draw_route(canvas, panel, legs, thickness, colour)
    # Digits added since the move may stand on its route. It passes behind them.
    own = {(spot.row, spot.column) for spot in mark.spots}
    for place, column in cells_passed(legs):
        if place in panel.places:
            row = view.rows[place]
            if any(row.digits[column : column + 1]) and (row.number, column) not in own:
                canvas.paste(_tile(canvas, view, panel, row, column), panel.x(column), panel.y(place))


def _draw_vanished(canvas: Canvas, panel: Panel, place: float, column: int) -> None:
    """Draws a cell whose row went with the move as a bead where the row was, small enough to hide no digit."""
    colours, scale, y = canvas.colours, panel.scale, panel.y(place)
    canvas.paste(
        icons.disc(colours, scale.cell_height // 7 + 1, colours.move_fill, colours.move, 3), panel.x(column), y
    )
    for x in panel.number_xs:
        canvas.paste(icons.three_dots(colours, scale.label // 8, colours.move), x, y)

"""The result of a game that has ended, and the ways on from it."""

from bot.app.application import Application
from bot.app.play.moments import ended_banner, result_lines
from bot.app.play.reports import GameReport
from bot.app.present import finish_words
from bot.contest.finish import Finish
from bot.game.registry import daily_games, game_of
from bot.records import Kind
from bot.web.screens.blocks import Json, button, buttons, heading, share, text
from bot.web.screens.menu import daily_button
from bot.web.screens.times import from_now
from bot.web.screens.views import table_blocks
from translation import _, ngettext

_TABLE_ROWS = 5


async def ending_blocks(app: Application, report: GameReport, *, in_full: bool) -> list[Json]:
    """Describes an ending. Unless `in_full`, it leaves out all that would have to be searched for or read."""
    record, banner = report.record, ended_banner(report.record)
    assert banner is not None
    headline = text(banner.headline, "large" if banner.celebrates else "grave")
    is_sealed = app.clock() < (record.sealed_until or 0)
    ways_on = buttons(_ways_on(report, is_sealed=is_sealed))
    if in_full and record.kind is Kind.DAILY and (finish := await app.finishes.of(report.actor, record)):
        return [headline, *_finish(app, finish), ways_on, *await _in_server(app, report, finish)]
    blocks = [headline, text(banner.result), *map(text, result_lines(report))]
    if in_full and record.kind is Kind.DUEL and (duel := await app.duels.decided_with(record)):
        blocks += table_blocks(await app.duels.table(duel))
    return [*blocks, ways_on]


def _finish(app: Application, finish: Finish) -> list[Json]:
    to_come = [_("The next daily begins {when}.", when=from_now(finish.next_at - app.clock()))]
    if finish.review_at:
        to_come.insert(0, _("The full review opens {when}.", when=from_now(finish.review_at - app.clock())))
    if finish.streak:
        to_come.insert(0, ngettext("Your streak: {count} day.", "Your streak: {count} days.", finish.streak))
    said = [text(line) for line in finish_words.lines(finish)]
    return [*said, share(finish_words.share_text(finish)), text(" ".join(to_come), "quiet")]


async def _in_server(app: Application, report: GameReport, finish: Finish) -> list[Json]:
    """Returns the day's table, and offers a reminder to a player who has none."""
    actor = report.actor
    if actor.guild_id is None:
        return []
    view = await app.leaderboards.day_table(actor.guild_id, finish.game, finish.day, actor.user_id, _TABLE_ROWS)
    blocks = [heading(_("In this server")), *table_blocks(view)]
    if (await app.reminders.choice_of(actor)).hour is None:
        blocks.append(buttons([button(_("Remind me"), {"type": "reminder"})], "compact"))
    return blocks


def _ways_on(report: GameReport, *, is_sealed: bool) -> list[Json]:
    record, setup, row = report.record, report.record.game.setup, []
    if report.offers.review and not is_sealed:
        row.append(button(_("Review"), {"type": "review", "stage": report.offers.review}))
    if record.kind is Kind.DAILY:
        row += [daily_button(game) for game in daily_games() if game is not game_of(setup.variant)]
    if record.private:
        return [*row, button(_("Back to my game"), {"type": "resume"}, primary=True)]
    again = {"type": "new_game", "variant": setup.variant, "level": setup.level}
    return [*row, button(_("Play again"), again, primary=True)]

"""What a player sees when their daily ends."""

from dataclasses import replace

from bot.app.competition.finishes import Finishes
from bot.app.competition.leaderboards import Leaderboards
from bot.app.competition.reminders import Reminders
from bot.app.players import Players
from bot.app.present import finish_words
from bot.cogs.features.daily.parts import other_daily_buttons
from bot.cogs.features.daily.reminders import remind_button
from bot.cogs.messaging.askers import Asker
from bot.cogs.messaging.cards import Card, Rows, button, relative_time
from bot.cogs.messaging.channel import Channel
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.result_cards import fit_for, result_card
from bot.cogs.messaging.routing import control_id
from bot.contest.finish import Finish
from bot.records import GameRecord
from renderers.view import Stat
from translation import _

_TABLE_ROWS = 5


class FinishCards:
    def __init__(self, finishes: Finishes, leaderboards: Leaderboards, reminders: Reminders, players: Players) -> None:
        self._finishes = finishes
        self._leaderboards = leaderboards
        self._reminders = reminders
        self._players = players

    async def of(self, asker: Asker, record: GameRecord, notices: tuple[str, ...] = ()) -> Card:
        actor = asker.actor
        finish = await self._finishes.of(actor, record)
        assert finish is not None
        has_reminder = (await self._reminders.choice_of(actor)).hour is not None
        text, rows = _text(finish, notices), _buttons(finish, record, has_reminder=has_reminder)
        if not isinstance(asker, Reply) or actor.guild_id is None:
            return Card(text, rows)
        preferences = (await self._players.profile(actor)).preferences
        view = await self._leaderboards.day_table(actor.guild_id, finish.game, finish.day, record.owner_id, _TABLE_ROWS)
        view = replace(view, stats=(*view.stats, Stat(_("Day streak"), str(finish.streak))))
        return await result_card(view, text, rows, fit_for(Channel.of_reply(asker), preferences))


def _text(finish: Finish, notices: tuple[str, ...]) -> str:
    # Translators: {when}, everywhere, is Discord's "in 2 hours".
    to_come = [_("The next daily begins {when}.", when=relative_time(finish.next_at))]
    if finish.review_at:
        to_come.insert(0, _("The full review opens {when}.", when=relative_time(finish.review_at)))
    share = _("To share: `{text}`", text=finish_words.share_text(finish))
    return "\n".join((*finish_words.lines(finish), *notices, share, f"-# {' '.join(to_come)}"))


def _buttons(finish: Finish, record: GameRecord, *, has_reminder: bool) -> Rows:
    buttons = [*other_daily_buttons(finish.game), button(_("Review"), control_id("review", record.id, 1))]
    return [buttons if has_reminder else [*buttons, remind_button()]]

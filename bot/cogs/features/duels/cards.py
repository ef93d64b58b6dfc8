"""A duel as a message, in each of its states."""

from discord import ButtonStyle

from bot.app.competition.duels import Duels
from bot.cogs.messaging.cards import Card, button, relative_time
from bot.cogs.messaging.restrictions import Restrictions
from bot.cogs.messaging.result_cards import restricted_result_card
from bot.cogs.messaging.routing import control_id
from bot.contest.duel import Duel, State
from bot.game.history import NOBODY
from translation import _


def status_card(duel: Duel) -> Card:
    players = {"challenger": mention(duel.challenger_id), "opponent": mention(duel.opponent_id)}
    when = relative_time(duel.expires_at)
    match duel.state:
        case State.ASKED:
            text = _("{challenger} challenges {opponent} to a duel: the same sheet, each in private.", **players)
            accept = button(_("Accept"), control_id("accept", duel.id), ButtonStyle.success)
            decline = button(_("Decline"), control_id("decline", duel.id))
            return Card(f"⚔️ {text}\n-# {_('Expires {when}.', when=when)}", [[accept, decline]])
        case State.PLAYING:
            text = _("{challenger}, {opponent} accepted: the duel is on.", **players)
            play = button(_("Play my sheet"), control_id("duel", duel.id), ButtonStyle.primary)
            return Card(f"⚔️ {text}\n-# {_('It ends {when}.', when=when)}", [[play]])
        case State.DECLINED:
            return Card(_("{opponent} declined a duel with {challenger}.", **players))
        case State.WITHDRAWN:
            return Card(_("The duel between {challenger} and {opponent} was called off.", **players))
        case State.EXPIRED:
            return Card(_("The duel between {challenger} and {opponent} expired, with no result.", **players))
    if duel.winner_id is None:
        return Card("⚔️ " + _("{challenger} and {opponent} drew their duel.", **players))
    winner = mention(duel.winner_id)
    return Card("🏆 " + _("{winner} won the duel between {challenger} and {opponent}.", winner=winner, **players))


async def full_card(duels: Duels, duel: Duel, restrictions: Restrictions) -> Card:
    """Returns the duel's status, with its table and a rematch once there is a result."""
    status = status_card(duel)
    if duel.state is not State.DECIDED:
        return status
    buttons = [
        button(_("Rematch"), control_id("rematch", duel.id), ButtonStyle.primary),
        button(_("My game"), control_id("myduel", duel.id)),
    ]
    if restrictions.no_names:
        return Card(status.text, [buttons])
    return await restricted_result_card(await duels.table(duel), status.text, [buttons], restrictions)


def mention(user_id: int) -> str:
    return _("Someone") if user_id == NOBODY else f"<@{user_id}>"

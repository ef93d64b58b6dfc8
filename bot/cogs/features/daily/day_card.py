"""A server's one message for each daily, edited as people finish."""

from dataclasses import replace

from bot.app.announcements.outcomes import Done
from bot.app.competition.day_cards import CardFinisher, DayCard, DayCards
from bot.app.present import result_words
from bot.app.present.result_words import title_of
from bot.app.servers import Servers
from bot.cogs.features.daily.parts import leaderboard_button, name_of, names_for, play_button
from bot.cogs.messaging.cards import Card
from bot.cogs.messaging.courier import Courier, Outgoing
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.restrictions import Restrictions
from bot.contest import days
from bot.contest.announcements import Announcement
from bot.game.registry import game_type
from translation import _, joined, ngettext

MERGE_SECONDS = 2.0  # between edits, which leaves most of a channel's rate limit to its boards


class DayCardNews:
    def __init__(self, courier: Courier, cards: DayCards, servers: Servers) -> None:
        self._courier = courier
        self._cards = cards
        self._servers = servers

    async def deliver(self, announcement: Announcement, reply: Reply | None = None) -> Done:
        guild = self._courier.guild(announcement.guild_id)
        _guild_id, key, day = announcement.subject
        async with self._courier.composing:
            card = await self._cards.of(guild.id, game_type(key), int(day))
        old = announcement.posted
        if old is None and not card.finishers:
            return Done()

        async def compose(restrictions: Restrictions) -> Card:
            return _card_message(card, restrictions)

        # Those who are still playing take their places when the day closes.
        done = Done(card.closes_at if card.still_playing else None, posted=old, rest_seconds=MERGE_SECONDS)
        if old and await self._courier.edit(guild.id, old, compose):
            return done
        chosen = guild.get_channel((await self._servers.settings(guild.id)).channel_id or 0)
        places = [old and old.channel_id, chosen and chosen.id, announcement.channel_id]
        outgoing = Outgoing(announcement, compose, edition=old and old.message_id, silent=old is not None)
        posted = await self._courier.post(outgoing, [place for place in places if place], reply)
        if old:
            await self._courier.delete(guild.id, old)
        if announcement.tried_at is not None:  # what arrived may be an earlier try, without the latest results
            return Done(announcement.leased_at, posted=posted)
        return replace(done, posted=posted)


def _card_message(card: DayCard, restrictions: Restrictions) -> Card:
    lines = [f"**{title_of(card.game, card.day)}** · {days.spelt(card.day)}"]
    if card.sheet:
        lines.append(f"-# {result_words.best_text(card.game, card.sheet.goals.best)}")
    if card.sheet and card.sheet.old_order:
        lines.append("-# " + _("This day is ranked by the old rules."))
    lines += [_finisher_line(card, finisher, restrictions) for finisher in card.finishers]
    if more := card.finished - len(card.finishers):
        lines.append(ngettext("…and {count} more.", "…and {count} more.", more))
    if card.still_playing:
        lines.append(_still_playing(card, restrictions))
    # Translators: how many players did.
    played = ngettext("{count} played", "{count} played", card.finished + card.still_playing)
    lines.append(f"-# {played} · {ngettext('{count} cleared', '{count} cleared', card.cleared)}")
    return Card("\n".join(lines), [[play_button(card.game, _("Play")), leaderboard_button(card.game)]])


def _finisher_line(card: DayCard, finisher: CardFinisher, restrictions: Restrictions) -> str:
    result = result_words.result_text(card.game, finisher.result, card.sheet.goals) if card.sheet else ""
    # Escaped, or Discord would renumber the list and lose its ties.
    return f"{finisher.place}\\. {joined(' · ', (name_of(finisher.player, restrictions), result))}"


def _still_playing(card: DayCard, restrictions: Restrictions) -> str:
    if not card.playing:
        return ngettext("{count} is still playing.", "{count} are still playing.", card.still_playing)
    names = ", ".join(names_for(card.playing, restrictions))
    if more := card.still_playing - len(card.playing):
        return ngettext(
            "Still playing: {names} and {count} more", "Still playing: {names} and {count} more", more, names=names
        )
    return _("Still playing: {names}", names=names)

"""The Open board button: a private link to the same game in the browser."""

from discord import ui
from discord.ext.commands import Cog
from yarl import URL

from bot.app.intents import Look, Request
from bot.app.play.panels import Panels
from bot.app.web_sessions import LINK_MINUTES, WebSessions
from bot.cogs.messaging.cards import Button, Card
from bot.cogs.messaging.reply import Reply
from bot.cogs.messaging.routing import control
from bot.game.errors import Refusal
from translation import _, later, ngettext


class OpenBoard(Cog):
    def __init__(self, sessions: WebSessions, panels: Panels, url: URL | None) -> None:
        self._sessions = sessions
        self._panels = panels
        self._url = url

    @control("web")
    async def open_board(self, reply: Reply, game_id: int) -> None:
        if self._url is None:
            raise Refusal(later("This bot's host has turned the browser board off."))
        await self._panels.answer(Request(reply.actor, Look(), game_id))  # refuses someone else's game
        server = reply.interaction.guild
        fragment = await self._sessions.new_link(reply.actor, game_id, server.name if server else "")
        text = ngettext(
            "This link plays as you, so keep it to yourself. It works once, within {count} minute.",
            "This link plays as you, so keep it to yourself. It works once, within {count} minutes.",
            LINK_MINUTES,
        )
        # A fragment is sent to no server, so it reaches no log and no link preview.
        link: Button = ui.Button(label=_("Play in the browser"), url=f"{self._url}/#{fragment}")
        await reply.send(Card(text, [[link]]), private=True)

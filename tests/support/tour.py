"""Visits every screen that the bot shows in Discord."""

from datetime import date, timedelta

import pytest

from bot.game.registry import daily_games, taught_games
from tests.support.contests import CLEAR, clear_daily, clearing_in, moment, plant, seen_by_all
from tests.support.hosting import actor, board_in
from tests.support.languages import CYRILLIC, GREEK
from tests.support.loopback import BOT
from tests.support.pages import start_on
from tests.support.puzzles import RIGHT, WRONG, stock_with
from tests.support.races import deal_only, run_clock
from tests.support.searches import current
from tests.support.tapping import keys_of
from tests.support.tourist import SERVER, Tourist
from tests.support.waiting import eventually

FIRST_DAY = date(2027, 9, 13)  # a Monday, in the month with the longest name
SERVERS_CHANNELS = ("general", "shared", "duels", "races")  # every other channel has one player's own game
_PEOPLE = ("alice", "bob", "admin")
_LONG_BOARD = "/".join(["123456789"] * 80)
_FULL_FIELD = "12" * 751  # its next Add loses


class Tour(Tourist):
    """Its players speak one made-up language, and their server the other."""

    def __init__(self, hosted):
        super().__init__(hosted.standin)
        self.hosted = hosted
        self.discord.locales |= dict.fromkeys(_PEOPLE, GREEK) | {SERVER: CYRILLIC}
        self.discord.admins.add("admin")

    async def take(self):
        await self._an_invitation()
        await self._boards()
        await self._pads()
        await self._puzzles()
        await self._a_race()
        await self._reviews()
        await self._a_shared_game()
        await self._tutorials()
        await self._a_week_of_dailies()
        await self._duels()
        await self._tables()
        await self._server_settings()
        await self._help_and_settings()

    async def _wait_until(self, day, time="12:00"):
        self.hosted.clock.now = moment(f"{FIRST_DAY + timedelta(day)} {time}")
        await self.hosted.chores.every_minute()
        self.look()

    async def _game_with_no_adds(self, channel, board):
        await start_on(self.hosted.app, actor(channel=channel, guild=SERVER), board, adds=0)
        await self.command("board", channel)

    async def _an_invitation(self):
        self.discord.foreign.add(SERVER)
        self.discord.channel("general", SERVER)
        self.discord.add_bot(SERVER)
        await self.discord.until(self.discord.bot_is_idle)
        await self.press(board_in(self.discord, "general", SERVER), "Admins", "Time zone", user="admin")

    async def _boards(self):
        """Refusals, questions, the buttons under More, and long boards in each style."""
        await self.command("undo", "empty")
        await self.say("@bot hello", "empty")
        await self.command("newgame", "empty", board="x")
        await self.command("newgame", "solo", board="379112345")
        for line in ("a1 c1", "a1 z9", "a1 b1; a1 b1; add", "add", "hint", "row 1; column c; look d1"):
            await self.command("move", "solo", cells=line)
        for labels in (["Open board"], ["More", "Type moves"], ["Text view"], ["Rules"], ["Restart", "Cancel"]):
            await self.press(board_in(self.discord, "solo", SERVER), *labels)
        await self.press(board_in(self.discord, "solo", SERVER), "My games", "New game")
        await self.press(await self.command("newgame", "solo", board="1928"), "Start a new game")

        await self._game_with_no_adds("lost", "11899")
        await self.command("move", "lost", cells="a1 b1; d1 e1; hint")
        await self.command("board", "lost", style="text")

        await self.command("newgame", "full", game="modern", level="pro", board=_FULL_FIELD)
        await self.say("add", "full")
        await self.press(await self.command("add", "full"), "Add, and lose")
        self.discord.deny(self.discord.channel("bare", SERVER), "attach_files")
        await self.command("newgame", "bare", board="1928")
        await self.command("newgame", "won", game="modern", level="beginner", board="191928")
        await self.command("move", "won", cells="a1 b1; c1 d1; e1 f1")
        await self.command("newgame", "long", game="modern", level="advanced", board=_LONG_BOARD)
        await self.command("move", "long", cells="a1 a2; add")
        await self.command("board", "long", style="text")

    async def _pads(self):
        """A fork, a clear, a bonus, and the pages of a long board."""
        board = await self.command("newgame", "fork", board="4......../24......9")
        await self.press(board, "Tap to play", "A1", "B2")
        board = await self.command("newgame", "clear", board="1928")
        await self.press(board, "Tap to play", "A1", "B1", "C1", "D1", "Play stage")

        await self.command("newgame", "bonus", game="modern", level="beginner", board="9" * 216)
        pairs = [f"{column}{row} {column}{row + 1}" for row in range(1, 12, 2) for column in "abcdefghi"]
        await self.command("move", "bonus", cells="; ".join(pairs[:50]))
        pad = await self.press(board_in(self.discord, "bonus", SERVER), "Bonus", "F11", "G11")
        await self.press(pad, "More", "Turn Quick tap on", "More", "Turn Quick tap off")

    async def _reviews(self):
        """A clear thrown away, a needless Add in each game, a missed run, and a solution that stays the same."""
        await self._game_with_no_adds("slip", "1189955")
        await self.explore(await self.press(await self.command("move", "slip", cells="f1 g1; d1 e1; a1 b1"), "Review"))
        await self.command("newgame", "add", game="modern", board="3755")
        won = await self.command("move", "add", cells="a1 b1; add; c1 d1; e1 f1")
        await self.press(won, "Review", "Your moves")
        await self.command("newgame", "early", board="1928")
        cleared = await self.command("move", "early", cells=f"add; {CLEAR}; e1 f1; g1 h1")
        await self.press(cleared, "Review", "Your moves")
        await self.command("newgame", "run", board="114455")
        await self.press(await self.command("move", "run", cells="a1 b1; c1 d1; e1 f1"), "Review", "Try it")
        for cells in ("c1 d1", "undo; a1 d1"):
            await self.command("move", "run", cells=cells)
        await self.command("newgame", "classic", game="classic")
        await self.command("move", "classic", cells="a1 a2")
        await self.press(await self.command("quit", "classic"), "End the game")
        await self.press(board_in(self.discord, "classic", SERVER), "Review", "Best solution")

    async def _puzzles(self):
        """One is solved, and one missed twice and then shown."""
        stock_with(self.hosted.app)
        await self.press(await self.command("puzzle", "puzzles"), "More")
        await self.press(await self.command("move", "puzzles", cells=RIGHT), "Next puzzle")
        await self.press(await self.command("move", "puzzles", cells=WRONG), "Try again")
        missed = await self.command("move", "puzzles", cells=WRONG)
        await self.press(missed, "See the solution", "Next move", "Next move", "Next move")

    async def _a_race(self):
        """Alice solves one puzzle and skips one, and Bob solves none."""
        app, clock, messages = self.hosted.app, self.hosted.clock, self.discord.messages
        with pytest.MonkeyPatch.context() as patch:
            deal_only(patch)
            pad = await self.command("race", "races", minutes=1)
            card = board_in(self.discord, "races", SERVER)
            await self.press(card, "Join", user="bob")
            await self.press(pad, "Start")
            await run_clock(app, clock, 5)
            await eventually(lambda: keys_of(messages[pad.id]))
            await self.press(pad, "A1", "C1", "D1", "E1", "F1", "G1", "Skip")
            await run_clock(app, clock, 60)
            await eventually(
                lambda: not keys_of(messages[pad.id]) and board_in(self.discord, "races", SERVER).attachments
            )
            await self.press(board_in(self.discord, "races", SERVER), "Missed puzzles", "Puzzle")
            await self.command("stats", "races")

    async def _a_shared_game(self):
        await self.command("newgame", "shared", "bob", board="1928", scope="channel")
        for line in ("a1 c1", "a1 b1"):
            await self.say(line, "shared", "bob")
        await self.command("undo", "shared")
        await self.command("newgame", "shared", "bob", scope="channel")
        await self.say("c1 d1", "shared")

    async def _tutorials(self):
        """Each task, with a wrong answer and the right one."""
        for game in taught_games():
            card = await self.command("tutorial", "school", game=game.key)
            await self.press(card, "Show me", "Leave")
            card = await self.command("tutorial", "school", game=game.key)
            for lesson in game.lessons:
                for task in lesson.tasks:
                    card = await self.command("move", "school", cells="a1 a1")
                    if task.answer.startswith("bonus"):
                        await self.press(card, "Bonus")
                    await self.command("move", "school", cells=task.answer)

    async def _a_week_of_dailies(self):
        """With their posts, cards, finishes and a reminder."""
        for game in daily_games():
            await plant(self.hosted.app, FIRST_DAY, 14, game=game)
        await self._wait_until(2)
        await self.choose(await self.command("server", user="admin"), "server:channel", "general")
        for day in range(2, 8):
            await self._wait_until(day)
            for moves, user in enumerate(("alice", "bob") if day >= 6 else ("alice",), 2):
                await self.command("daily", user=user)
                finish = await self.command("move", user=user, cells=clearing_in(moves))
            if day == 6:
                await self.command("daily", game="doodle")
                await self.command("move", cells=CLEAR)
        for _ in range(2):
            await self.press(finish, "Share", user="bob")
        await self.press(finish, "Remind me", user="bob")
        for number in range(12):  # more than a page of a table
            await clear_daily(self.hosted.app, actor(f"p{number}", guild=SERVER), moves=4)
        await self.choose(await self.command("settings"), "setting:reminder", "19")

        await self._wait_until(8, "19:00")
        await self.press(board_in(self.discord, "alice", None), "Stop reminders")
        pad = await self.command("daily", user="bob")
        await self.press(pad, "Hint", user="bob")
        await self.command("move", user="bob", cells=clearing_in(3))
        await self.command("daily")
        await self.command("move", cells="a1 b1; undo; a1 b1")
        await self.command("leaderboard")
        await self._wait_until(9)
        await self.command("daily")
        await self.press(await self.command("quit"), "End the game")
        await self.command("daily", focus="date", date="")
        await self.command("daily", date="yesterday")
        posts = [each for each in seen_by_all(self.discord, guild=SERVER) if each.attachments]
        await self.press(posts[-1], "Solution")

    async def _duels(self):
        """Declined, expired, and played to a result."""
        await self.press(await self.command("duel", "duels", opponent="bob"), "Decline", user="bob")
        await self.command("duel", "duels", opponent="admin")
        await self.command("duel", "duels", opponent="admin")
        await self._wait_until(11)
        await self.press(await self.command("duel", "duels", opponent="bob"), "Accept", user="bob")
        challenge = next(each for each in reversed(seen_by_all(self.discord, "duels", SERVER)) if each.controls)
        await self.press(challenge, "Play my sheet")
        await self.press(await self.command("quit", "duels"), "End the game")
        sheet = (await current(self.hosted.app, actor("bob", "duels", SERVER))).game.setup
        par = await self.hosted.app.pars.known(sheet, 1)
        await self.command("move", "duels", "bob", cells="; ".join(map(str, par.line)))
        await self._wait_until(11)

    async def _tables(self):
        month = await self.press(await self.command("stats"), "Past dailies")
        await self.choose(month, "choose", f"day:match:{FIRST_DAY.toordinal() + 2}")
        await self.press(month, "Past dailies", "Earlier")
        await self.command("stats", member="bob")
        await self.explore(await self.command("leaderboard", period="all time"))

    async def _server_settings(self):
        panel = await self.command("server", user="admin", timezone="UTC")
        self.discord.role("admin", SERVER, mentionable=True)
        await self.choose(panel, "server:role", "admin")
        await self.choose(panel, "server:typed", "general")
        self.discord.deny(self.discord.channel("general", SERVER), "attach_files")
        await self.explore(await self.command("server", user="admin"), "admin")
        self.discord.deny(self.discord.channel("general", SERVER))
        self.discord.hide(self.discord.channel("staff", SERVER))
        self.discord.grant(BOT, "manage_roles", guild=SERVER)
        await self.choose(await self.command("server", user="admin"), "server:champion", "admin")
        await self.press(await self.command("server", user="admin"), "Make a champion's role", user="admin")

    async def _help_and_settings(self):
        await self.explore(await self.command("help", "school"))
        await self.explore(await self.command("settings", "school"))
        await self.command("help", "school")  # now for a screen reader
        await self.command("newgame", "spoken", board="379112345/........./123")
        await self.command("move", "spoken", cells="a1 b1; add")
        await self.command("move", "spoken", cells="row 2; column i; look a1; look c3; look a4")
        await self.command("stats", "spoken")
        await self.explore(await self.command("mydata", "school"))

"""All that the stand-in knows: the switches that a test sets, and the records that it reads."""

import asyncio
import itertools
import time
from collections import defaultdict
from collections.abc import Callable

from tests.support.loopback.models import BOT, Channel, Fault, Member, Message, Result, Role, id_of
from tests.support.loopback.protocol import ALL_PERMISSIONS, EPOCH_MS, EVERYONE, PERMISSIONS, Json

POLL_SECONDS = 0.02


async def wait_for(
    condition: Callable[[], object], wake: asyncio.Event, timeout: float, poll: float = POLL_SECONDS
) -> bool:
    """Test the condition whenever `wake` is set, and every `poll` seconds. False if time runs out."""
    deadline = time.monotonic() + timeout
    while not condition():
        left = deadline - time.monotonic()
        if left <= 0:
            return False
        wake.clear()
        timer = asyncio.get_running_loop().call_later(min(poll, left), wake.set)
        await wake.wait()
        timer.cancel()
    return True


class State:
    def __init__(self, *, message_content: bool = True, settle: float = 0.15, shards: int = 1) -> None:
        # Switches, which may be changed at any time.
        self.message_content = message_content  # False: asking for the intent closes the gateway with 4014.
        self.user_install = True  # False: a command that declares user installs is refused.
        self.shards = shards  # How many Discord recommends.
        self.settle = settle  # An action is over after this much quiet.
        self.bot_is_idle: Callable[[], bool] | None = None  # For a bot in this process: exact, where `settle` guesses.
        self.silence = 1.0  # How long a typed message, or a deferred click, waits for a first change.
        self.patience = 15.0  # How long "thinking..." may last.
        self.ack_seconds = 3.0
        self.latency = 0.0  # Added to every REST call.
        self.channel_rate = 10**6  # Calls for each channel and route in 5 s; 5 is realistic.
        self.clock: Callable[[], float] = time.time  # Dates ids, and so ages messages and interaction tokens.
        self.keep_files = True  # False keeps only an upload's name, size and alt text.
        self.deliver_twice = False  # Send the event of each user's action twice, back to back.
        self.expect_wrong_token = False  # A wrong token still gets 401, but is no violation.
        self.admins: set[str] = set()  # Users with every permission, in every server.
        self.locales: dict[str, str] = {}  # By user or server; others have "en-US". Set a server's before it is joined.
        self.closed_dms: set[str] = set()  # Users whose DMs answer 50007.
        self.dms_left_to_open = 10**6  # At 0, opening a DM answers 40003.
        self.two_factor: set[str] = set()  # Servers that require 2FA, which the bot's owner lacks: roles answer 60003.
        self.limited_uploads: set[str] = set()  # Servers where every upload answers 400001.
        self.refuse_picture_edits = False  # True: an edit that brings a file answers 400.
        self.blocked_words: set[str] = set()  # AutoMod refuses a message that holds one.
        self.system_channels: dict[str, Channel] = {}  # By server. Set one before the server is joined.
        self.foreign: set[str] = set()  # Servers without the bot: user-installed commands only.
        self.private_apps: set[str] = set()  # Those of them where members lack Use External Apps.
        self.faults: list[Fault] = []

        # Records.
        self.violations: list[str] = []
        self.requests: list[tuple[str, int]] = []  # ("METHOD /path", status)
        self.commands: dict[int | None, list[Json]] = {}  # By server id; None is global.
        self.messages: dict[int, Message] = {}

        # Shared by the stand-in's own parts.
        self.host = ""
        self.users = {id_of("user", BOT): BOT}
        self.global_names: dict[str, str | None] = {}
        self.members: defaultdict[tuple[str, str], Member] = defaultdict(Member)  # By server and user.
        self.roles: dict[str, dict[str, Role]] = {}  # By server and name; every known server is here.
        self.invited_at: dict[str, float] = {}  # By server; the others have had the bot for years.
        self.unavailable: set[str] = set()
        self.channels: dict[int, Channel] = {}
        self.tokens: dict[str, Result] = {}
        self.nonces: dict[str, Message] = {}
        self.open_actions: dict[int, list[Result]] = {}  # By channel id.
        self.in_flight = 0
        self.busy_until = 0.0  # When the bot will have retried a refused request.
        self._waiters: set[asyncio.Event] = set()
        self._counter = itertools.count()

    @property
    def gateway_url(self) -> str:
        return f"ws://{self.host}/gateway"

    async def until(self, condition: Callable[[], object], timeout: float = 5.0) -> bool:
        """Wait for the condition; False if time runs out."""
        wake = asyncio.Event()
        self._waiters.add(wake)
        try:
            return await wait_for(condition, wake, timeout)
        finally:
            self._waiters.discard(wake)

    def wake_waiters(self) -> None:
        for wake in self._waiters:
            wake.set()

    def history(self, channel: Channel, user: str = "alice") -> list[Message]:
        """What this user can see in the channel now, oldest first."""
        return [
            message
            for message in self.messages.values()
            if message.channel is channel and not message.deleted and (not message.ephemeral or message.caller == user)
        ]

    def new_id(self) -> int:
        return (int(self.clock() * 1000) - EPOCH_MS) << 22 | next(self._counter) % (1 << 22)

    def age_of(self, snowflake: int) -> float:
        return self.clock() - ((snowflake >> 22) + EPOCH_MS) / 1000

    def privileges_of(self, user: str, guild: str) -> tuple[str, ...]:
        return ("administrator",) if user in self.admins else self.members[guild, user].privileges

    def permissions_of(self, user: str, guild: str) -> int:
        privileges = self.privileges_of(user, guild)
        if "administrator" in privileges:
            return ALL_PERMISSIONS
        return EVERYONE | sum(PERMISSIONS[name] for name in privileges)

    def bot_permissions(self, channel: Channel) -> int:
        held = self.permissions_of(BOT, channel.guild) if channel.guild else EVERYONE
        place = channel.parent or channel
        hidden = 0 if place.opened_by is None else PERMISSIONS["view_channel"]
        return held if held == ALL_PERMISSIONS else held & ~place.denied & ~hidden

    def bot_may(self, permission: str, channel: Channel) -> bool:
        return bool(self.bot_permissions(channel) & PERMISSIONS[permission])

    def lacks_bot(self, channel: Channel) -> bool:
        """Whether only a user's own install of the app works here."""
        return channel.group or channel.guild in self.foreign

    def bot_sees(self, channel: Channel) -> bool:
        return not self.lacks_bot(channel) and self.bot_may("view_channel", channel) and self.bot_knows(channel)

    def bot_knows(self, channel: Channel) -> bool:
        """Whether the gateway tells the bot that a channel or thread exists."""
        return not channel.private or channel.joined or self.bot_may("manage_threads", channel)

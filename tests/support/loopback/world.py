"""What a test can change around the bot: servers, channels, members, roles and faults."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tests.support.loopback import payloads
from tests.support.loopback.gateway import Gateway, Session
from tests.support.loopback.mentions import pinged_by
from tests.support.loopback.models import BOT, GROUP_CHAT, Channel, Fault, Member, Message, Role, id_of
from tests.support.loopback.protocol import EVERYONE, PERMISSIONS, PRIVILEGES
from tests.support.loopback.state import State


class World(State):
    def __init__(self, **switches: Any) -> None:
        super().__init__(**switches)
        self.gateway = Gateway(self)
        self.channel()

    @property
    def sessions(self) -> dict[str, Session]:
        return self.gateway.sessions

    def is_ready(self, shard_ids: Collection[int] | None = None) -> bool:
        """Whether these shards, or all, are connected, and commands are registered."""
        return self.gateway.is_connected(shard_ids) and any(self.commands.values())

    # Channels

    def channel(self, name: str = "general", guild: str | None = "home") -> Channel:
        """Get or create a channel, a thread ("parent/name"), a group chat, or the DM of the user `name`."""
        key = id_of("channel", f"{guild}#{name}")
        if key in self.channels:
            return self.channels[key]
        if guild in (None, GROUP_CHAT):
            return self.channels.setdefault(key, Channel(key, name, None, group=guild == GROUP_CHAT))
        self._create_guild(guild)
        parent = self.channel(name.split("/")[0], guild) if "/" in name else None
        self.channels[key] = Channel(key, name, guild, parent)
        self._announce(self.channels[key], "CREATE")
        return self.channels[key]

    def private_thread(self, name: str, guild: str = "home") -> Channel:
        """Create a thread ("parent/name") that the bot is not in. Mentioning the bot there adds it."""
        key = id_of("channel", f"{guild}#{name}")
        self.channels[key] = Channel(key, name, guild, self.channel(name.split("/")[0], guild), private=True)
        self._announce(self.channels[key], "CREATE")
        return self.channels[key]

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Set which permissions the bot lacks in a channel and its threads; none restores them all."""
        channel.denied = sum(PERMISSIONS[name] for name in permissions)
        self._announce(channel, "UPDATE")

    def hide(self, channel: Channel, *roles: str) -> None:
        """Close a channel to all but these roles. A bot that is no administrator is told only that it exists."""
        assert channel.guild
        channel.opened_by = tuple(self.role(name, channel.guild).name for name in roles)
        self._announce(channel, "UPDATE")

    def archive(self, thread: Channel, *, locked: bool = False) -> None:
        thread.archived, thread.locked = True, locked
        self._announce(thread, "UPDATE")

    def reopen(self, thread: Channel) -> None:
        if thread.archived:
            thread.archived = thread.locked = False
            self._announce(thread, "UPDATE")

    def delete_channel(self, channel: Channel) -> None:
        """Delete a channel with its threads and messages: later calls about it answer 404 10003."""
        for place in self.channels.values():
            if place is channel or place.parent is channel:
                place.deleted = True
                self._announce(place, "DELETE")
        for message in self.messages.values():
            if message.channel.deleted:
                self.messages[message.id] = replace(message, deleted=True)

    # Servers

    def remove_bot(self, guild: str = "home") -> None:
        """Kick the bot. If it is offline, it only finds the server missing when it next connects."""
        self.gateway.tell_guild(guild, "GUILD_DELETE", {"id": str(id_of("guild", guild))})
        self.foreign.add(guild)

    def add_bot(self, guild: str = "home") -> None:
        """Invite the bot, or end the server's outage."""
        recovered = {"unavailable": False} if guild in self.unavailable else {}
        if not recovered:
            self.invited_at[guild] = self.clock()
        self._create_guild(guild)
        self.foreign.discard(guild)
        self.unavailable.discard(guild)
        self.gateway.tell_guild(guild, "GUILD_CREATE", payloads.guild(self, guild) | recovered)

    def outage(self, guild: str = "home") -> None:
        """Make a server unavailable, which a bot must not take for being removed."""
        self.unavailable.add(guild)
        self.gateway.tell_guild(guild, "GUILD_DELETE", {"id": str(id_of("guild", guild)), "unavailable": True})

    # Members and roles

    def rename(self, user: str, global_name: str | None) -> None:
        """Set the name that a user shows everywhere. Tests go on calling them `user`."""
        self.global_names[user] = global_name

    def nickname(self, user: str, nick: str | None, guild: str = "home") -> None:
        self.members[guild, user].nick = nick

    def leave(self, user: str, guild: str = "home") -> None:
        """The user leaves the server, until they next act in it. Without the members intent no event says so."""
        self.members[guild, user] = Member(left=True)

    def grant(self, user: str, *privileges: str, guild: str = "home") -> None:
        """Set what a user, or BOT, may do beyond everyone else, such as "manage_guild"; none takes it all away."""
        if unknown := set(privileges) - set(PRIVILEGES):
            raise ValueError(f"{unknown} is not among {PRIVILEGES}")
        self._create_guild(guild)
        self.members[guild, user].privileges = privileges
        if user == BOT:
            update = payloads.member(self, guild, BOT) | {"guild_id": str(id_of("guild", guild))}
            self.gateway.tell_guild(guild, "GUILD_MEMBER_UPDATE", update)
            for place in self.channels.values():
                if place.guild == guild and place.opened_by is not None:
                    self._announce(place, "UPDATE")

    def role(self, name: str, guild: str = "home", *, mentionable: bool | None = None) -> Role:
        """Get, create or change a role. A new one is not mentionable, as on Discord."""
        self._create_guild(guild)
        event = "GUILD_ROLE_UPDATE" if name in self.roles[guild] else "GUILD_ROLE_CREATE"
        role = self.roles[guild].setdefault(name, Role(id_of("role", f"{guild}#{name}"), name))
        if mentionable is not None:
            role.mentionable = mentionable
        self.gateway.tell_guild(guild, event, {"guild_id": str(id_of("guild", guild)), "role": payloads.role(role)})
        return role

    # Messages

    def pings(self, message: Message) -> set[str]:
        """Whom the message notifies: users by name, roles as "@name", and "@everyone" or "@here"."""
        return pinged_by(self, message)

    def delete(self, message: Message) -> None:
        """Delete a message, as a moderator would: later calls about it answer 404 10008."""
        self.store(replace(self.messages[message.id], deleted=True), "MESSAGE_DELETE")

    def store(self, message: Message, event: str | None) -> None:
        self.messages[message.id] = message
        if event == "MESSAGE_CREATE" or (event and not message.ephemeral):
            self.gateway.dispatch(message.channel, event, payloads.message(self, message))

    def forget(self, *, older_than: float = 30.0, keep: int = 3) -> None:
        """Free memory in a long run: clear `requests`, and drop old tokens and messages, with their files.

        The bot's `keep` newest messages in each channel stay, however old.
        """
        self.requests.clear()
        self.tokens = {key: action for key, action in self.tokens.items() if self.age_of(int(key[1:])) < older_than}
        self.nonces = {nonce: sent for nonce, sent in self.nonces.items() if self.age_of(sent.id) < older_than}
        kept: Counter[int] = Counter()
        for message in reversed(list(self.messages.values())):
            if message.author == BOT and not message.deleted and kept[message.channel.id] < keep:
                kept[message.channel.id] += 1
            elif self.age_of(message.id) >= older_than:
                del self.messages[message.id]

    # Faults

    def fail(self, status: int, code: int = 0, route: str = "*", **how: Any) -> None:
        """Refuse or delay the next matching request; `Fault` lists the options."""
        self.faults.append(Fault(status, code, route, **how))

    def expire_tokens(self) -> None:
        """End every interaction token so far. The bot cannot know, so using one is refused but is no violation."""
        self.tokens.clear()

    def drop_gateway(self, *, resumable: bool = True) -> None:
        """Cut the websockets. Events are replayed on RESUME, or lost if the session is not resumable."""
        self.gateway.drop(resumable=resumable)

    def _create_guild(self, guild: str) -> None:
        if guild in self.roles:
            return
        # Bots work out a message author's permissions from roles, so each privilege is a role.
        roles = [Role(id_of("guild", guild), "@everyone", permissions=EVERYONE, position=0)]
        roles += [
            Role(id_of("role", f"{guild}#{name}"), name, permissions=PERMISSIONS[name], position=5)
            for name in PRIVILEGES
        ]
        self.roles[guild] = {role.name: role for role in roles}
        if self.gateway.session_for(guild):  # as one that has had the bot all along: only `add_bot` is an invitation
            self.gateway.tell_guild(guild, "GUILD_CREATE", payloads.guild(self, guild) | {"unavailable": False})

    def _announce(self, channel: Channel, change: str) -> None:
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        if self.bot_knows(channel):
            self.gateway.tell_guild(channel.guild, event, payloads.gateway_channel(self, channel))

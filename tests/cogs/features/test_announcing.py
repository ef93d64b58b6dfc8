"""Trying announcements again when a server changes."""

import asyncio


async def test_a_burst_of_channel_updates_asks_the_database_twice(discord, hosted, monkeypatch):
    asked, answered = [], asyncio.Event()

    async def retry_in(guild_id):
        asked.append(guild_id)
        await answered.wait()

    monkeypatch.setattr(hosted.app.outbox, "retry_in", retry_in)
    channel = discord.channel()
    for _ in range(50):
        discord.deny(channel)
    discord.deny(channel, "attach_files")
    cached = hosted.client.get_channel(channel.id)
    assert await discord.until(lambda: asked and not cached.permissions_for(cached.guild.me).attach_files)
    answered.set()
    assert await discord.until(discord.bot_is_idle) and len(asked) == 2

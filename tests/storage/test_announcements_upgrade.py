"""What the release had yet to send is queued after the upgrade."""

from sqlalchemy import select

from bot.app.announcements.outbox import Outbox
from bot.contest.announcements import Shards
from bot.contest.days import FIRST_DAY
from bot.storage import schema
from bot.storage.backups import tables_at
from bot.storage.database import Database
from bot.storage.maintenance import alter
from bot.storage.upgrade import upgrade
from tests.storage.filling import value_for

NOW, DAY, GUILD = 1_804_507_200.0, FIRST_DAY + 431, 109226947125951710


def insert(connection, name, *changes):
    table = next(table for table in tables_at("0002") if table.name == name)
    for number, changed in enumerate(changes):
        connection.execute(table.insert(), {c.name: value_for(c, number) for c in table.columns} | changed)


def as_released(connection):
    titles = ("Daily #432", "Doodle daily #7", "Duel", "")
    insert(connection, "games", *({"kind": "daily" if "#" in title else "duel", "title": title} for title in titles))
    entry = {"series": "match", "day": DAY, "channel_id": 5, "closes_at": NOW + 60, "finished_at": NOW - 5}
    entry |= {"announced": False, "removed": False, "settled": False, "guild_id": GUILD}
    told, playing = entry | {"guild_id": 2, "announced": True}, entry | {"guild_id": 3, "finished_at": None}
    insert(connection, "entries", entry, entry, told, playing)
    in_doubt = {"guild_id": GUILD, "channel_id": 6, "post_due_at": NOW, "post_tried_at": NOW - 120}
    tomorrow = {"guild_id": 2, "channel_id": 7, "post_due_at": NOW + 60, "post_tried_at": None}
    insert(connection, "servers", in_doubt, tomorrow, {"guild_id": 3, "channel_id": None})


async def test_unsent_results_and_posts_are_queued_and_dailies_get_their_dates(database_url, clock):
    await upgrade(database_url, "0002")
    await alter(database_url, as_released)
    clock.now = NOW
    async with Database.open(database_url) as database:
        outbox, leased = Outbox(database, clock), []
        for clock.now in (NOW, NOW, NOW + 10):
            leased += await outbox.exchange([], await outbox.due(Shards(), (), 9))
        assert [(each.key, each.channel_id, each.tried_at) for each in leased] == [
            (f"card:{GUILD}:match:{DAY}", 5, None),
            (f"post:{GUILD}", None, NOW - 120),
        ]
        clock.now = NOW + 60
        assert "post:2" in await outbox.due(Shards(), (), 9)
        async with database.read() as connection:
            dates = list(await connection.scalars(select(schema.games.c.day).order_by(schema.games.c.id.desc())))
    assert dates == [DAY, FIRST_DAY + 6, None, None]

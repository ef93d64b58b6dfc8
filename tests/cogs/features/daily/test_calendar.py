"""The calendar of past dailies in Discord."""

from tests.support.contests import MONDAY, moment, type_daily
from tests.support.hosting import labels_of
from tests.support.tapping import keys_of


def menus_of(message):
    return [[option["label"] for option in each["options"]] for each in message.controls if "options" in each]


async def calendar(discord):
    return (await discord.click((await discord.slash("stats")).last, "Past dailies")).last


async def test_a_full_month_fits_and_a_day_leads_to_its_practice(monday, clock):
    await type_daily(monday)
    clock.now = moment("2027-03-31 12:00")
    month = await calendar(monday)
    assert month.ephemeral and month.attachments and "8 March: 3 stars · 2 moves" in month.text
    assert menus_of(month) == [
        [f"{day} March" for day in range(last, first, -1)] for last, first in ((31, 15), (15, 0))
    ]
    day = (await monday.select(month, f"day:match:{MONDAY.toordinal()}", target="choose~")).last
    assert day.id == month.id and not day.attachments and "Review" in labels_of(day)
    assert keys_of((await monday.click(day, "Practise")).last)


async def test_without_pictures_it_lists_the_days_played(monday):
    await type_daily(monday)
    monday.deny(monday.channel(), "attach_files")
    month = await calendar(monday)
    assert not month.attachments and "March 2027 · Daily · 3 stars\n8 March: 3 stars · 2 moves" in month.text
    assert len(menus_of(month)) == 1

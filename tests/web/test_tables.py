from bot.app.competition.table_list import all_tables
from tests.support.contests import CLEAR, clear_daily, moment, plant
from tests.support.hosting import actor
from tests.support.pages import page_of, texts_in


def names_in(panel):
    return [row["name"] for block in panel["blocks"] if block["kind"] == "table" for row in block["rows"]]


async def test_every_table_opens_and_shows_this_server_alone(lite, visits, clock):
    clock.now = moment("2027-03-08 12:00")
    await plant(lite)
    for number in range(11):
        await clear_daily(lite, actor(f"member{number}"), moves=2 + number)
    await clear_daily(lite, actor("stranger", guild="away"))
    page = await page_of(lite, visits, actor("member0"))

    today = await page.send("today:match")
    assert names_in(today) == [f"member{number}" for number in range(10)]
    assert names_in(await page.press(today["blocks"], "Next")) == ["member0", "member10"]
    assert names_in(await page.press(today["blocks"], "Yesterday")) == []
    assert names_in(await page.press(today["blocks"], "Week"))[0] == "member0"
    for table in all_tables():
        opened = await page.press(today["blocks"], str(table.name))
        assert [each["label"] for each in opened["blocks"][0]["options"] if each["chosen"]] == [str(table.name)]
    assert "stranger" not in "".join(page.heard)

    figures = {stat["label"]: stat["value"] for stat in (await page.send("stats"))["blocks"][0]["stats"]}
    assert figures["Streak"] == "1"


async def test_a_session_from_a_direct_message_has_no_tables(lite, visits):
    page = await page_of(lite, visits, actor(guild=None))
    assert "belong to servers" in (await page.send("today:match"))["text"]


async def test_a_dailys_result_offers_a_reminder_until_one_is_set(lite, visits, clock):
    clock.now = moment("2027-03-08 12:00")
    await plant(lite)
    page = await page_of(lite, visits, actor())
    await page.send("daily:match")
    await page.play(CLEAR)
    result = await page.until(lambda board: "Remind me" in str(board["notes"]))

    offer = await page.press(result["notes"], "Remind me")
    saved = await page.press(offer["blocks"], "Daily reminder: 00:00")
    assert "one DM at 00:00" in texts_in(saved["blocks"])
    assert (await lite.reminders.choice_of(actor())).hour == 0
    assert "Remind me" not in str((await page.send("daily:match"))["notes"])
    await page.press(saved["blocks"], "Daily reminder: off")
    assert (await lite.reminders.choice_of(actor())).hour is None

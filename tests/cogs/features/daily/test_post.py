import asyncio
import io
from datetime import timedelta

import pytest
from PIL import Image

from bot.cogs.messaging import courier
from bot.cogs.messaging.cards import MAX_TEXT
from tests.support.contests import (
    CLEAR,
    DOODLE,
    MONDAY,
    cards_in,
    clear_daily,
    moment,
    plant,
    posts_in,
    seen_by_all,
    set_up_posts,
    type_daily,
)
from tests.support.faults import SEND
from tests.support.hosting import actor
from tests.support.loopback import CUT, id_of
from tests.support.tapping import keys_of

HISTORY = "GET /channels/*/messages"


@pytest.fixture
async def tuesday(monday, clock):
    """Just after midnight, with Monday's post sent and Tuesday's due."""
    await set_up_posts(monday)
    await type_daily(monday)
    clock.now = moment("2027-03-09 00:00:01")
    return monday


async def test_its_buttons_play_and_name_the_newest_solution(hosted, tuesday):
    await plant(hosted.app, MONDAY - timedelta(1))
    await hosted.chores.every_minute()
    post = posts_in(tuesday)[-1]
    assert "1. alice" in post.text and not tuesday.pings(post)
    assert keys_of((await tuesday.click(post, "Play", "bob")).last)
    line = (await tuesday.click(post, "Solution of Daily #431")).last
    assert "**Daily #431**" in line.text
    assert line.ephemeral and "A1 B1" in line.text and line.attachments[0].data.startswith(b"GIF")
    assert "unranked" in (await tuesday.click(line, "Try it yourself (unranked)")).text


async def test_results_go_to_the_chosen_channel(tuesday):
    assert "**alice**" in cards_in(tuesday, "daily")[-1].text and seen_by_all(tuesday) == []


async def test_rounds_at_once_and_new_settings_send_no_second_post(hosted, tuesday):
    await asyncio.gather(*(hosted.chores.every_minute() for _ in range(3)))
    for zone in ("Honolulu", "UTC"):
        await set_up_posts(tuesday, timezone=zone)
        await hosted.chores.every_minute()
    assert len(posts_in(tuesday)) == 2


async def test_days_of_downtime_are_not_made_up(hosted, tuesday, clock):
    clock.advance(days=3)
    await hosted.chores.every_minute()
    assert len(posts_in(tuesday)) == 2 and "12 March" in posts_in(tuesday)[-1].text


async def test_a_post_that_arrived_before_a_crash_is_not_sent_again_hours_later(hosted, tuesday, clock):
    tuesday.fail(CUT, route=SEND, applied=True)
    await hosted.chores.every_minute()
    await hosted.restart()
    clock.advance(hours=5)
    tuesday.nonces.clear()
    await hosted.chores.every_minute()
    assert len(posts_in(tuesday)) == 2 and (await hosted.app.morning_posts.due(id_of("guild", "home"))).next_at


async def test_a_post_that_failed_is_tried_again(hosted, tuesday, clock):
    tuesday.fail(503, route=SEND)
    await hosted.chores.every_minute()
    assert len(posts_in(tuesday)) == 1
    clock.advance(minutes=3)
    await hosted.chores.every_minute()
    assert len(posts_in(tuesday)) == 2


async def test_it_waits_for_a_missing_permission_without_asking_discord(hosted, tuesday):
    async def round_without(*permissions):
        tuesday.deny(tuesday.channel("daily"), *permissions)
        tuesday.requests.clear()
        await tuesday.until(tuesday.bot_is_idle)
        await hosted.chores.every_minute()

    await round_without("send_messages")
    assert tuesday.requests == []
    await round_without("attach_files")
    assert "1\\. alice" in posts_in(tuesday)[-1].text and not posts_in(tuesday)[-1].attachments


@pytest.mark.parametrize(("tied", "named"), [(2, "**p0** and **p1**"), (5, "5 players")])
async def test_a_tie_in_the_doodle_daily_favours_nobody(hosted, monday, clock, tied, named):
    await plant(hosted.app, game=DOODLE)
    for number in range(tied):
        await monday.slash("daily", f"p{number}", game="doodle")
        await monday.slash("move", f"p{number}", cells=CLEAR)
    clock.advance(days=1)
    await set_up_posts(monday)
    assert f"Yesterday's Doodle daily: won by {named}, score 4." in posts_in(monday)[-1].text


async def test_a_first_post_that_fails_is_no_error_of_the_admins(hosted, monday, clock):
    monday.fail(503, route=SEND)
    saved = await set_up_posts(monday)
    assert "Saved." in saved.text and "Error id" not in saved.text and posts_in(monday) == []
    clock.advance(minutes=3)
    await hosted.chores.every_minute()
    assert len(posts_in(monday)) == 1


async def test_where_discord_has_limited_uploads_it_is_text_and_says_why(hosted, tuesday):
    tuesday.limited_uploads.add("home")
    await hosted.chores.every_minute()
    _, post = posts_in(tuesday)
    assert "alice" in post.text and "limited uploads" in post.text and not post.attachments


async def test_a_final_refusal_costs_one_request_and_only_that_days_post(hosted, tuesday, clock):
    tuesday.fail(403, 160005, route=SEND, times=-1)
    for _ in range(3):
        await hosted.chores.every_minute()
        clock.advance(hours=1)
    assert [status for _, status in tuesday.requests].count(403) == 1
    tuesday.faults.clear()
    clock.advance(days=1)
    await hosted.chores.every_minute()
    assert "10 March" in posts_in(tuesday)[1].text


async def test_a_blocked_channel_delays_no_other_server(hosted, monday, clock):
    for guild in ("home", "away"):
        monday.channel("daily", guild)
        await set_up_posts(monday, guild=guild)
    monday.fail(0, route=SEND, held_by=(released := asyncio.Event()))
    clock.advance(days=1)
    hosted.app.outbox.wake()
    assert await monday.until(lambda: len(posts_in(monday) + posts_in(monday, guild="away")) == 3)
    released.set()
    await hosted.chores.every_minute()
    assert len(posts_in(monday)) == len(posts_in(monday, guild="away")) == 2


async def test_a_large_field_with_the_longest_names_fits_as_text(hosted, monday, clock):
    await set_up_posts(monday)
    for number in range(22):
        await clear_daily(hosted.app, actor(f"{'_*' * 15}{number}"))
    clock.advance(days=1)
    monday.deny(monday.channel("daily"), "attach_files")
    await monday.until(monday.bot_is_idle)
    await hosted.chores.every_minute()
    text = posts_in(monday)[-1].components[0]["content"]
    assert len(text) < MAX_TEXT and "Attach Files" in text and "Group streak: 1 day." in text


async def test_the_fullest_post_fits_one_phone_screen(hosted, monday, clock):
    """A phone shows 340 by 640 pixels of chat. A line holds 40 characters and is 20 high; a row of buttons is 40."""
    await plant(hosted.app, count=7, game=DOODLE)
    await set_up_posts(monday)
    for day in range(7):
        for number in range(12 if day == 6 else 2):
            await clear_daily(hosted.app, actor(f"player{number}"), moves=2 + number + (day < 6))
        await monday.slash("daily", game="doodle")
        await monday.slash("move", cells=CLEAR)
        clock.advance(days=1)
    await hosted.chores.every_minute()
    post = posts_in(monday)[-1]
    lines = next(part["content"] for part in post.components if "content" in part).replace("*", "").splitlines()
    assert all(any(said in line for line in lines) for said in ("Most improved", "Doodle champion", "Group streak"))
    width, height = Image.open(io.BytesIO(post.attachments[0].data)).size
    assert height * 340 / width + 20 * sum(-(-len(line) // 40) for line in lines) + 2 * 40 <= 640


@pytest.fixture
async def pinged_by(hosted, monday, clock):
    """The post pings a role. Returns a function that moves to a time on Tuesday, and lists each post's pings."""
    await set_up_posts(monday, role="fans")
    await type_daily(monday)

    async def pinged_by(time):
        await monday.until(monday.bot_is_idle)
        clock.now = moment(f"2027-03-09 {time}")
        await hosted.chores.every_minute()
        return [monday.pings(post) for post in posts_in(monday)[1:]]

    return pinged_by


@pytest.mark.parametrize(("status", "code"), [(403, 0), (403, 50001), (404, 0), (404, 10003)])
async def test_a_refused_look_at_the_history_does_not_lose_it(monday, pinged_by, status, code):
    monday.fail(503, route=SEND)
    monday.fail(status, code, route=HISTORY)
    assert await pinged_by("00:00") == []
    assert await pinged_by("00:01") == [{"@fans"}]


@pytest.mark.parametrize(
    ("status", "code", "said"),
    [(403, 0, "code is 0"), (404, 0, "code is 0"), (403, 50013, "lack a permission"), (403, 40333, "code is 40333")],
)
async def test_a_refusal_that_may_pass_is_shown_and_tried_again(monday, pinged_by, status, code, said):
    monday.fail(status, code, route=SEND, times=2)
    assert await pinged_by("00:00") == []
    assert said in (await monday.slash("server", "admin")).text
    assert await pinged_by("00:02") == [{"@fans"}]
    assert "refused" not in (await monday.slash("server", "admin")).text


async def test_a_lasting_refusal_costs_a_few_requests_a_day(monday, pinged_by):
    monday.fail(403, 50013, route=SEND, times=-1)
    for hour in range(24):
        await pinged_by(f"{hour:02}:00")
    assert [status for _, status in monday.requests].count(403) == 8


async def test_requests_pause_before_discord_would_ban_the_address(monday, pinged_by, monkeypatch):
    monkeypatch.setattr(courier, "MOST_REFUSALS", 2)
    monday.fail(403, route=SEND, times=2)
    for time in ("00:00", "00:02", "00:07", "00:09"):
        assert await pinged_by(time) == []
    assert await pinged_by("00:20") == [{"@fans"}]


@pytest.mark.parametrize("obstacle", ["no permission", "refused", "too many messages"])
async def test_a_post_that_may_have_arrived_never_pings_again(monday, pinged_by, monkeypatch, obstacle):
    if obstacle == "no permission":
        monday.deny(monday.channel("daily"), "read_message_history")
    elif obstacle == "refused":
        monday.fail(403, route=HISTORY)
    else:
        monkeypatch.setattr(courier, "_MOST_SEARCHED", 1)
    monday.fail(CUT, route=SEND, applied=True)
    assert await pinged_by("00:00") == [{"@fans"}]
    monday.nonces.clear()
    assert await pinged_by("00:10") == [{"@fans"}, set()] and posts_in(monday)[-1].silent


@pytest.mark.parametrize("days", [3, 30])
@pytest.mark.parametrize("restarts", [False, True])
async def test_after_a_clock_that_was_ahead_tomorrows_comes_and_todays_not_twice(
    hosted, tuesday, clock, days, restarts
):
    for step in (0, days, -days, 1):
        clock.advance(days=step)
        if restarts and step < 0:
            await hosted.restart()
        tuesday.nonces.clear()
        await hosted.chores.every_minute()
    _welcome, today, _early, tomorrow = posts_in(tuesday)
    assert "9 March" in today.text and "10 March" in tomorrow.text

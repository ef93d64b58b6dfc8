"""The page in Chromium, played by touch and by keys."""

import asyncio
import re
import sys
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
from aiohttp.test_utils import unused_port
from playwright.async_api import expect

import translation
from bot.game.doodle_digits import DIGITS_PER_BONUS
from bot.game.notation import parse_line, read_play
from bot.game.registry import game_type
from bot.game.rules import Level
from renderers.view import Theme
from tests.support.browser import AXE, DESKTOP, PHONE, SMALL_PHONE, Tab, Wire
from tests.support.contests import CLEAR, clear_daily, plant
from tests.support.hosting import actor, board_in, score_of
from tests.support.installed import require
from tests.support.loopback import StandIn
from tests.support.pages import start_on
from tests.support.pars import par_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

BY_TOUCH_AND_BY_KEYS = pytest.mark.parametrize("by_keys", [False, True], ids=["touch", "keys"])
HUGE = "12.55.341" + "2341" * 747
_WATCH_MARKS = """() => {
  const overlay = document.querySelector(".overlay");
  const running = () => overlay.getAnimations({ subtree: true }).map((each) => each.animationName);
  const note = () => (window.marked ??= [overlay.textContent, running()]);
  new MutationObserver(note).observe(overlay, { childList: true });
}"""


async def until_turn(app, record, turn):
    async with asyncio.timeout(20):
        while (await app.store.load(record.id)).game.turn < turn:
            await asyncio.sleep(0.02)


@pytest.mark.parametrize(("course", "by_keys"), [("match", False), ("doodle", True)])
async def test_a_newcomer_is_offered_the_tutorial_and_finishes_it(host, course, by_keys):
    game = game_type(course)
    tab, _ = await host.open(None, game.default_variant, device=DESKTOP if by_keys else PHONE)
    await tab.press("New here?")
    for number, lesson in enumerate(game.lessons, 1):
        await expect(tab.page.get_by_role("heading", level=1)).to_have_text(str(lesson.title))
        await tab.play([read_play(task.answer) for task in lesson.tasks], by_keys=by_keys)
        await tab.says(str(lesson.moral))
        way_on = "Next" if number < len(game.lessons) else f"Play {game.name}"
        await (tab.page.keyboard.press("Enter") if by_keys else tab.press(way_on))
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text(str(game.name))
    await expect(tab.button("New here?")).to_have_count(0)


@BY_TOUCH_AND_BY_KEYS
async def test_a_sheet_of_number_match_is_cleared_and_reviewed(host, by_keys):
    board, device = ("494", DESKTOP) if by_keys else (None, PHONE)
    tab, record = await host.open(board, device=device, seed=7, motion="no-preference")
    par = await asyncio.to_thread(par_of, record.game.setup)
    line = [effect.play for _, effect in record.game.rules.follow(record.game.position, par.line)]
    await tab.play(line, by_keys=by_keys)
    await expect(tab.page.get_by_text("Stage 1 cleared!")).to_be_visible()
    await tab.says(f"Score {par.score}.")
    await expect(tab.grid.get_by_role("gridcell")).to_have_count(35)
    if by_keys:
        await tab.press("Review")
        await tab.press("Your moves")
        await tab.press("Step forward")
        await tab.page.keyboard.press("Enter")
        await expect(tab.page.get_by_role("grid", name="Your moves").get_by_role("gridcell")).to_have_count(6)
        await expect(tab.page.get_by_text(f"Step 2 of {len(par.line)}")).to_be_visible()


@BY_TOUCH_AND_BY_KEYS
async def test_a_field_of_doodle_digits_is_cleared(host, by_keys):
    tab, record = await host.open("128837465/59", "classic", Level.ADVANCED, device=DESKTOP if by_keys else PHONE)
    await tab.play(parse_line("i1 a2; a1 b2; c1 d1; e1 f1; g1 h1; add; b1 c2"), by_keys=by_keys)
    await tab.says("You win")
    assert (await host.app.store.load(record.id)).game.position.score == 12
    await (tab.page.keyboard.press("Enter") if by_keys else tab.press("New game"))
    await tab.says("Score 0")


@BY_TOUCH_AND_BY_KEYS
async def test_a_daily_ends_with_its_result_and_the_table_in_which_names_stay_text(host, by_keys):
    name = "<b>x</b><img src=x>"
    await plant(host.app)
    await clear_daily(host.app, actor(name), moves=3)
    tab, _ = await host.open(device=DESKTOP if by_keys else PHONE)
    await tab.choose("Play the Number Match daily")
    await expect(tab.grid.get_by_role("gridcell")).to_have_count(4)
    await tab.play(parse_line(CLEAR), by_keys=by_keys)
    await expect(tab.page.locator(".share")).to_contain_text("🏆")
    await tab.page.reload()
    await expect(tab.page.locator(".share")).to_contain_text("🏆")
    await tab.press("Leaderboard")
    await expect(tab.page.locator("tbody th")).to_have_text(["alice (you)", name])


async def test_dragging_typing_and_the_letter_keys(host):
    tab, _ = await host.open("379146283/75")
    await tab.drag("a1", "b1")
    await tab.says("Score 2")
    await expect(tab.page.get_by_role("gridcell", name="A1, crossed")).to_be_visible()
    # The key that a Dvorak keyboard has in the place of Z.
    await tab.grid.dispatch_event("keydown", {"key": ";", "code": "KeyZ"})
    await tab.settled()
    await tab.says("Score 2")
    await tab.page.keyboard.press("z")
    await expect(tab.page.get_by_role("gridcell", name="A1, 3")).to_be_visible()
    await tab.page.keyboard.press("t")
    await tab.page.keyboard.type("c1 d1; a1 b1\n")
    await tab.says("Score 4")
    await tab.page.keyboard.type("z9 q\n")
    await expect(tab.page.get_by_role("textbox")).to_have_value("z9 q")
    await tab.page.keyboard.press("Escape")
    await tab.page.keyboard.press("h")
    await tab.says("Hint:")
    await tab.press("Restart")
    await tab.page.get_by_role("dialog").get_by_role("button", name="Restart").tap()
    await tab.says("Score 0")


async def test_taps_do_not_wait_for_the_server_and_a_refused_one_rolls_back(host):
    tab, record = await host.open("727195546/3.......7/88")
    await (wire := Wire()).tap_into(tab)
    wire.hold()
    await tab.tap("d1", "e1", "a1", "c1", "a2", "i2")
    await expect(tab.page.get_by_role("gridcell", name="D1, crossed")).to_be_visible()
    await expect(tab.grid.get_by_role("rowheader")).to_have_text(["1", "3"])
    await tab.says("Score 0")
    wire.release()
    await tab.says("Score 21")
    await tab.tap("a1", "c1")
    await tab.says("B1 is in the way")
    await expect(tab.cell("b1")).to_have_class(re.compile("blocking"))
    assert str((await host.app.store.load(record.id)).game.position.board) == "727..5546/88"

    cells = tab.grid.get_by_role("gridcell")
    for button, count in (("Add", 20), ("Undo", 11)):
        wire.hold()
        await tab.press(button)
        await expect(cells).to_have_count(count)
        wire.release()
        await tab.settled()


async def test_a_row_that_two_unconfirmed_moves_empty_goes_at_once(host):
    tab, _ = await host.open("123412341/55.....37/12")
    await (wire := Wire()).tap_into(tab)
    wire.hold()
    await tab.tap("a2", "b2", "h2", "i2")
    await expect(tab.grid.get_by_role("rowheader")).to_have_text(["1", "3"])
    wire.release()
    await tab.says("Row 2 gone")


async def test_moves_whose_answers_were_lost_count_once_after_a_reload(host):
    tab, record = await host.open("3719465")
    await (wire := Wire()).tap_into(tab)
    wire.hold()
    await tab.press("Undo")  # refused now, but sent again later it would take back the Add
    await tab.tap("a1", "b1")
    await tab.press("Add")
    await until_turn(host.app, record, 2)
    wire.held = None
    await tab.page.reload()
    await tab.says("Score 2")
    await tab.settled()
    await expect(tab.button("Add")).to_have_text("Add (3)")
    assert (await host.app.store.load(record.id)).game.turn == 2


async def test_add_pressed_twice_in_a_blink_is_one_add(host):
    tab, record = await host.open("3719465")
    await tab.button("Add").evaluate(
        "(add) => new Promise((done) => (add.click(), setTimeout(() => done(add.click()), 120)))"
    )
    await tab.settled()
    await expect(tab.button("Add")).to_have_text("Add (3)")
    assert (await host.app.store.load(record.id)).game.turn == 1


@pytest.mark.parametrize("button", ["Hint", "Undo"])
async def test_a_ready_bonus_is_put_away_by_another_button(host, button):
    tab, record = await host.open("37194628", "classic", Level.BEGINNER)
    earned = replace(record.game, position=replace(record.game.position, moves=DIGITS_PER_BONUS // 2))
    async with host.app.store.transaction() as transaction:
        await transaction.save(record, replace(record, game=earned))
    await expect(tab.button("Bonus")).to_have_text("Bonus (1)")
    await tab.press("Bonus")
    await expect(tab.button("Bonus")).to_have_attribute("aria-pressed", "true")
    await tab.press(button)
    await tab.settled()
    await expect(tab.button("Bonus")).to_have_attribute("aria-pressed", "false")
    await tab.tap("a1", "b1")
    await tab.says("Score 2.")


async def test_a_used_link_says_how_to_get_another(host):
    link = await host.link(actor())
    first = await host.visit(link)
    await first.says("Score 0")
    assert "#" not in first.page.url
    second = await host.visit(link)
    await expect(second.page.get_by_role("alert")).to_contain_text("press Open board in Discord")


async def test_a_huge_field_scrolls_under_its_column_labels_and_warns_of_the_next_add(host):
    tab, _ = await host.open(HUGE, "classic", Level.PRO, device=SMALL_PHONE)
    labels = tab.page.locator("#stage .labels")
    top = (await labels.bounding_box())["y"]
    await tab.tap("a333")
    await expect(tab.cell("a333")).to_have_attribute("aria-selected", "true")
    await expect(tab.cell("a333")).to_be_in_viewport()
    assert (await labels.bounding_box())["y"] == top
    await expect(tab.page.locator("[name=add]")).to_have_text("Add (loses)")


async def test_rows_of_a_long_field_keep_their_order_and_room_as_they_go_and_come_back(host):
    full, pair = "123412341/", "55......./"
    tab, _ = await host.open(full * 6 + pair * 10 + full * 60 + "1", "classic", Level.PRO)

    async def check(numbers):
        await expect(tab.page.locator("#stage [role=rowheader]")).to_have_text(list(map(str, numbers)))
        first, second, last = [(await tab.centre_of(label))[1] for label in ("a1", "a2", "a77")]
        assert (last - first) / (second - first) == pytest.approx(len(numbers) - 1, abs=0.1)

    await tab.page.keyboard.press("t")
    await tab.page.keyboard.type("; ".join(f"a{row} b{row}" for row in range(7, 17)) + "\n")
    await check([*range(1, 7), *range(17, 78)])
    await tab.page.keyboard.type("undo 10\n")
    await check(range(1, 78))


@pytest.mark.parametrize(("rows", "animations"), [(3, {"fade", "rise", "trace"}), (60, set())])
async def test_a_move_is_marked_on_any_board_and_animated_only_on_a_short_one(host, rows, animations):
    tab, _ = await host.open("553719468/" * rows + "1", "classic", Level.PRO, motion="no-preference")
    await tab.page.evaluate(_WATCH_MARKS)
    await tab.tap("a1", "b1")
    await tab.says("Score 2")
    shown, running = await tab.page.evaluate("marked")
    assert (shown, set(running)) == ("55+2", animations)
    await expect(tab.page.locator(".overlay")).to_have_text("")


async def test_a_tap_in_the_gap_between_tiles_picks_the_nearer_one(host):
    tab, _ = await host.open("379146283/75")
    box = await tab.cell("c1").bounding_box()
    await tab.page.mouse.click(box["x"] - 1, box["y"] + box["height"] / 2)
    await expect(tab.cell("c1")).to_have_attribute("aria-selected", "true")


@pytest.mark.parametrize(("theme", "device"), list(zip(Theme, (SMALL_PHONE, DESKTOP, PHONE), strict=True)))
async def test_every_screen_passes_axe_and_fits_the_width(host, theme, device):
    require(AXE, "axe-core is not installed: run `npm ci` in tools/page_checks.")
    await plant(host.app)
    await host.app.players.change(actor(), theme=theme)
    tab, _ = await host.open("727", device=device)
    await expect(tab.page.locator("html")).to_have_attribute("data-theme", theme)

    async def check():
        assert await tab.serious_faults() == []
        assert await tab.spilt_texts() == []
        assert await tab.page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    await tab.play(parse_line("add; a1 c1"))
    await tab.says("in the way")
    await check()
    await tab.choose("Play the Number Match daily")
    await expect(tab.grid.get_by_role("gridcell")).to_have_count(4)
    await tab.play(parse_line(CLEAR))
    await expect(tab.page.locator(".share")).to_be_visible()
    await check()
    for name in ("Leaderboards", "Stats", "Rules", "Keys"):
        await tab.choose(name)
        await expect(tab.page.locator("dialog .working, #menu .working")).to_have_count(0)
        await check()
        await tab.press("Close")


async def test_long_words_stay_on_their_buttons_on_a_small_phone(host):
    await plant(host.app)
    await clear_daily(host.app, actor("Παπαδόπουλος"))
    for locale in ("de", "fr", "ru"):
        who = actor(locale, locale=locale)
        record = await start_on(host.app, who, "3719", "classic", Level.ADVANCED)
        tab = await host.visit(await host.link(who, record), SMALL_PHONE)
        buttons = tab.page.locator("#controls button")
        await expect(buttons).to_have_count(5)
        assert len({(await button.bounding_box())["y"] for button in await buttons.all()}) == 1
        await tab.page.locator("#show-menu").tap()
        with translation.speaking(locale):
            await tab.press(translation._("Leaderboards"))
        await expect(tab.page.locator("table")).to_be_visible()
        assert await tab.spilt_texts() == []


async def test_two_browsers_and_discord_share_one_game_through_a_kill(browser, migrated_sqlite_url, tmp_path):
    port = unused_port()
    settings = {"DATABASE_URL": migrated_sqlite_url, "WEB_URL": f"http://127.0.0.1:{port}", "WEB_PORT": str(port)}
    async with StandIn() as discord, AsyncExitStack() as stack:
        await discord.start([sys.executable, "-m", "bot"], settings, cwd=tmp_path)
        board = (await discord.slash("newgame", scope="channel", board="371946285/537")).last
        links = [(await discord.click(board, "Open board", user)).last.controls[0]["url"] for user in ("alice", "bob")]
        alice, bob = [await Tab.open(browser, link) for link in links]
        for tab in (alice, bob):
            stack.push_async_callback(tab.close)

        await alice.tap("a1", "b1")
        await bob.says("alice · A1 B1")
        assert await discord.until(lambda: score_of(board_in(discord)) == 2, 20)
        await discord.say("c1 d1", "eve")
        await alice.says("eve · C1 D1")
        await bob.says("Score 4")

        await discord.kill()
        await expect(bob.page.get_by_role("alert")).to_contain_text("Reconnecting")
        await bob.tap("e1", "f1")
        await bob.press("Add")
        await expect(bob.page.get_by_role("gridcell", name="E1, crossed")).to_be_visible()
        await discord.restart()
        for tab in (alice, bob):
            await expect(tab.button("Add")).to_have_text("Add (3)")
            await tab.says("Score 6")
        assert await discord.until(lambda: "Added 6 digits" in board_in(discord).text, 20)
        assert not any(link.partition("#")[2] in line for link in links for line in discord.output)
        assert (alice.faults, bob.faults, discord.violations) == ([], [], [])

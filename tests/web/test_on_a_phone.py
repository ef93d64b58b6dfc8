"""The page as people use phones: closed, zoomed, translated, turned, left overnight and cut off."""

import io
import json
import re

import pytest
from aiohttp.test_utils import unused_port
from PIL import Image
from playwright.async_api import expect
from yarl import URL

from bot.app.intents import OpenTutorial, Request
from bot.game.notation import parse_line, read_play
from bot.game.registry import game_type
from bot.game.rules import Level
from bot.web.guards import Site
from bot.web.server import serve_page
from bot.web.sockets import Owner
from renderers.view import Theme
from tests.support.browser import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, Tab, Wire
from tests.support.contests import CLEAR, open_daily, plant, play
from tests.support.hosting import actor
from tests.support.pages import start_on

pytestmark = pytest.mark.asyncio(loop_scope="module")

B = "378246191/556473828"
LONG = "727195546/" + "123412341/" * 20 + "727"
_TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => each.data.trim() && each.parentElement instanceof HTMLElement)) {
    const font = document.createElement("font");
    font.append("٣");
    text.replaceWith(font);
  }
  for (const node of document.querySelectorAll("main [aria-label]")) node.ariaLabel = "٣";
}"""


async def stored(host, record):
    return (await host.app.store.load(record.id)).game


async def wake(tab):
    await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("way_back", ["the same link", "a new link", "the home screen"])
async def test_waiting_actions_show_outlive_the_tab_and_count_once(host, way_back):
    record = await start_on(host.app, actor(), B)
    tab = await host.visit(link := await host.link(actor(), record))
    await tab.says("Score 0")
    await (wire := Wire()).tap_into(tab)
    await wire.cut()
    await tab.tap("a1", "b1", "c1", "d1")
    for name in ("Undo", "Add"):
        for _ in range(3):
            await tab.press(name)
        await expect(tab.button(name)).to_have_attribute("aria-busy", "true")
    await tab.says("Waiting for the connection: …, C1 D1, Undo, Add (4)")

    address = {"the same link": link, "a new link": await host.link(actor(), record)}.get(way_back, host.address)
    await tab.page.goto("about:blank")
    wire.is_cut = False
    for _ in range(2):
        tab = await tab.reopen(address)
        await tab.says("Added 16 digits · Score 2")
        await tab.settled()
    game = await stored(host, record)
    assert (game.turn, game.position.adds, game.position.moves) == (4, 1, 1)


async def test_a_waiting_move_that_is_refused_is_explained_though_others_follow(host):
    tab, _ = await host.open("727195546")
    await (wire := Wire()).tap_into(tab)
    await wire.cut()
    await tab.tap("a1", "c1", "d1", "e1")
    wire.is_cut = False
    await tab.says("Score 2")
    await expect(tab.page.get_by_role("alert")).to_contain_text("B1 is in the way")


@pytest.mark.parametrize("spoilt", [{"digits": "x"}, {"line": "a" * 9000}], ids=["malformed", "too big"])
async def test_an_action_that_can_never_be_accepted_is_dropped_with_a_word(host, spoilt):
    tab, record = await host.open(B)
    await tab.page.evaluate(
        """(spoilt) => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (text) {
            const request = JSON.parse(text);
            send.call(this, JSON.stringify(request.line === "A1 B1" ? { ...request, ...spoilt } : request));
          };
        }""",
        spoilt,
    )
    await tab.tap("a1", "b1")
    await expect(tab.page.get_by_text("I could not read one of your actions")).to_be_visible()
    await tab.tap("c1", "d1")
    await tab.says("Score 2")
    await expect(tab.page.get_by_text("I could not read one of your actions")).to_be_visible()
    assert str((await stored(host, record)).position.board) == "37..46191/556473828"


async def test_every_link_keeps_its_place_names_its_server_and_opens_the_game_in_play(host):
    await plant(host.app)
    home, away = actor(), actor(guild="away", channel="there")
    first = await host.link(home, await start_on(host.app, home, "5555"), "Home & <b>")
    second = await host.link(away, await start_on(host.app, away, "371937"), "Away")
    tab = await host.visit(first)
    await tab.says("Score 0")
    tab = await tab.reopen(second)
    await tab.says("Score 0")
    await open_daily(host.app, home)
    for link, server, digits in ((first, "Home & <b>", "1928"), (second, "Away", "371937")):
        tab = await tab.reopen(link)
        await expect(tab.page.locator("header")).to_contain_text(server)
        await expect(tab.grid.get_by_role("gridcell")).to_have_text(list(digits))


async def test_a_translated_page_plays(host):
    tab, record = await host.open(B)
    await tab.page.evaluate(_TRANSLATE)
    await tab.tap("a1", "b1")
    await tab.says("Score 2")
    await tab.page.evaluate(_TRANSLATE)
    await tab.play(parse_line("c1 d1"), by_keys=True)
    await tab.says("Score 4")
    await tab.page.evaluate(_TRANSLATE)
    await tab.page.locator("[name=undo] font").last.tap()
    await tab.says("Score 2")
    assert (await stored(host, record)).turn == 3


async def test_a_swipe_pans_while_zoomed_in(host):
    tab, record = await host.open(B)
    session = await tab.page.context.new_cdp_session(tab.page)
    await session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.6})
    await expect(tab.page.locator(".zoomed")).to_be_attached()
    await tab.drag("d1", "c1")
    await tab.page.wait_for_function("() => visualViewport.offsetLeft > 0")
    await tab.settled()
    assert (await stored(host, record)).turn == 0


async def test_a_drag_that_scrolls_says_to_tap(host):
    tab, _ = await host.open(LONG, "classic", Level.PRO)
    await tab.drag("a2", "a3")
    await tab.says("so tap both ends")


@pytest.mark.parametrize("device", [SMALL_PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_the_buttons_and_the_digit_in_the_way_are_in_sight_and_a_lost_connection_hides_none(host, device):
    tab, _ = await host.open(LONG, "classic", Level.ADVANCED, device=device)
    await (wire := Wire()).tap_into(tab)
    await tab.page.keyboard.press("t")
    await tab.page.keyboard.type("a22 c22\n")
    await tab.says("B22 is in the way")
    for part in (tab.cell("b22"), tab.status, *await tab.page.locator("#controls button").all()):
        await expect(part).to_be_in_viewport(ratio=0.95)

    await tab.press("Type moves")
    parts = [tab.page.locator("header"), tab.cell("a20"), tab.page.locator("#controls")]
    before = [await part.bounding_box() for part in parts]
    await wire.cut()
    await expect(notice := tab.page.get_by_text("Reconnecting")).to_be_in_viewport(ratio=1)
    header, _, controls = after = [await part.bounding_box() for part in parts]
    strip = await notice.bounding_box()
    assert after == before
    assert header["y"] + header["height"] <= strip["y"] <= controls["y"] - strip["height"]


async def test_a_finished_daily_notices_the_new_day_and_says_when_it_cannot_copy(host):
    await plant(host.app, count=2)
    host.app.clock.advance(hours=11)
    await open_daily(host.app, actor())
    record = await play(host.app, actor(), CLEAR)
    tab = await host.visit(await host.link(actor(), record), SMALL_PHONE)
    for device in (SIDEWAYS, SMALL_PHONE):
        await tab.page.set_viewport_size(device["viewport"])
        await expect(tab.button("Share")).to_be_in_viewport(ratio=1)
    await tab.press("Leaderboard")
    await expect(tab.page.locator("thead th").first).to_have_css("font-size", "12px")
    await tab.press("Close")
    await tab.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('refused')); }")
    await tab.press("Share")
    await expect(tab.page.get_by_text("would not copy it")).to_be_visible()
    await expect(tab.button("Play today's daily")).to_have_count(0)
    host.app.clock.advance(hours=8)
    await wake(tab)
    await expect(tab.button("Play today's daily")).to_be_visible()
    await expect(tab.page.get_by_text("The next daily begins")).to_have_count(0)


async def test_the_menu_beside_the_board_keeps_up(host):
    await plant(host.app)
    tab, _ = await host.open(B, device=DESKTOP)
    await tab.page.clock.install()
    await tab.page.reload()
    await tab.says("Score 0")
    await open_daily(host.app, actor())
    await tab.page.clock.fast_forward(20_000)
    await tab.press("Hint")  # or the page would take the jump for the server's silence
    await tab.says("Hint:")
    await tab.page.clock.fast_forward(11_000)
    await expect(tab.page.get_by_role("navigation").get_by_role("heading", name="My games")).to_be_visible()


async def test_a_refresh_that_the_player_did_not_ask_for_is_refused_in_silence(host, monkeypatch):
    tab, _ = await host.open(B, device=DESKTOP)
    await (wire := Wire()).tap_into(tab)
    monkeypatch.setattr("bot.app.load.gate.ACTIONS_PER_MINUTE", 1)
    wire.hold()
    await wake(tab)
    await wire.catch_up()
    assert [json.loads(message)["type"] for message in wire.held] == ["refused"]
    wire.release()
    await tab.tap("a1")
    await tab.says("Score 0")


async def test_a_light_theme_is_light_before_the_server_speaks_and_under_forced_dark(host):
    await host.app.players.change(actor(), theme=Theme.LIGHT)
    tab, _ = await host.open(B)
    await tab.page.emulate_media(color_scheme="dark")
    session = await tab.page.context.new_cdp_session(tab.page)
    await session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    await tab.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    await tab.page.reload()
    assert Image.open(io.BytesIO(await tab.page.screenshot())).convert("L").getextrema()[0] > 200


async def test_the_language_is_chosen_beside_the_theme(host):
    tab, _ = await host.open(B)
    await tab.press("Menu")
    await expect(tab.page.locator("dialog label > span")).to_have_text(["Theme", "🌐 Language"])
    await tab.page.get_by_role("dialog").get_by_label("Language").select_option("Deutsch")
    await expect(tab.page.locator("html")).to_have_attribute("lang", "de")
    await expect(tab.button("Menü")).to_be_visible()
    assert (await host.app.players.profile(actor())).preferences.language == "de"


async def test_back_closes_a_panel_before_it_leaves(host):
    tab, _ = await host.open(B)
    await tab.choose("New game")
    for words in ("Classic always starts the same", "Pro allows the fewest"):
        await expect(tab.page.get_by_role("dialog")).to_contain_text(words)
    await tab.page.go_back()
    await expect(tab.page.get_by_role("dialog")).to_be_hidden()
    await tab.press("Menu")
    await tab.press("Close")
    await tab.tap("a1", "b1")
    await tab.says("Score 2")
    await tab.page.go_back()
    assert tab.page.url == "about:blank"


async def test_a_lesson_says_to_tap_and_outlasts_a_long_break(host):
    tab, _ = await host.open(B)
    await tab.press("New here?")
    task = game_type("match").lessons[0].tasks[0].ask
    await tab.says(f"{task} Tap both ends")
    host.app.clock.advance(minutes=20)
    await tab.page.reload()
    await tab.says(str(task))


async def test_skipped_lessons_earn_no_praise_and_the_bonus_lesson_lights_bonus(host):
    lessons = game_type("doodle").lessons
    await host.app.panels.answer(Request(actor(), OpenTutorial("classic")))
    tab = await host.visit(await host.link(actor()), SIDEWAYS)
    for lesson in lessons:
        await tab.says(str(lesson.tasks[0].ask))
        if getattr(read_play(lesson.tasks[0].answer), "bonus", False):
            await expect(tab.page.locator("main .primary")).to_have_text(re.compile("^Bonus"))
        await tab.button("Skip step").dispatch_event("click")
    await tab.says("You are ready")
    await expect(tab.status).not_to_contain_text("Right!")


async def test_a_review_is_still_offered_on_a_long_next_sheet(host):
    tab, _ = await host.open("3719", device=SMALL_PHONE)
    await tab.play(parse_line("a1 b1; c1 d1; add"))
    assert await tab.grid.get_by_role("rowheader").count() > 6
    await tab.choose("Review")
    await expect(tab.page.get_by_role("dialog")).to_contain_text("Review")


async def test_the_arrows_step_through_a_replay_from_part_to_part(host, monkeypatch):
    monkeypatch.setattr("bot.web.replay.STEPS_SENT", 2)
    tab, _ = await host.open("5" * 10, "modern", Level.PRO, device=DESKTOP)
    await play(host.app, actor(), "a1 b1; c1 d1; e1 f1; g1 h1; i1 a2")
    await tab.press("Review")
    await tab.press("Your moves")
    slider = tab.page.get_by_role("slider")
    await expect(slider).to_have_attribute("max", "5")
    for key, steps in (("ArrowRight", range(1, 6)), ("ArrowLeft", range(4, -1, -1))):
        for step in steps:
            await tab.page.keyboard.press(key)
            await expect(tab.page.get_by_text(f"Step {step} of 5")).to_be_visible()
            await expect(slider).to_have_value(str(step))


async def test_an_old_browser_is_told_and_spends_no_link(host):
    tab = await host.visit("about:blank")
    await tab.page.add_init_script("CSS.supports = () => false")
    await tab.page.goto(link := await host.link(actor()))
    await expect(tab.page.get_by_text("This browser is too old")).to_be_visible()
    assert tab.faults == ["This browser is too old."]
    tab.faults.clear()
    await (await host.visit(link)).says("Score 0")


async def test_under_a_path_the_page_plays_and_can_be_put_on_a_home_screen(host):
    address = f"http://127.0.0.1:{(port := unused_port())}/games/ten"
    await start_on(host.app, actor(), B)
    async with serve_page(host.app, Site(URL(address)), "127.0.0.1", port, owner=Owner(actor(), "secret")):
        tab = await Tab.open(host.browser, f"{address}#secret", PHONE)
        await tab.tap("a1", "b1")
        await tab.says("Score 2")
        session = await tab.page.context.new_cdp_session(tab.page)
        found = await session.send("Page.getAppManifest")
        assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{address}/")
        for icon in (await (await tab.page.request.get(found["url"])).json())["icons"]:
            picture = Image.open(io.BytesIO(await (await tab.page.request.get(f"{address}/{icon['src']}")).body()))
            assert f"{picture.width}x{picture.height}" == icon["sizes"]
        assert (await tab.page.request.get(f"http://127.0.0.1:{port}/main.js")).ok  # a proxy may take the path off
        await tab.close()
    assert tab.faults == []

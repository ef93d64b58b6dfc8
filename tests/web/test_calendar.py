"""The calendar of past dailies, in a browser."""

import pytest
from playwright.async_api import expect

from tests.support.browser import AXE, SMALL_PHONE
from tests.support.contests import clear_daily, plant
from tests.support.hosting import actor
from tests.support.installed import require

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_month_fits_a_small_phone_and_a_day_leads_to_its_practice(host):
    require(AXE, "axe-core is not installed: run `npm ci` in tools/page_checks.")
    await plant(host.app, count=3)
    for moves in (2, 4, 6):
        await clear_daily(host.app, actor(), moves)
        host.app.clock.advance(days=1)
    tab, _ = await host.open("727", device=SMALL_PHONE)
    await tab.choose("Past dailies")
    month = tab.page.get_by_role("table", name="March 2027")
    await expect(month.get_by_role("columnheader").first).to_have_text("Mon")
    await expect(month.get_by_role("row").nth(2).get_by_role("button")).to_have_text(["8", "9", "10", "11"])
    assert await tab.serious_faults() == [] and await tab.spilt_texts() == []
    await tab.press("9 March: 2 stars · 4 moves")
    await tab.press("Practise")
    await expect(tab.page.get_by_text("9 March, for practice")).to_be_visible()

"""`/mydata`."""

from tests.support.contests import names_in, type_daily


async def test_mydata_exports_and_erases_after_asking(monday):
    await type_daily(monday)
    menu = (await monday.slash("mydata")).last
    export = (await monday.click(menu, "Export")).last
    assert menu.ephemeral and export.ephemeral and b'"line": "a1 b1;c1 d1"' in export.attachments[0].data
    await monday.click(menu, "Erase…")
    assert names_in(await monday.slash("leaderboard", "bob")) == ["alice"]
    assert "Erased" in (await monday.click(menu, "Erase everything")).text
    assert names_in(await monday.slash("leaderboard", "bob")) == []
    assert "before you erased" in (await monday.slash("daily")).text

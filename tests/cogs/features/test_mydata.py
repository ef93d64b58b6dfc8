"""`/mydata`."""

from tests.storage.filling import contents
from tests.support.contests import names_in, type_daily
from tests.support.hosting import actor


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


async def test_the_buttons_of_an_erased_game_store_nothing(hosted, discord):
    board = (await discord.slash("newgame")).last
    await hosted.app.privacy.erase(actor().user_id)
    for label in ("Tap to play", "Add (4)", "Undo", "Hint", "More"):
        assert "no longer have that game" in (await discord.click(board, label)).text
    assert str(actor().user_id) not in str(await contents(hosted.database_url))


async def test_an_admin_sees_and_lifts_the_exclusion_of_an_erased_player(hosted, discord):
    discord.grant("admin", "manage_guild")
    await hosted.app.moderation.set_excluded(actor("admin", admin=True), actor().user_id, True)
    await hosted.app.privacy.erase(actor().user_id)
    panel = (await discord.slash("server", "admin")).messages[0]
    card = (await discord.select(panel, "alice", target="server:player")).last
    assert "counts in this server" in (await discord.click(card, "Count them again")).text

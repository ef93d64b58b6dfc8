import asyncio
import shutil

import pytest
from sqlalchemy import text

from bot.cli import main
from bot.config import SetupError, data_folder, load_settings
from bot.storage import backup_folder, schema
from bot.storage.backups import back_up, restore
from bot.storage.engines import place_of, sqlite_path
from bot.storage.maintenance import alter
from bot.storage.ownership import claim, note_in_use, require_usual_database
from bot.storage.upgrade import revisions, upgrade
from tests.storage.filling import contents, fill


@pytest.fixture
def settings(tmp_path):
    def with_(url="", token="bot.secret", **more):
        return load_settings({"DISCORD_TOKEN": token, "DATABASE_URL": url, **more}, tmp_path)

    return with_


@pytest.fixture
async def backup(sqlite_url, settings):
    """The daily backup of a database that the bot has run on."""
    await fill(sqlite_url, revisions()[-1])
    note_in_use(settings(sqlite_url))
    file = backup_folder.new_path(sqlite_path(sqlite_url))
    file.parent.mkdir()
    await back_up(sqlite_url, file)
    return file


async def refusal_of(check):
    with pytest.raises(SetupError) as refused:
        await check
    return str(refused.value)


@pytest.mark.parametrize("lost", ["nothing", "the data folder", "the backup"])
async def test_a_database_that_was_moved_away_is_not_replaced(
    sqlite_url, settings, backup, tmp_path, monkeypatch, lost
):
    path = sqlite_path(sqlite_url)
    path.rename(moved := tmp_path / "moved.db")
    if lost == "the data folder":  # as in a new container
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "new"))
    elif lost == "the backup":
        backup.unlink()
    said = await refusal_of(require_usual_database(settings(sqlite_url)))
    assert f"in {path}, but" in said and (str(backup) in said) == backup.exists() and not path.exists()
    for chosen in (moved, "new.db"):
        await require_usual_database(settings(f"sqlite:///{chosen}"))


async def test_an_emptied_database_is_refused_until_it_is_restored(second_url, settings, backup):
    note_in_use(settings(second_url))
    assert "gone or empty" in await refusal_of(require_usual_database(settings(second_url)))
    await restore(second_url, backup)
    await require_usual_database(settings(second_url))


@pytest.mark.parametrize("token", ["bot.secret", "bot.reset", ""])
@pytest.mark.parametrize("default_exists", [False, True])
async def test_the_default_database_does_not_stand_in_for_the_usual_one(
    sqlite_url, settings, backup, token, default_exists
):
    default = settings().database_url
    if default_exists:
        await upgrade(default, "0001")
    said = await refusal_of(require_usual_database(settings(token=token)))
    assert place_of(sqlite_url) in said and str(backup) in said and said.endswith(f"DATABASE_URL={default}")
    await require_usual_database(settings(default, token))


@pytest.mark.parametrize("noted", [True, False], ids=["by this release", "by an earlier one"])
async def test_a_database_that_stayed_in_the_old_release_s_folder_is_not_replaced(tmp_path, noted):
    def settings_in(folder, url="sqlite:///data/games.db", token="bot.secret"):
        return load_settings({"DISCORD_TOKEN": token, "DATABASE_URL": url}, tmp_path / folder)

    old = settings_in("far/away" if noted else "old")
    await upgrade(old.database_url, "0001")
    if noted:
        note_in_use(old)
    else:
        (tmp_path / "old/run.py").touch()
    said = await refusal_of(require_usual_database(settings_in("new")))
    assert f"games in {place_of(old.database_url)}. Stop that bot, and copy" in said
    for chosen in ("sqlite:///new.db", f"sqlite:///{tmp_path}/new/data/games.db"):
        await require_usual_database(settings_in("new", chosen))
    note_in_use(old)
    await require_usual_database(settings_in("new", token="other.secret"))
    shutil.copytree(old.env_file.parent, tmp_path / "new")
    await require_usual_database(settings_in("new"))


async def test_a_second_bot_of_the_same_user_is_free_to_use_the_default(settings, backup):
    await require_usual_database(settings(token="other.secret"))


def test_no_secret_is_noted(settings):
    note_in_use(settings("postgresql://me:hunter2@127.0.0.1/games"))
    [note] = data_folder().glob("*/*")
    assert note.read_text() == "PostgreSQL at 127.0.0.1/games" and "secret" not in note.name


async def test_backup_in_the_wrong_folder_copies_nothing_and_a_restore_leads_back_to_the_default(
    sqlite_url, settings, backup, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    await upgrade(settings().database_url)
    assert await asyncio.to_thread(main, ["backup", "a.backup"]) == 2
    assert place_of(sqlite_url) in capsys.readouterr().err and not (tmp_path / "a.backup").exists()

    (tmp_path / ".env").write_text("DISCORD_TOKEN=bot.secret")
    assert await asyncio.to_thread(main, ["restore", str(backup)]) == 0
    await require_usual_database(settings())


async def test_another_application_is_refused_until_the_database_is_handed_over(database_url, settings):
    await upgrade(database_url)
    for _ in range(2):
        await claim(settings(database_url), 1)
    for owner in ("", "3"):
        said = await refusal_of(claim(settings(database_url, DATABASE_OWNER=owner), 2))
        assert "(application 1)" in said and "DATABASE_OWNER=2" in said
    await claim(settings(database_url, DATABASE_OWNER="2"), 2)
    await claim(settings(database_url), 2)
    assert "(application 2)" in await refusal_of(claim(settings(database_url, DATABASE_OWNER="2"), 1))


async def test_a_database_from_an_earlier_release_is_known_by_its_commands(migrated_sqlite_url, settings):
    synced = schema.meta.insert().values(key="commands:1", value="digest")
    await alter(migrated_sqlite_url, lambda connection: connection.execute(synced))
    assert "(application 1)" in await refusal_of(claim(settings(migrated_sqlite_url), 2))
    await claim(settings(migrated_sqlite_url), 1)


@pytest.mark.parametrize(
    "tables",
    ["recipes AS SELECT 'soup' AS name", "alembic_version AS SELECT '0003' AS version_num"],
    ids=["plain", "with revisions like ours"],
)
async def test_another_program_s_database_is_left_alone(second_url, backup, tables):
    await alter(second_url, lambda connection: connection.execute(text(f"CREATE TABLE {tables}")))
    before = await contents(second_url)
    for attempt in (upgrade(second_url), restore(second_url, backup)):
        assert "another program" in (await refusal_of(attempt)).lower()
    assert await contents(second_url) == before


async def test_tables_that_an_extension_brings_or_that_come_later_are_no_obstacle(postgres):
    async def execute(statement):
        await alter(url, lambda connection: connection.execute(text(statement)))

    url = postgres.new_database()
    await execute("CREATE TABLE spatial_ref_sys (srid int)")
    await execute("ALTER EXTENSION plpgsql ADD TABLE spatial_ref_sys")
    await upgrade(url)
    await execute("CREATE TABLE recipes (name text)")
    await upgrade(url)
    assert "games" in await contents(url)

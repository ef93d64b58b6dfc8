import shutil

import pytest

from bot.storage import upgrade

_NEXT_MIGRATION = """
from alembic import op
from sqlalchemy import Column, Integer

revision, down_revision = "{revision}", "{previous}"


def upgrade():
    with op.batch_alter_table("games", recreate="always" if op.get_bind().dialect.name == "sqlite" else "auto") as t:
        t.add_column(Column("novelty", Integer, nullable=False, server_default="7"))
    {more}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """A function that adds a revision, which rebuilds the parent of other tables and then runs `more`."""

    def release(more=""):
        previous = upgrade.revisions()[-1]
        revision = f"{int(previous) + 1:04}"
        folder = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
        source = _NEXT_MIGRATION.format(revision=revision, previous=previous, more=more)
        (folder / "versions" / f"{revision}_next.py").write_text(source)
        monkeypatch.setattr(upgrade, "MIGRATIONS", folder)

    return release


@pytest.fixture(params=["sqlite", "postgres"])
def second_url(request, tmp_path):
    """Another empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'second' / 'games.db'}"
    return request.getfixturevalue("postgres").new_database()

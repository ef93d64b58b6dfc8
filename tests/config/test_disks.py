import pytest

from bot.config import SetupError, disks, load_settings, require_durable_database

CONTAINER, RAILWAY = {"NUMBERMATCH_CONTAINER": "1"}, {"RAILWAY_PROJECT_ID": "1"}
# Each is what is mounted, where, and its file system.
NAMED = "/var/lib/docker/volumes/numbermatch/_data /my\\040data ext4"
ANONYMOUS = f"/var/lib/docker/volumes/{'0f' * 32}/_data /my\\040data ext4"
EMPTY_DIR = "/var/lib/kubelet/pods/1/volumes/kubernetes.io~empty-dir/games /my\\040data xfs"
DISK, RAM, BUCKET = (f"/ /my\\040data {kind}" for kind in ("ext4", "tmpfs", "fuse.gcsfuse"))

UNSAFE = [
    ({"DYNO": "worker.1"}, [], "heroku addons:create"),
    ({"K_SERVICE": "bot"} | CONTAINER, [BUCKET], "Cloud Run .* Add PostgreSQL"),
    ({"K_SERVICE": "bot"}, ["/ /my\\040data 9p"], "Cloud Run .* Add PostgreSQL"),
    (RAILWAY | CONTAINER, [], "Railway .* Attach Volume"),
    (RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": "/other"}, ["/ /other ext4"], "Railway"),
    ({"RENDER": "true"}, ["/ /my ext4"], "Render .* Add Disk"),
    ({"FLY_APP_NAME": "bot"}, [], "fly volumes create"),
    (CONTAINER, [], "-v numbermatch:/data"),
    (CONTAINER, [ANONYMOUS], "-v numbermatch:/data"),
    (CONTAINER, [EMPTY_DIR], "named volume"),
    (CONTAINER, [RAM], "-v numbermatch:/data"),
    (CONTAINER, ["/games.db /my\\040data/bot/games.db ext4"], "named volume"),  # its journal is not on the volume
    (CONTAINER, [NAMED, RAM], "named volume"),
    (CONTAINER, [BUCKET], "cannot lock"),
    ({}, [RAM], "/my data is a RAM disk"),
    ({}, [DISK, "/ /my\\040data/bot ramfs"], "/my data/bot is a RAM disk"),
]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Checks the disk of a file in `/my data/bot`."""

    def start(environ, mounts):
        table = [each.split() for each in ("/ / overlay", "/ /dev/shm tmpfs", *mounts)]
        lines = [f"30 2 0:27 {root} {folder} rw shared:1 - {kind} none rw\n" for root, folder, kind in table]
        monkeypatch.setattr(disks, "MOUNTS", tmp_path / "mountinfo")
        disks.MOUNTS.write_text("".join(lines))
        environ = {"DATABASE_URL": "sqlite:////my data/bot/games.db"} | environ
        require_durable_database(load_settings(environ, tmp_path), environ)

    return start


@pytest.mark.parametrize(("environ", "mounts", "said"), UNSAFE)
def test_a_disk_that_will_not_last_is_refused_unless_that_is_allowed(start, environ, mounts, said):
    for refusing in ({}, {"ALLOW_TEMPORARY_DATABASE": "0"}):
        with pytest.raises(SetupError, match=f"{said}.*ALLOW_TEMPORARY_DATABASE=1"):
            start(environ | refusing, mounts)
    start(environ | {"ALLOW_TEMPORARY_DATABASE": "1"}, mounts)
    start(environ | {"DATABASE_URL": "postgres://db/games"}, mounts)


@pytest.mark.parametrize(
    ("environ", "mounts"),
    [
        ({}, []),
        (CONTAINER, [NAMED]),
        (CONTAINER, [RAM, "/home/sam/games /my\\040data/bot virtiofs"]),
        ({"RENDER": "true"} | CONTAINER, [DISK]),
        (RAILWAY | {"RAILWAY_VOLUME_MOUNT_PATH": "/my data"}, [DISK]),
    ],
)
def test_a_lasting_disk_is_accepted(start, environ, mounts):
    start(environ, mounts)


def test_a_link_is_followed_to_its_disk(start, tmp_path):
    (tmp_path / "link").symlink_to("/my data")
    with pytest.raises(SetupError, match="RAM disk"):
        start({"DATABASE_URL": "sqlite:///link/games.db"}, [RAM])


def test_a_system_with_no_table_of_mounts_is_accepted(tmp_path, monkeypatch):
    monkeypatch.setattr(disks, "MOUNTS", tmp_path / "none")
    assert disks.danger_to_database(load_settings({}, tmp_path), {}) is None


def test_the_switch_is_not_guessed_at(start):
    with pytest.raises(SetupError, match="must be 1 or 0"):
        start({"ALLOW_TEMPORARY_DATABASE": "never"}, [])

import os
import stat

import pytest

from bot.files import atomic_draft, decode, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(encoding):
    assert decode("\ufeffJosé".encode(encoding)) == "José"


def test_a_stray_byte_spoils_only_itself():
    assert decode(b"# caf\xe9\n" + "José".encode()) == "# caf\ufffd\nJosé"


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "save"
    write_atomically(path, b"old")
    with pytest.raises(OSError, match="full"), atomic_draft(path) as draft:
        draft.write_bytes(b"ne")
        raise OSError("full")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_the_contents_reach_the_disk_before_the_name_does(tmp_path, monkeypatch):
    path = tmp_path / "save"
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append((os.fstat(descriptor).st_ino, path.exists())))
    write_atomically(path, b"new")
    assert flushed == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_private_file_is_written_through_a_link(tmp_path):
    link, target = tmp_path / "link", tmp_path / "target"
    link.symlink_to(target)
    write_atomically(link, b"secret", private=True)
    assert link.is_symlink()
    assert target.read_bytes() == b"secret"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"picture")
        assert reader.read() == b"picture"
    assert pipe.is_fifo()

"""What a PostgreSQL URL's options do, and above all when the password is sent."""

import asyncio
import shutil
import socket
import ssl
import struct
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest

from bot.config import SetupError
from bot.config.errors import Unreachable
from bot.storage.postgres_options import asyncpg_arguments
from bot.storage.upgrade import stored_revision
from tests.support.installed import require

PUBLIC, PRIVATE = "db.example.org", "db"
TLS_REQUEST = struct.pack("!ii", 8, 80877103)
ASK_FOR_PASSWORD = b"R" + struct.pack("!ii", 8, 3)


@pytest.fixture(autouse=True)
def every_name_is_this_computer(monkeypatch):
    def resolve(_host, port, *_, **__):
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", ("127.0.0.1", port))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    for name in ("PGHOST", "PGSSLMODE", "PGSSLROOTCERT"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A self-signed certificate for the public name, with its key."""
    require(shutil.which("openssl"), "OpenSSL is not installed.")
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    command = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={PUBLIC} -addext subjectAltName=DNS:{PUBLIC}"
    path.write_bytes(subprocess.check_output([*command.split(), "-keyout", "-"], stderr=subprocess.DEVNULL))
    return path


@asynccontextmanager
async def asking_for_passwords(certificate):
    """Yields the port of a server that asks for the password and hangs up, and a list of what it was sent."""
    heard = []

    async def talk(reader, writer):
        with suppress(OSError, EOFError, asyncio.CancelledError):
            if (start := await reader.readexactly(8)) == TLS_REQUEST:
                writer.write(b"S" if certificate else b"N")
                if certificate:
                    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                    context.load_cert_chain(certificate)
                    await writer.start_tls(context)
                start = await reader.readexactly(8)
            await reader.readexactly(int.from_bytes(start[:4]) - 8)
            writer.write(ASK_FOR_PASSWORD)
            heard.append(await reader.read(100))
        writer.close()

    async with await asyncio.start_server(talk, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], heard


async def connect(host, options, certificate=None):
    """Returns whether the server got the password, and the error."""
    async with asking_for_passwords(certificate) as (port, heard):
        with pytest.raises(SetupError) as raised:
            await stored_revision(f"postgresql://me:hunter2@{host}:{port}/games?{options}")
    return b"hunter2" in b"".join(heard), raised.value


@pytest.mark.parametrize(("host", "options"), [(PRIVATE, ""), (PUBLIC, "sslmode=disable"), (PUBLIC, "ssl=false")])
async def test_plain_text_is_used_on_a_private_network_or_on_request(host, options):
    assert (await connect(host, options))[0]


@pytest.mark.parametrize(
    ("host", "options"),
    [
        (PUBLIC, ""),
        (PUBLIC, "sslmode=prefer"),
        (PRIVATE, "channel_binding=require"),
        (PRIVATE, "sslmode=prefer&channel_binding=require"),
        (PRIVATE, "ssl=require"),
        (PRIVATE, "requiressl=1"),
        (PRIVATE, "ssl_min_protocol_version=TLSv1.3"),
    ],
)
async def test_a_server_without_tls_gets_no_password_and_no_second_try(host, options):
    was_sent, error = await connect(host, options)
    assert not was_sent and not isinstance(error, Unreachable) and "sslmode=disable" in str(error)


@pytest.mark.parametrize(
    "options", ["sslmode=require&channel_binding=require", "sslaccept=strict", "sslrootcert=system"]
)
async def test_a_certificate_is_verified_when_an_option_asks_to_be_sure_of_the_server(
    certificate, options, monkeypatch
):
    was_sent, error = await connect(PUBLIC, options, certificate)
    assert not was_sent and "sslrootcert=FILE" in str(error)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # now the system trusts it
    assert (await connect(PUBLIC, options, certificate))[0]
    assert not (await connect("other.example.org", options, certificate))[0]


async def test_a_provider_s_own_certificate_works(certificate):
    assert (await connect(PUBLIC, "", certificate))[0]
    options = f"channel_binding=require&sslrootcert={certificate}"
    assert (await connect(PUBLIC, options, certificate))[0]
    assert not (await connect("other.example.org", options, certificate))[0]
    assert not (await connect(PRIVATE, f"sslrootcert={certificate}"))[0]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("channel_binding=required", "channel_binding"),
        ("sslMode=require", "sslMode"),
        ("sslmode=yes", "sslmode"),
        ("sslmode=disable&channel_binding=require", "sslmode=disable"),
        ("sslrootcert=system&sslcrl=revoked.pem", "sslcrl"),
    ],
)
async def test_protection_that_cannot_be_given_is_refused_before_connecting(options, named):
    was_sent, error = await connect(PRIVATE, options)
    assert not was_sent and named in str(error)


@pytest.mark.parametrize(
    ("server", "mode"),
    [
        *((f"{host}/games", "require") for host in ("8.8.8.8", "[2600::1]", "DB.Example.org.", "internal.example.org")),
        *((f"{host}/games", "") for host in ("localhost", "[::1]", "10.0.0.2", "100.64.0.1", "pg.railway.internal")),
        ("/games?host=db,db.example.org", "require"),
        ("/games?host=/cloudsql/my.project:db", ""),
        ("%2Frun%2Fpg.d/games", ""),
        ("db.example.org/games?sslmode=verify-ca", "verify-ca"),
    ],
)
def test_only_a_public_host_needs_tls(server, mode):
    assert asyncpg_arguments(f"postgresql://me@{server}", 8)["dsn"].partition("sslmode=")[2] == mode


def test_a_mode_in_the_environment_is_not_weakened(monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert asyncpg_arguments(f"postgresql://{PUBLIC}/games", 8)["dsn"] == f"postgresql://{PUBLIC}/games"


@pytest.mark.parametrize(
    ("options", "kept", "timeout"),
    [
        ("connect_timeout=30", "", 30),
        ("connect_timeout=0", "", 8),
        ("ssl=true", "?sslmode=require", 8),
        ("options=endpoint%3Dep-1", "?options=endpoint%3Dep-1", 8),
    ],
)
def test_options_that_matter_reach_the_driver(options, kept, timeout):
    server = "postgresql://me:p%40ss@db/games"
    assert asyncpg_arguments(f"{server}?{options}", 8) == {"dsn": server + kept, "timeout": timeout}

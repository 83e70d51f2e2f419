"""Test PostgreSQL connections through a real PgBouncer on loopback, with and without TLS."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import text

from bench.postgres import SYSTEM_USER
from bot.store.backups import create_backup
from bot.store.engine import parse_url
from bot.store.errors import ShardInUseError, StoreError
from bot.store.exports.writer import export_campaign
from bot.store.restore import restore_backup
from bot.store.shard_lock import Shard
from bot.store.store import Store
from tests.database import postgres_only
from tests.hosting.helpers import wait_until
from tests.store.helpers import create_campaign, open_test_store

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

pytestmark = [postgres_only, pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is missing")]


@pytest.fixture
def directory():
    """Create a directory that PgBouncer's user owns, since it refuses to run as root."""
    with tempfile.TemporaryDirectory() as path:
        if SYSTEM_USER:
            shutil.chown(path, SYSTEM_USER)
        yield Path(path)


@pytest.fixture
def start_pgbouncer(database_url, directory):
    """Return a function that starts PgBouncer with extra settings and returns its URL."""
    url = parse_url(database_url)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def is_listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    async def start_process(**settings):
        target = url.translate_connect_args(username="user", database="dbname")
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "auth_type": "any"}
        lines = [
            "[databases]",
            "pooled = " + " ".join(f"{key}={value}" for key, value in target.items()),
            "[pgbouncer]",
            "unix_socket_dir =",
            *(f"{key} = {value}" for key, value in settings.items()),
        ]
        (directory / "pgbouncer.ini").write_text("\n".join(lines))
        command = [PGBOUNCER, "--quiet", "pgbouncer.ini"]
        process = subprocess.Popen(command, cwd=directory, user=SYSTEM_USER)  # noqa: ASYNC220
        cleanup.enter_context(process)
        cleanup.callback(process.kill)
        await wait_until(is_listening)
        return f"postgresql://{url.username}@127.0.0.1:{port}/pooled"

    with ExitStack() as cleanup:
        yield start_process


def create_certificate(directory, name):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.crt"
    )
    subprocess.run(
        command.split(), cwd=directory, user=SYSTEM_USER, check=True, capture_output=True
    )
    return directory / f"{name}.crt"


async def test_session_pooling_supports_locks_exports_and_restores(start_pgbouncer, tmp_path):
    url = await start_pgbouncer(pool_mode="session")
    first, second = Store(url), Store(url)
    try:
        await first.open(shards=[Shard(0, 1)])
        campaign = await create_campaign(first)
        assert (await export_campaign(first, campaign)).entry_count == 1
        async with first.engine.connect() as connection:
            assert await connection.scalar(text("SHOW lock_timeout")) == "10s"
        await create_backup(url, backup := tmp_path / "backup.db")
        with pytest.raises(StoreError, match="the bot is running"):
            await restore_backup(url, backup, tmp_path)
        with pytest.raises(ShardInUseError):
            await second.open(shards=[Shard(0, 1)])
        await first.close()
        await second.open(shards=[Shard(0, 1)])
    finally:
        await first.close()
        await second.close()
    assert await restore_backup(url, backup, tmp_path)


@pytest.mark.parametrize(
    "settings",
    [
        {"pool_mode": "transaction"},
        {"pool_mode": "transaction", "default_pool_size": 1},
        {"pool_mode": "transaction", "server_round_robin": 1},
        {"pool_mode": "statement"},
    ],
)
async def test_other_pool_modes_are_refused_with_the_remedy(start_pgbouncer, settings):
    url = await start_pgbouncer(**settings)
    for _ in range(2):  # the second attempt reuses the pooler's server connections
        with pytest.raises(StoreError, match="set pool_mode = session"):
            await open_test_store(url).__aenter__()


async def test_sslrootcert_verifies_the_server(start_pgbouncer, directory):
    trusted, untrusted = (create_certificate(directory, name) for name in ("server", "other"))
    url = await start_pgbouncer(
        client_tls_sslmode="require",
        client_tls_cert_file="server.crt",
        client_tls_key_file="server.key",
    )
    url += "?sslmode=verify-full&channel_binding=prefer&sslrootcert="
    async with open_test_store(f"{url}{trusted}") as store:
        await create_campaign(store)
        await create_backup(store.engine.url, directory / "backup.db")
    for root in (untrusted, "system"):
        with pytest.raises(StoreError, match="certificate verify failed"):
            await open_test_store(f"{url}{root}").__aenter__()

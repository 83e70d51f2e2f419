"""A temporary PostgreSQL server, from Debian's package.

`python -m bench.postgres COMMAND...` runs a command with TEST_POSTGRES_URL set to the server.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SYSTEM_USER = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root


class Cluster:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgresql://bot@127.0.0.1:{self.port}/postgres"

    def initialize(self) -> None:
        self._run_with_data_directory(
            "initdb", "--username=bot", "--auth=trust", "--encoding=UTF8", "--no-sync"
        )

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.directory}"
        self._run_with_data_directory("pg_ctl", "start", "--log=log", f"--options={options}")

    def crash(self) -> None:
        """Stop the server in immediate mode, without a checkpoint."""
        if (self.directory / "data" / "postmaster.pid").exists():
            self._run_with_data_directory("pg_ctl", "stop", "--mode=immediate")

    def create_database(self) -> str:
        name = f"test_{secrets.token_hex(4)}"
        self._run_program(
            "createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=bot", name
        )
        return self.url.removesuffix("postgres") + name

    def _run_with_data_directory(self, program: str, *arguments: str) -> None:
        self._run_program(program, "--pgdata=data", *arguments)

    def _run_program(self, program: str, *arguments: str) -> None:
        executable = max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=program)
        command = [str(executable), *arguments]
        subprocess.run(
            command, cwd=self.directory, user=SYSTEM_USER, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def run_temporary_cluster() -> Iterator[Cluster]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or the server would be left running
    with tempfile.TemporaryDirectory(prefix="postgres-") as directory:
        if SYSTEM_USER:
            shutil.chown(directory, SYSTEM_USER)
        cluster = Cluster(Path(directory))
        cluster.initialize()
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.crash()


if __name__ == "__main__":
    with run_temporary_cluster() as temporary_cluster:
        exit_code = subprocess.call(
            sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": temporary_cluster.url}
        )
    sys.exit(exit_code)

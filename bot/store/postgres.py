"""Validate a PostgreSQL URL's parameters, and open asyncpg connections with them."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL
lazy import asyncpg  # type: ignore[import-untyped]

from bot.store.errors import StoreError

ADDRESS_PARAMETERS = ("host", "port")
TLS_FILE_PARAMETERS = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
TLS_PARAMETERS = ("sslmode", *TLS_FILE_PARAMETERS)

_SELECT_BACKEND_PID = "SELECT pg_backend_pid()"


def normalize_url(url: URL) -> URL:
    """Return `url` with the asyncpg driver. Raise `StoreError` for an unusable parameter."""
    if "@" in (url.host or ""):
        raise StoreError("write the @ in database_url's password as %40")
    query = {"sslmode" if key == "ssl" else key: value for key, value in url.query.items()}
    if query.pop("channel_binding", "prefer") not in ("prefer", "disable"):
        raise StoreError(
            "take channel_binding out of database_url, since asyncpg does not support it. "
            "To authenticate the server, use sslmode=verify-full with sslrootcert"
        )
    supported = (*ADDRESS_PARAMETERS, *TLS_PARAMETERS)
    if unknown := query.keys() - supported:
        raise StoreError(
            f"take {min(unknown)} out of database_url, which supports only {', '.join(supported)}"
        )
    _validate_tls_parameters({key: str(query[key]) for key in TLS_PARAMETERS if key in query})
    return url.set(drivername="postgresql+asyncpg", query=query)


def _validate_tls_parameters(parameters: Mapping[str, str]) -> None:
    if parameters.get("sslrootcert") == "system":
        if parameters != {"sslmode": "verify-full", "sslrootcert": "system"}:
            raise StoreError(
                "sslrootcert=system needs sslmode=verify-full, and no other ssl parameter"
            )
        return
    # In the weaker modes, asyncpg ignores sslrootcert and accepts any certificate.
    is_tls_required = parameters.get("sslmode") in ("require", "verify-ca", "verify-full")
    if "sslrootcert" in parameters and not is_tls_required:
        raise StoreError("sslrootcert needs sslmode=verify-full, verify-ca or require")
    for name in TLS_FILE_PARAMETERS:
        if name in parameters and not (file := Path(parameters[name])).is_file():
            raise StoreError(f"database_url's {name} is not a file: {file.absolute()}")


class PostgresConnector:
    """The `async_creator` of an engine for a URL from `normalize_url`."""

    def __init__(self, url: URL, application_name: str, timeout_ms: int) -> None:
        _, arguments = url.get_dialect()().create_connect_args(url)
        self._arguments: dict[str, Any] = {
            **arguments,
            "timeout": timeout_ms / 1000,
            "server_settings": {"application_name": application_name},
        }
        tls = {key: self._arguments.pop(key) for key in TLS_PARAMETERS if key in arguments}
        if tls.get("sslrootcert") == "system":
            self._arguments["ssl"] = True
        else:  # asyncpg accepts these parameters only in a DSN
            self._arguments["dsn"] = f"postgresql://?{urlencode(tls)}"
        self._timeout_ms = timeout_ms
        self._is_pool_mode_checked = False

    async def connect(self) -> Any:
        if not self._is_pool_mode_checked:
            await self._require_dedicated_sessions()
            self._is_pool_mode_checked = True
        connection = await asyncpg.connect(**self._arguments)
        try:
            # PgBouncer rejects lock_timeout as a startup parameter.
            await connection.execute(f"SET lock_timeout = {self._timeout_ms}")
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _require_dedicated_sessions(self) -> None:
        """Raise `StoreError` if a pooler shares server sessions between its clients.

        Advisory locks and prepared statements belong to a session.
        """
        async with AsyncExitStack() as cleanup:

            async def open_probe() -> Any:
                probe = await asyncpg.connect(**self._arguments, statement_cache_size=0)
                cleanup.push_async_callback(probe.close)
                return probe

            first = await open_probe()
            pid = await first.fetchval(_SELECT_BACKEND_PID)
            if pid == first.get_server_pid():  # a pooler reports a pid of its own at startup
                return
            second = await open_probe()
            probes = (first, second, first)
            is_same_session = [await probe.fetchval(_SELECT_BACKEND_PID) == pid for probe in probes]
        if is_same_session != [True, False, True]:
            raise StoreError(
                "database_url points at a connection pooler in transaction or statement mode, and "
                "the bot needs its own sessions. Use the direct address of PostgreSQL, or "
                "set pool_mode = session"
            )

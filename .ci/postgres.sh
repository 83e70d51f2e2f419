# Sourced by the checks that need Debian's PostgreSQL. Each starts a scratch cluster of its own.
if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || ! command -v pgbouncer >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        postgresql pgbouncer openssl >/dev/null
fi

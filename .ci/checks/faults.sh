# The short run of the fault suite. docs/reliability.md has the full one.
. .ci/postgres.sh
python -m bench.faults --short

# `./scripts/test` must install the test extra into a new .venv and pass the whole suite there.
. .ci/clean_copy.sh
PATH=${PATH#"$(pwd -P)/.venv/bin:"} "$clean_copy/scripts/test" "$@"

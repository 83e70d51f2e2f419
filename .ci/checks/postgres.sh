# Whatever touches the database must pass on PostgreSQL too, with a fresh database for each test.
. .ci/postgres.sh
shopt -s extglob
python -m bench.postgres pytest -q -n auto tests/@(store|interactions|hosting|e2e|released) \
    tests/cogs/test_@(import_export|privacy|undo).py

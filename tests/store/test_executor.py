"""Test that the executor for the database's dialect agrees with SQLAlchemy's own."""

from datetime import date

import pytest
from sqlalchemy import JSON, Boolean, Column, Date, Integer, MetaData, Table, Text, bindparam

from bot.store.backups import open_maintenance_engine
from bot.store.errors import StoreError
from bot.store.executor import StatementExecutor, create_executor

samples = Table(
    "samples",
    MetaData(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("flag", Boolean),
    Column("day", Date),
    Column("tags", JSON),
    Column("label", Text, server_default="default"),
)
IS_SAMPLE = samples.c.id == bindparam("sample")


@pytest.fixture(params=[StatementExecutor, create_executor])
async def executor(request, database_url):
    async with open_maintenance_engine(database_url) as engine:
        async with engine.begin() as connection:
            await connection.run_sync(samples.create)
        executor = request.param(engine)
        yield executor
        await executor.close()


async def test_a_misspelled_query_parameter_raises(executor):
    with pytest.raises(StoreError, match="required for bind parameter 'sample'"):
        await executor.fetch_rows(samples.select().where(IS_SAMPLE), {"smaple": 1})


@pytest.mark.parametrize(
    ("statement", "rows", "cause"),
    [
        (samples.delete().where(IS_SAMPLE), [{"smaple": 1}], "bind parameter 'sample'"),
        (samples.insert(), [{"id": 2, "flag": True}, {"id": 3}], "bind parameter 'flag'"),
        (samples.insert(), [{"id": 2, "flag": "yes"}], "Not a boolean"),
    ],
)
async def test_an_invalid_parameter_raises_and_nothing_is_written(executor, statement, rows, cause):
    with pytest.raises(StoreError, match=cause):
        await executor.execute_transaction([(samples.insert(), [{"id": 1}]), (statement, rows)])
    assert not await executor.fetch_rows(samples.select(), {})


async def test_values_are_converted_by_column_type(executor):
    values = {"id": 1, "flag": True, "day": date(2027, 1, 2), "tags": ["a"], "label": None}
    await executor.execute_transaction([(samples.insert(), [values])])
    (row,) = await executor.fetch_rows(samples.select(), {})
    assert row._asdict() == values
    assert row.flag is True


async def test_an_omitted_column_keeps_its_default_or_stored_value(executor):
    update = samples.update().where(IS_SAMPLE)
    await executor.execute_transaction(
        [(samples.insert(), [{"id": 1}]), (update, [{"sample": 1, "flag": False}])]
    )
    rows = await executor.fetch_rows(samples.select(), {})
    assert [(row.id, row.flag, row.label) for row in rows] == [(1, False, "default")]

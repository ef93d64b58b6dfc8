"""The `tables` and `exclusion` benchmarks, on PostgreSQL."""

import asyncio

from benchmarks import exclusion, tables
from benchmarks.figures import Figure
from tests.support.postgres import running_postgres


def measure() -> list[Figure]:
    with running_postgres(fsync=True) as server:
        figures = asyncio.run(tables.measure_on("PostgreSQL", server.new_database))
        return figures + asyncio.run(exclusion.measure_on("PostgreSQL", server.new_database()))

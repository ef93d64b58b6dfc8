"""The `tables` benchmark, on PostgreSQL."""

import asyncio

from benchmarks import tables
from benchmarks.figures import Figure
from tests.support.postgres import running_postgres


def measure() -> list[Figure]:
    with running_postgres(fsync=True) as server:
        return asyncio.run(tables.measure_on("PostgreSQL", server.new_database))

"""A rule's SQL decides in a real PostgreSQL as `cutline apply` does."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pyarrow as pa
import pytest
from psycopg import sql
from random_rules import made

TYPES = {"float": "real", "double": "float8", "string": "text", "bool": "boolean"}
TYPES |= {"int64": "bigint", "date32[day]": "date"}


@pytest.fixture(scope="module")
def database():
    """A server of its own, which listens on a socket in its own folder alone."""
    programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def call(name, *words):
            words = [programs.with_name(name), "-D", f"{folder}/data", *words]
            subprocess.run(words, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        call("initdb", "-U", "cutline", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N")
        call("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-k {folder} -h ''", "start")
        try:
            with psycopg.connect(host=folder, user="cutline", dbname="postgres") as connection:
                yield connection
        finally:
            call("pg_ctl", "-w", "-m", "immediate", "stop")


def type_of(kind):
    return f"{TYPES[str(kind.value_type)]}[]" if pa.types.is_list(kind) else TYPES[str(kind)]


def test_random_rules(database, tmp_path):
    for seed in range(100, 172):
        case = made(seed, tmp_path)
        table = case.table.append_column("n", pa.array(range(len(case.table))))
        columns = (sql.Identifier(f.name) + sql.SQL(f" {type_of(f.type)}") for f in table.schema)
        with database.transaction(force_rollback=True), database.cursor() as cursor:
            cursor.execute(sql.SQL("CREATE TABLE t ({})").format(sql.SQL(", ").join(columns)))
            with cursor.copy("COPY t FROM STDIN") as copy:
                for row in table.to_pylist():
                    copy.write_row(list(row.values()))
            found = cursor.execute(f"SELECT {case.code('--sql', 'postgres')} FROM t ORDER BY n")
            assert [decision for (decision,) in found] == case.expected, (seed, case.flags)

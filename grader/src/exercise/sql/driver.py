"""Runs SQL on a copy of the given database. It runs in the sandbox, and has no expected result."""

import re
from _sqlite3 import Connection, Error, complete_statement, connect
from collections.abc import Iterator
from functools import cache

MAX_ROWS = 1000
# SQLite's codes for what a statement asks to do.
PRAGMA, ATTACH = 19, 24
ALLOW, DENY = 0, 1

type Rows = list[list[str | None]]
type Table = tuple[str | None, list[str], Rows]
# The last query's result, and every table if anything was changed.
type Outcome = tuple[Table | None, list[Table] | None]
# Which SQL failed, on which of its lines, and SQLite's message.
type Failure = tuple[str, int, str]


class Failed(Exception):
    pass


def statements(sql: str) -> Iterator[tuple[int, str]]:
    """Each statement, with the line on which it starts."""
    start, end, line = 0, 0, 1
    while start < len(sql):
        end = sql.find(";", end) + 1 or len(sql)
        if end == len(sql) or complete_statement(sql[start:end]):
            text = sql[start:end]
            yield line + text.count("\n", 0, len(text) - len(text.lstrip())), text
            start, line = end, line + text.count("\n")


def text_of(cell: object, decimals: int | None) -> str | None:
    if isinstance(cell, float):
        return f"{cell if decimals is None else round(cell, decimals):z.12g}"
    return None if cell is None else str(cell)


def execute(database: Connection, whose: str, sql: str, decimals: int | None) -> Table | None:
    result = None
    for line, statement in statements(sql):
        try:
            cursor = database.execute(statement)
            rows = cursor.fetchmany(MAX_ROWS + 1)
        except (Error, ValueError) as error:
            raise Failed(whose, line, str(error)) from None
        if cursor.description:
            columns = [it[0] for it in cursor.description]
            result = (None, columns, [[text_of(it, decimals) for it in row] for row in rows])
        cursor.close()
    return result


def tables(database: Connection, decimals: int | None) -> list[Table]:
    found: list[Table] = []
    names = (
        "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'"
    )
    for (name,) in database.execute(names).fetchall():
        query = 'SELECT * FROM "{}"'.format(name.replace('"', '""'))
        if table := execute(database, "answer", query, decimals):
            found.append((name, table[1], table[2]))
    return found


def state(database: Connection) -> tuple[int, object]:
    return database.total_changes, database.execute("PRAGMA schema_version").fetchone()


@cache
def given_database() -> Connection:
    database = connect(":memory:", isolation_level=None)
    with open("given.sql", encoding="utf-8") as file:
        execute(database, "given", file.read(), None)
    database.commit()
    return database


def run(case: str, sql: str, decimals: int | None, lists_tables: bool) -> Outcome | Failure:
    database = connect(":memory:", isolation_level=None)
    try:
        given_database().backup(database)
        if given_database().execute("PRAGMA foreign_keys").fetchone()[0]:
            database.execute("PRAGMA foreign_keys = ON")
        execute(database, "case", case, None)
        before = state(database)
        database.set_authorizer(lambda action, *_: DENY if action in (PRAGMA, ATTACH) else ALLOW)
        result = execute(database, "answer", sql, decimals)
        database.set_authorizer(None)
        is_changed = state(database) != before
        return result, tables(database, decimals) if is_changed or lists_tables else None
    except Failed as failure:
        return failure.args
    finally:
        database.close()


def with_ties_broken(sql: str, columns: int) -> list[str]:
    """The SQL with the ties of its last ORDER BY, if it has one, broken each way."""
    quoted = r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|--.*|/\*(?s:.*?)\*/"""
    plain = re.sub(quoted, lambda it: " " * len(it[0]), sql)
    while (outer := re.sub(r"\([^()]*\)", lambda it: " " * len(it[0]), plain)) != plain:
        plain = outer
    last = plain.rstrip("; \t\n").rfind(";") + 1
    clause = re.compile(r"(?i)\bORDER\s+BY\b(?s:.*?)(?=\bLIMIT\b|;|\Z)").search(plain, last)
    if not clause:
        return []
    before, after = sql[: clause.end()], sql[clause.end() :]
    keys = [
        "".join(f", {number} COLLATE BINARY {way}" for number in range(1, columns + 1))
        for way in ("ASC", "DESC")
    ]
    return [f"{before}\n{it} {after}" for it in keys]

"""Runs SQL on a copy of the given database. It runs in the sandbox, and has no expected result."""

import os
import re
from _sqlite3 import SQLITE_LIMIT_ATTACHED, Connection, Error, complete_statement, connect
from collections.abc import Iterator

MAX_ROWS = 1000
DEFINITIONS = """
    SELECT t.name, c.name, c.type, c.pk > 0, c.pk > 0 OR c."notnull",
        (SELECT "table" FROM pragma_foreign_key_list(t.name) WHERE "from" = c.name COLLATE NOCASE),
        c.pk > 0 OR EXISTS (SELECT 1 FROM pragma_index_list(t.name) i, pragma_index_info(i.name) k
            WHERE i."unique" AND k.name = c.name),
        c.dflt_value
    FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
"""
# Texts, quoted names and comments.
QUOTED = r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|--.*|/\*(?s:.*?)\*/"""
# Where a database's header counts the changes to its definitions.
SCHEMA_COOKIE = slice(40, 44)

type Rows = list[list[str | None]]
type Table = tuple[str | None, list[str], Rows]
# The last query's result, every table if anything was changed, and `DEFINITIONS` if one was.
type Outcome = tuple[Table | None, list[Table] | None, Table | None]
# Whether it was the case that failed, on which line, and SQLite's message.
type Failure = tuple[bool, int, str]


class Failed(Exception):
    pass


def statements(sql: str) -> Iterator[tuple[int, str]]:
    """Each statement, with the line on which it starts."""
    # SQLite takes a no-break space, as pasted from a web page, for a letter.
    if "\xa0" in sql:
        sql = re.sub(f"({QUOTED})|\xa0", lambda it: it[1] or " ", sql)
    start, end, line = 0, 0, 1
    while start < len(sql):
        end = sql.find(";", end) + 1 or len(sql)
        if end == len(sql) or complete_statement(sql[start:end]):
            text = sql[start:end]
            yield line + text.count("\n", 0, len(text) - len(text.lstrip())), text
            start, line = end, line + text.count("\n")


def text_of(cell: object, decimals: int | None) -> str:
    if isinstance(cell, float):
        return f"{cell if decimals is None else round(cell, decimals):z.12g}"
    return str(cell)


def execute(database: Connection, sql: str, decimals: int | None = None) -> Table | None:
    result = None
    for line, statement in statements(sql):
        try:
            cursor = database.execute(statement)
            rows = cursor.fetchmany(MAX_ROWS + 1)
        except (Error, ValueError) as error:
            raise Failed(line, str(error)) from None
        if cursor.description:
            cells = [
                [it if it is None or type(it) is str else text_of(it, decimals) for it in row]
                for row in rows
            ]
            result = (None, [it[0] for it in cursor.description], cells)
        cursor.close()
    if database.in_transaction:
        execute(database, "COMMIT")
    return result


def tables(database: Connection, decimals: int | None) -> list[Table]:
    found: list[Table] = []
    names = (
        "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'"
    )
    for (name,) in database.execute(names).fetchall():
        query = 'SELECT * FROM main."{}"'.format(name.replace('"', '""'))
        if table := execute(database, query, decimals):
            found.append((name, table[1], table[2]))
    return found


def new_database() -> Connection:
    database = connect(":memory:", isolation_level=None)
    database.setlimit(SQLITE_LIMIT_ATTACHED, 0)
    return database


def build(given: str) -> tuple[str, bool] | Failure:
    """The given database, with a byte in each character, and whether it checks foreign keys."""
    database = new_database()
    try:
        # A database that has never been written to cannot be serialised.
        execute(database, f"PRAGMA user_version = 0; {given}")
    except Failed as failure:
        return False, failure.args[0], failure.args[1]
    checks_keys = bool(database.execute("PRAGMA foreign_keys").fetchone()[0])
    return database.serialize().decode("latin-1"), checks_keys


def run(
    case: str, sql: str, decimals: int | None, lists_tables: bool, checks_keys: bool
) -> Outcome | Failure:
    database, is_in_case = new_database(), True
    try:
        file = os.open("database", os.O_RDONLY)
        database.deserialize(os.read(file, os.fstat(file).st_size))
        os.close(file)
        if checks_keys:
            database.execute("PRAGMA foreign_keys = ON")
        execute(database, case)
        before, is_in_case = database.serialize(), False
        result = execute(database, sql, decimals)
        after = database.serialize()
        is_redefined = after[SCHEMA_COOKIE] != before[SCHEMA_COOKIE]
        return (
            result,
            tables(database, decimals) if lists_tables or after != before else None,
            execute(database, DEFINITIONS) if is_redefined else None,
        )
    except Failed as failure:
        return is_in_case, failure.args[0], failure.args[1]
    finally:
        database.close()


def with_ties_broken(sql: str, columns: int) -> list[str]:
    """The SQL with the ties of its last ORDER BY, if it has one, broken each way."""
    plain = re.sub(QUOTED, lambda it: " " * len(it[0]), sql)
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

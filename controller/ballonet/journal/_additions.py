"""Tables that any journal is given when it is opened. The format's version stays as it is,
because a release that does not know of them reads and writes the file as before.
"""

import sqlite3

#: A saved scenario's JSON begins with its title, rules and briefing. Cutting it there parses none
#: of its steps. No text can hold the mark, since its quotes would be escaped.
_HEADING = """substr({0}, 1, min(instr({0}, ',"seed":') - 1, 30000)) || '}}'"""

#: By kind and name. Triggers keep the headings, so they stay true whichever release writes.
#: A restore compares this text with a backup's, so never edit one that has been released.
ADDITIONS = {
    ("table", "deleted"): "(game INTEGER PRIMARY KEY, swept INTEGER NOT NULL)",
    ("table", "headings"): "(key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ("trigger", "heading_saved"): f"""
        AFTER INSERT ON notes WHEN new.key GLOB 'scenario *' BEGIN
            INSERT OR REPLACE INTO headings VALUES (new.key, {_HEADING.format("new.value")});
        END""",
    ("trigger", "heading_deleted"): """
        AFTER DELETE ON notes BEGIN DELETE FROM headings WHERE key = old.key; END""",
}


def add_if_missing(db: sqlite3.Connection) -> None:
    if ADDITIONS.keys() <= set(db.execute("SELECT type, name FROM sqlite_schema")):
        return
    try:
        _add(db, "")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL):
            raise
        # The games in a file that takes no writes can still be read, exported and backed up.
        _add(db, "TEMP")


def _add(db: sqlite3.Connection, lasting: str) -> None:
    with db:
        db.execute("BEGIN")
        for (kind, name), definition in ADDITIONS.items():
            db.execute(f"CREATE {lasting} {kind} IF NOT EXISTS {name} {definition}")
        saved = f"SELECT key, {_HEADING.format('value')} FROM notes WHERE key GLOB 'scenario *'"
        db.execute("DELETE FROM headings")
        db.execute(f"INSERT INTO headings {saved}")

"""Two small environments: a shop in dicts, and a library in SQLite."""

import sqlite3

from labkit.episodes import ToolTask


def make_shop():
    days = {7: "Monday", 8: "Tuesday", 9: "Friday"}
    orders = {number: {"day": day, "status": "open", "total": number * 11} for number, day in days.items()}
    return {"orders": orders, "notes": []}


def get_order(shop, order):
    """Show one order."""
    return shop["orders"][order]


def list_orders(shop):
    return shop["orders"]


def set_day(shop, order, day):
    shop["orders"][order]["day"] = day
    return "saved"


def cancel(shop, order):
    shop["orders"][order]["status"] = "cancelled"


def add_note(shop, order, text):
    shop["notes"].append({"id": len(shop["notes"]) + 1, "order": order, "text": text})


SHOP_TOOLS = [get_order, list_orders, set_day, cancel, add_note]
READ = ("get_order", {"order": 7})
MOVE = ("set_day", {"order": 7, "day": "Friday"})


def shop(reference=(READ, MOVE), goal="Move order 7 to Friday.", **options):
    return ToolTask(
        goal, options.pop("state", make_shop), options.pop("tools", SHOP_TOOLS), reference, **options
    )


def make_library():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    database.executescript(
        """
        CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT, fine REAL);
        CREATE TABLE "book copies" (code TEXT PRIMARY KEY, title TEXT, shelved INTEGER) WITHOUT ROWID;
        CREATE TABLE loans (id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER, code TEXT,
                            at TEXT DEFAULT CURRENT_TIMESTAMP);
        CREATE TABLE holds (member INTEGER, code TEXT);
        INSERT INTO members VALUES (1, 'Ana', 0), (2, 'Bo', 4.5), (3, 'Cy', 0);
        INSERT INTO "book copies" VALUES ('B1', 'Emma', 1), ('B2', 'Ulysses', 1), ('B3', 'Beloved', 1);
        INSERT INTO holds VALUES (3, 'B3');
        """
    )
    return database


def find_member(database, name):
    return database.execute("SELECT * FROM members WHERE name = ?", (name,)).fetchone()


def find_book(database, title):
    return database.execute('SELECT * FROM "book copies" WHERE title = ?', (title,))


def lend(database, member, code):
    with database:
        if not database.execute(
            'UPDATE "book copies" SET shelved = 0 WHERE code = ? AND shelved', (code,)
        ).rowcount:
            raise ValueError("not on the shelf")
        database.execute("INSERT INTO loans (member, code) VALUES (?, ?)", (member, code))


def set_fine(database, member: int, fine: float):
    database.execute("UPDATE members SET fine = ? WHERE id = ?", (fine, member))


LOANS = [
    ("find_member", {"name": "Cy"}),
    ("find_book", {"title": "Emma"}),
    ("find_book", {"title": "Ulysses"}),
    ("lend", {"member": 3, "code": "B1"}),
    ("lend", {"member": 3, "code": "B2"}),
]


def library():
    return ToolTask(
        "Lend Emma and Ulysses to Cy.", make_library, [find_member, find_book, lend, set_fine], LOANS
    )

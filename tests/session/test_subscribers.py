import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from ballonet.rules.step import Step
from ballonet.session.seats import REFEREE


def test_a_subscriber_hears_typed_events_once_they_are_on_the_disk(table):
    heard = []

    def hear(committed):
        with closing(sqlite3.connect(table.folder.journal)) as db:
            [stored] = db.execute("SELECT max(id) FROM entries").fetchone()
        heard.append((committed.revision == stored, [event.kind for event in committed.events]))

    unsubscribe = table.play("relief-column").session.subscribe(hear)
    table.do("hit", craft="Lookout", hits=12)
    table.do("undo")
    unsubscribe()
    table.do("next_turn")
    assert [on_disk for on_disk, _ in heard] == [True, True]
    assert ({"hit", "wrecked"} <= set(heard[0][1]), heard[1][1]) == (True, ["undone"])


def test_it_hears_nothing_of_what_did_not_happen(table):
    heard = []
    table.play("relief-column").session.subscribe(heard.append)
    table.do("range", craft="Lookout", distance=24)
    table.do("order", 422, craft="Nobody", order="climb")
    asked = table.do("hit", craft="Lookout", hits=12, preview=True)["pending"]
    table.post("/api/answer", id=asked["id"], cancel=True)
    table.post("/api/settings", north=10)
    table.fail_writes()
    table.do("next_turn", 503)
    assert heard == []


def test_one_may_fail_or_give_a_command_and_the_others_hear_everything_in_order(table):
    session, heard = table.play("open-sky").session, []

    def answer_back(committed):
        if committed.events[0].craft == "Red":
            session.command(REFEREE, Step("set_altitude", "Blue", {"altitude": 1}))
        raise RuntimeError

    session.subscribe(answer_back)
    session.subscribe(lambda committed: heard.append(committed.revision))
    steps = [Step("set_altitude", "Red", {"altitude": n}) for n in range(30)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda step: session.command(REFEREE, step), steps))
    assert heard == list(range(2, 62))

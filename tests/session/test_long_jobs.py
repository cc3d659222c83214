"""Reports, exports and the garbage collector, which must keep nothing waiting."""

import gc
import threading
import weakref

import pytest

from ballonet.session import right_of_way
from ballonet.session.changes import Changes
from ballonet.session.collector import Collector
from ballonet.session.errors import Conflict
from ballonet.session.right_of_way import RightOfWay
from ballonet.session.story import Story
from tests.support.rigs import Clock


@pytest.mark.parametrize("path", ["/report/1", "/api/games/1/file", "/api/games/1/events"])
def test_play_goes_on_between_any_two_rows_of_a_long_job(table, mocker, path):
    table.play("first-ascent")
    for _ in range(5):
        table.do("next_turn")
    undisturbed = table.referee.get(path).text.partition("data-static")[
        -1 if "report" in path else 0
    ]
    player, turns = table.seat("Zephyr"), []

    def tap():
        # In a thread of its own, as a request is. It would be refused if the job held the lock.
        order = {"craft": "Zephyr", "order": ("climb", "hold")[len(turns) % 2]}
        thread = threading.Thread(
            target=lambda: turns.append(table.do("order", 200, player, **order))
        )
        thread.start()
        thread.join()

    def tapping_before_each(steps):
        for step in steps:
            tap()
            yield step

    mocker.patch.object(table.session.right_of_way, "paced", tapping_before_each)
    assert table.referee.get(path).text.endswith(undisturbed)
    assert len(turns) >= 6


def test_a_game_that_is_deleted_while_it_is_read_is_not_taken_for_damage(table):
    table.play("first-ascent").do("next_turn")
    session = table.play("open-sky").session
    story = iter(Story(session.store, session.right_of_way, 1))
    next(story)
    table.post("/api/games/delete", game=1)
    with pytest.raises(Conflict, match="Game 1 was deleted"):
        next(story)
    assert table.state["problem"] is None


def test_a_long_job_waits_for_a_tap(monkeypatch):
    monkeypatch.setattr(right_of_way, "_LASTS_S", 600)
    way = RightOfWay()
    job = threading.Thread(target=list, args=[way.paced([1])], daemon=True)
    with way.taken():
        job.start()
        job.join(0.05)
        assert job.is_alive()
    job.join(30)
    assert not job.is_alive()


def test_a_tap_that_the_disk_has_stalled_does_not_hold_it_up_for_ever():
    way = RightOfWay()
    with way.taken():
        assert sum(way.paced(range(1000))) == 499_500


def test_a_crowd_that_leaves_no_lull_does_not_starve_a_long_job(monkeypatch, mocker):
    monkeypatch.setattr(right_of_way, "_LONGEST_WAIT_S", 0)
    monkeypatch.setattr(right_of_way, "_STRETCH_S", 0)
    monkeypatch.setattr(right_of_way, "_GOING_ON_S", 600)
    monkeypatch.setattr(right_of_way, "_EXPECTING_S", 600)
    way = RightOfWay()
    way.expect()
    waits = mocker.spy(way, "_wait_for_a_lull")
    assert (len(list(way.paced(range(100)))), waits.call_count) == (100, 1)


class Loop:
    def __init__(self):
        self.itself = self


def test_old_garbage_is_collected_only_in_a_lull_with_the_stands_at_rest():
    at_rest, clock, changes, thresholds = False, Clock(), Changes(), gc.get_threshold()
    collector = Collector(changes, lambda: at_rest, clock)
    try:
        collector.take_over()
        loop = Loop()
        gc.collect(1)
        garbage = weakref.ref(loop)
        del loop
        # Enough to have set off several full collections by Python's own rule.
        ballast = [[] for _ in range(500_000)]
        del ballast
        clock.now += 60
        collector.tick()
        assert garbage(), "collected while a stand moved"
        at_rest = True
        changes.announce()
        collector.tick()
        assert garbage(), "collected in the thick of play"
        clock.now += 60
        collector.tick()
        assert garbage() is None
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)

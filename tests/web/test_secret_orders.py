"""F7: two games that differ only in a secret order look the same to all who may not know it."""

import re
from contextlib import ExitStack

import pytest

from ballonet import games
from ballonet.session.scenario import Scenario
from ballonet.session.seats import Actor
from tests.support.fixtures import Table
from tests.support.pages import Page
from tests.support.service import KEY

SCOUT = {
    "picture": "biplane",
    "climb": "1d2",
    "dive": "2d3",
    "speed": "1d4+4",
    "ceiling": 8,
    "counters": {"hull": {"start": 9, "wrecked_at": 0}},
    "gun": {"reach": 40, "dice": 1, "hits_on": 6},
}
DUEL = {
    "title": "Duel",
    "rules": "freeplay",
    "seed": 1,
    "house": {"secret_orders": True, "types": {"Scout": SCOUT}},
    "craft": [
        {"name": "Red", "type": "Scout", "altitude": 4, "x": -8},
        {"name": "Blue", "type": "Scout", "altitude": 4, "x": 8},
    ],
    "ground": [{"name": "Wood", "kind": "wood", "x": -2, "y": 0, "radius": 3}],
}
#: They differ in the command, in its values and in which comes first.
PLANS = (
    [{"do": "order", "order": "climb", "to": 7}, {"do": "helm", "heading": 90}],
    [{"do": "helm", "heading": 225}, {"do": "order", "order": "descend"}],
)
#: Each is the first message of its page's `/poll`, or of `/api/pulse`, and then never ends.
ENDLESS = ("/stream/", "/api/events", "/api/visitors/frames")
NOT_OF_A_GAME = ("/static/", "/api/openapi.json")
#: These are the referee's, and tell of the machine.
NOT_COMPARABLE = ("/api/backup", "/api/health")
ARGUMENTS = {
    "game": ["1"],
    "which": ["wind", "house", "craft"],
    "rules": ["carwars"],
    "page": ["screen", "join", "reference", "card", "banners", "table", "arrange"],
}
QUERIES = {
    "/form/action": ["?craft=Red&action=helm-ask-heading", "?craft=Red&action=order-climb-ask-to"],
    "/form/adjust": ["?craft=Red"],
    "/form/place": ["?name=Red"],
    "/form/feature": ["?name=Wood"],
    "/form/fire": ["?gun=Red", "?gun=Blue"],
    "/scenario": ["?from=game"],
}
BLUES_COMMANDS = [
    {"do": "show", "craft": "Blue"},
    {"do": "show", "craft": "Red"},
    {"do": "range", "craft": "Blue", "at": "Red"},
    {"do": "order", "craft": "Red", "order": "climb"},
    {"do": "undo"},
    {"do": "helm", "craft": "Blue", "heading": 270, "revision": 1},
    {"do": "order", "craft": "Blue", "order": "climb", "revision": 1},
    {"do": "fire", "gun": "Blue", "at": "Red", "revision": 1, "preview": True},
    {"do": "count", "craft": "Blue", "counter": "hull", "by": -1},
    {"do": "set_altitude", "craft": "Blue", "altitude": 5},
    {"do": "move", "craft": "Blue"},
]


def every_path(app):
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.rule.startswith(ENDLESS + NOT_OF_A_GAME):
            found = re.search(r"<.*?(\w+)>", rule.rule)
            values = ARGUMENTS[found[1]] if found else [""]
            for value in values:
                path = rule.rule.replace(found[0], value) if found else rule.rule
                yield from (path + query for query in QUERIES.get(path, [""]))


class World:
    def __init__(self, table, plan):
        self.table, self.plan = table, plan
        self.start()

    def start(self, **changes):
        table = self.table
        table.session.new_game(Scenario(**DUEL | changes))
        self.who = {"red": table.seat("Red"), "blue": table.seat("Blue")}
        self.who |= {"referee": table.referee, "watcher": table.app.test_client()}

    def give_orders(self):
        for step in self.plan:
            self.table.do(who=self.who["red"], craft="Red", **step)

    def answer(self, response):
        """Without its clocks and tokens."""
        view, text = self.table.session.view, response.get_data().decode(errors="replace")
        launch = self.table.app.extensions["live"].pulse.launch
        text = re.sub(rf"{launch}-\d+|\d{{4}}-\d\d-\d\d \d\d:\d\d", "", text)
        text = re.sub(r"(?s)<svg[^>]*segno.*?</svg>", "", text)
        for token in (view.code, *(pending.id for pending in view.pending)):
            text = text.replace(token, "")
        return response.status_code, response.headers.get("ETag"), text

    def get(self, who, path):
        return self.answer(self.who[who].get(path))


class Twins:
    def __init__(self, worlds):
        self.worlds = worlds

    def __iter__(self):
        return iter(self.worlds)

    def do(self, do, **fields):
        for world in self:
            world.table.do(do, **fields)

    def give_orders(self):
        for world in self:
            world.give_orders()

    def telling(self, who, paths=None):
        """The paths whose answers differ between the two games."""
        one, other = self.worlds
        paths = paths or [p for p in every_path(one.table.app) if p not in NOT_COMPARABLE]
        return {path for path in paths if one.get(who, path) != other.get(who, path)}

    def assert_secret(self):
        assert self.telling("watcher") == set()
        assert self.telling("blue") == set()
        assert self.telling("referee", ["/screen", "/poll/screen"]) == set()


@pytest.fixture
def twins(tmp_path, monkeypatch):
    monkeypatch.setenv("BALLONET_REFEREE_KEY", KEY)
    with ExitStack() as stack:
        tables = [Table(tmp_path / name) for name in ("one", "other")]
        for table in tables:
            stack.enter_context(table.stack)
        yield Twins([World(table, plan) for table, plan in zip(tables, PLANS, strict=True)])


TELLING = {"/", "/poll/", "/api/state", "/report/1", "/api/games/1/events", "/api/games/1/file"}


def test_f7_no_route_tells_an_order_to_a_watcher_or_another_seat(twins):
    assert twins.telling("red") == set()
    twins.give_orders()
    assert twins.telling("red") >= TELLING | {"/form/adjust?craft=Red"}
    assert twins.telling("referee", TELLING) == TELLING
    twins.assert_secret()
    for world in twins:
        assert world.get("blue", "/api/backup")[0] == 403
        assert "Red is given a secret order." in world.get("watcher", "/")[2]

    twins.do("next_turn")
    assert twins.telling("watcher", TELLING) == TELLING
    page = twins.worlds[0].get("watcher", "/")[2]
    assert "Red is ordered to climb to 7 in." in page
    assert "secret order" not in page


def test_f7_no_answer_to_another_seats_command_tells_an_order(twins):
    twins.give_orders()
    statuses = []
    for command in BLUES_COMMANDS:
        one, other = (w.answer(w.who["blue"].post("/api/commands", json=command)) for w in twins)
        assert one == other, command
        statuses.append(one[0])
    assert statuses == [200, 403, 200, 403, 403, 200, 409, 200, 200, 200, 200]
    assert twins.telling("blue", TELLING) == set()


def test_f7_undo_and_redo_do_not_quote_an_order(twins):
    twins.give_orders()
    for do in ("undo", "redo", "undo", "undo"):
        twins.do(do)
        assert twins.telling("watcher", TELLING) == set()


@pytest.mark.parametrize("turns", [None, 1])
def test_f7_orders_are_secret_again_when_their_turn_is_taken_back(twins, turns):
    for world in twins:
        world.start(turns=turns)
    paths = {path.replace("1", "2") for path in TELLING} | {"/screen"}
    twins.give_orders()
    twins.do("next_turn")
    assert twins.telling("watcher", paths) == paths
    assert "secret order" not in twins.worlds[0].get("watcher", "/report/2")[2]
    twins.do("undo")
    assert twins.telling("watcher", paths) == set()


def test_f7_a_turn_that_waits_for_dice_names_no_roll_and_takes_no_more_orders(twins):
    twins.give_orders()
    twins.do("next_turn", own_dice=True)
    assert twins.telling("referee", ["/api/state"])
    assert twins.telling("blue", TELLING | {"/screen"}) == set()
    assert twins.telling("referee", ["/screen"]) == set()
    for world in twins:
        assert world.who["red"].get("/api/state").json["pending"]["count"] > 0
        world.table.do("helm", 409, world.who["blue"], craft="Blue", heading=90)
        world.table.do("set_altitude", 409, world.who["blue"], craft="Blue", altitude=1)


def test_f7_the_answer_to_a_roll_tells_no_order(twins):
    twins.give_orders()
    answers = []
    for world in twins:
        blue = world.who["blue"]
        asked = world.table.do("move", who=blue, craft="Blue", own_dice=True)["pending"]
        answers.append(world.answer(blue.post("/api/answer", json={"id": asked["id"]})))
    assert answers[0] == answers[1]
    assert "Blue flies" in answers[0][2]


def test_f7_a_game_that_is_ended_put_aside_or_replayed_in_mid_turn_stays_secret(twins):
    twins.give_orders()
    twins.do("end_game")
    assert twins.telling("watcher", TELLING) == set()
    for world in twins:
        world.table.restart()
        world.start()
        world.table.post("/api/games/replay", game=1)
    # Whoever has the new game's Red is not told the old one's orders.
    assert twins.telling("red", TELLING) == set()
    shown = ""
    for _ in range(8):
        assert twins.telling("referee", ["/screen"]) == set()
        shown += twins.worlds[0].get("referee", "/screen")[2]
        for world in twins:
            world.table.wait(1)
    assert "Red is given a secret order." in shown


def test_f7_the_rule_holds_from_when_it_is_switched_on_until_it_is_switched_off(twins):
    twins.do("set_house", set={"secret_orders": False})
    twins.do("order", craft="Red", order="descend", to=1)
    twins.do("set_house", set={"secret_orders": True})
    twins.give_orders()
    assert twins.telling("watcher", TELLING) == set()
    assert "Red is ordered to descend to 1 in." in twins.worlds[0].get("watcher", "/")[2]
    twins.do("set_house", set={"secret_orders": False})
    assert twins.telling("watcher", TELLING) == TELLING
    twins.do("undo")
    assert twins.telling("watcher", TELLING) == set()


def test_f7_an_open_page_loses_the_orders_with_the_seat(twins):
    world = twins.worlds[0]
    world.give_orders()
    red, order = world.who["red"], "Red is ordered to climb"
    page = Page().poll(red)
    assert order in page.html
    stolen = Page()
    stolen.version = page.version
    assert order not in stolen.poll(world.who["blue"]).html
    world.table.post("/api/seats/leave", who=red, craft="Red")
    assert order not in page.poll(red).html
    assert order in Page().poll(world.table.seat("Red")).html


def test_f7_an_early_move_shows_where_it_went_and_not_the_computers_order(table):
    craft = [DUEL["craft"][0] | {"autopilot": True}, DUEL["craft"][1]]
    table.session.new_game(Scenario(**DUEL | {"craft": craft}))
    told = {event["kind"] for event in table.do("move", craft="Red")["events"]}
    assert told & {"ordered", "steered"}
    state = table.app.test_client().get("/api/state").json
    seen = {event["kind"] for event in state["events"]}
    assert seen == told - {"ordered", "steered"} | {"secret_order"}
    assert "travelled" in seen
    assert (state["craft"]["Red"]["order"], state["craft"]["Red"]["heading"]) == ("hold", 0)


def test_f7_a_secret_needs_no_rule_set_to_stay_out_of_the_events(table, monkeypatch):
    table.session.new_game(Scenario(**DUEL))
    table.do("order", craft="Red", order="climb")
    table.play("first-ascent")
    monkeypatch.setattr(games, "NAMES", ())
    events = table.app.test_client().get("/api/games/1/events").json["events"]
    assert [event["kind"] for event in events] == ["turn_began", "secret_order"]


def test_with_no_secrets_all_viewers_share_one_picture(table):
    table.play("open-sky")
    taken = table.app.extensions["snapshots"].take()
    assert taken.seen_by(Actor()) is taken.seen_by(Actor(craft="Red")) is taken

"""Mistakes and changes are told in plain words and in the chosen unit, for every rule set."""

import re
from contextlib import suppress
from typing import Annotated, get_args

import pytest
from pydantic import Field

from ballonet import games
from ballonet.errors import Malformed, Rejected
from ballonet.reading import Model, parse, read_toml
from ballonet.reading.fields import describe
from ballonet.reading.mistakes import Mistaken
from ballonet.rules import engine
from ballonet.rules.changes import word_changes
from ballonet.rules.events import Event
from ballonet.rules.game import Game
from ballonet.rules.state import Inches, part_labels
from ballonet.rules.step import Step
from ballonet.rules.text import Length
from ballonet.rules.wind import wind_of
from ballonet.session import library
from ballonet.session.match import opening
from ballonet.session.rolling import Tape
from tests.support.games import Play, ready_scenario
from tests.support.words import INCHES, RAW

each = pytest.mark.parametrize
RULES = sorted({scenario.rules for scenario in library.built_in().values()})
WRONG = ("much", "", None, True, -1e8, 1e9, 10**30, 1000 / 2.54, [[1.5]], {"a": {}}, "x" * 3000)


def models_of(game):
    yield from (
        game.house,
        game.whole_setup,
        wind_of(game),
        *(get_args(game.craft) or [game.craft]),
    )
    yield from (verb.model for verb in game.verbs)
    if game.workshop:
        yield game.workshop.design


def with_one_wrong(field, wrong):
    """The field with `wrong` in each place that a form has a box for."""
    yield wrong
    if field.kind == "object":
        for part in field.shown_parts:
            yield from ({part.name: value} for value in with_one_wrong(part, wrong))
    elif field.kind == "map":
        yield from ({"Row": value} for value in with_one_wrong(field.parts[0], wrong))
    elif field.kind in ("list", "tuple"):
        yield from ([value] * len(field.parts) for value in with_one_wrong(field.parts[0], wrong))


def mistakes_in(model):
    fields = describe(model)
    sound = {f.name: (f.choices or ["1"])[0] for f in fields.parts if f.required}
    for field in fields.shown_parts:
        for value in (value for wrong in WRONG for value in with_one_wrong(field, wrong)):
            try:
                parse(model, sound | {field.name: value}, "place")
            except Mistaken as error:
                yield field, error


def is_plain(text):
    return not RAW.search(text) and not re.search(r"[\[\]{}]|\de[+-]\d|\b(\w+) \1\b(?<!\d)", text)


@each("rules", RULES)
def test_every_mistake_names_its_field_and_says_what_would_do(rules):
    found = [pair for model in models_of(games.load(rules)) for pair in mistakes_in(model)]
    assert len(found) > 100
    for field, error in found:
        told = (error.mistake.by_label(metric=metric) for metric in (False, True))
        # Only a program can send a wrong key, and it is told the keys as it must spell them.
        inches, cm = (re.sub(r"(?<=not a key here\. Choose from).*", "", each) for each in told)
        assert inches.startswith(field.label), inches
        assert re.search(r"(?i)\b(?:give|choose|type|needs)\b", inches), inches
        assert is_plain(inches), inches
        assert is_plain(cm), cm
        assert not INCHES.search(cm.replace('"', "")), cm
        if error.mistake.field.unit != "in":
            assert cm == inches
        assert error.reason.startswith(f"place: {field.name}"), error.reason


def other_value(field, value):
    if field.kind == "flag":
        return not value
    if field.kind == "choice":
        return next((choice for choice in field.choices if choice != value), value)
    if field.kind == "number":
        return (value or 0) + (1 if field.whole else 1 / 2.54)
    if field.kind == "tuple" and value:
        return [other_value(field.parts[0], value[0]), *value[1:]]
    if field.kind == "map":
        return {key: other_value(field.parts[0], item) for key, item in value.items()}
    if field.kind == "object" and value:
        return value | {part.name: other_value(part, value[part.name]) for part in field.parts}
    return value


def has_lengths(field, value):
    if field.kind == "object":
        return bool(value) and any(has_lengths(part, value[part.name]) for part in field.parts)
    if field.kind == "map":
        return any(has_lengths(field.parts[0], item) for item in value.values())
    return field.unit == "in" or any(part.unit == "in" for part in field.parts)


@each("name", library.built_in())
def test_every_change_is_logged_by_its_label_and_only_lengths_are_lengths(name):
    scenario = ready_scenario(name)
    state, told = opening(scenario).state, 0
    kinds = {type(craft): craft for craft in state.craft.values()}.values()
    edits = [("set_house", None, state.house), *(("adjust", c.name, c) for c in kinds)]
    for do, craft, record in edits:
        values = record.model_dump(mode="json")
        for field in describe(type(record)).shown_parts:
            value = other_value(field, values[field.name])
            step, log = Step(do, craft, {"set": {field.name: value}}), []
            with suppress(Rejected):
                log = engine.run(scenario.game, state, step, Tape(1, {})).log
            if not log or value == values[field.name]:
                continue
            [line] = [line for line in log if line.event.kind in ("adjusted", "house_set")]
            assert field.label.lower() in line.text.lower()
            assert is_plain(line.text), line.text
            assert any(isinstance(part, Length) for part in line.text.parts) == has_lengths(
                field, value
            )
            told += 1
    assert told > 8


def test_a_change_stored_without_its_label_still_reads_plainly():
    stored = [("steady_wind", True), ("chart", [[1, 2], [3]]), ("load", "small_arms"), ("to", None)]
    changes = [{"field": name, "value": value, "is_length": False} for name, value in stored]
    words = "steady wind yes, chart ((1, 2), (3)), load small arms, to none"
    assert word_changes(Event("adjusted", "A", {"changes": changes}).values["changes"]) == words


class Order(Model):
    price: Annotated[int, Field(ge=0, le=9000, json_schema_extra={"unit": "$"})] = 0
    height: Annotated[Inches, Field(le=50)] = 0
    impact_mph: Annotated[float, Field(ge=0, json_schema_extra={"unit": "mph"})] = 0
    plate_dp: Annotated[tuple[int, int], Field(title="Plate DP"), part_labels("Fore", "Aft")] = (
        0,
        0,
    )


@each(
    ("field", "typed", "meant"),
    [
        *(("price", typed, 8000) for typed in ("8,000", "$8,000", "8 000", "8'000", "８０００")),
        *(("height", typed, 1.5) for typed in ("1,5", "1 1/2", "1½", '1.5"', "3.81 cm", " 1.5 in")),
        ("plate_dp", ["1,000", 2], (1000, 2)),
    ],
)
def test_numbers_are_read_as_people_type_them(field, typed, meant):
    assert getattr(parse(Order, {field: typed}, "place"), field) == meant


@each(
    ("typed", "words"),
    [
        ({"height": 130 / 2.54}, "Height: give a number from 0 cm to 127 cm, not 130 cm."),
        ({"height": ""}, "Height is missing. Give a number from 0 cm to 127 cm."),
        ({"height": "1,500"}, 'Height: "1,500" could be 1500 or 1.5. Type the one that you mean.'),
        ({"price": "9,500"}, "Price: give a whole number from $0 to $9000, not $9500."),
        ({"impact_mph": -1}, "Impact: give a number that is at least 0 mph, not -1 mph."),
        ({"plate_dp": [1, 1.5]}, "Plate DP, Aft: give a whole number, not 1.5."),
    ],
)
def test_a_mistake_in_a_form(typed, words):
    with pytest.raises(Mistaken) as caught:
        parse(Order, typed, "place")
    assert caught.value.mistake.by_label(metric=True) == words


@each(
    ("text", "words"),
    [
        ("Height = 51", "a.toml: Height: should be a number from 0 in to 50 in, not 51 in."),
        (
            "\nprice = 8,000",
            'line 2: "price = 8,000". A value ends its line. Write a number as 8000',
        ),
        ("price = “8”", "left double quotation mark"),
    ],
)
def test_a_mistake_in_a_file_names_the_key_and_the_place(text, words):
    with pytest.raises(Malformed, match=re.escape(words)):
        parse(Order, read_toml(text.encode(), "a.toml"), "a.toml")


@each("twin", ["Hob’s Folly", "hobʼs  folly", "Hob's\u00a0Folly\u200b"])
def test_a_name_is_one_however_a_keyboard_spells_it(twin):
    play = Play("freeplay").do("add_craft", name="Hob's Folly")
    play.refuses("already a craft named Hob's Folly", "add_craft", name=twin)
    play.do("set_altitude", craft=twin, altitude=3)
    assert play.match.state.craft["Hob's Folly"].altitude == 3


def test_a_stored_game_with_both_spellings_opens_and_each_is_reached():
    play = Play("freeplay", others=[{"name": "Hob's Folly"}, {"name": "Hob’s Folly"}])
    play.do("set_altitude", craft="hob’s folly", altitude=3)
    loaded = type(play.match).load(play.match.journal, play.match.last.game)
    assert [craft.altitude for craft in loaded.state.craft.values()] == [0, 0, 3]


@each(("also", "altitude"), [({}, 0), ({"altitude": 4}, 4)])
def test_by_default_a_craft_that_the_referee_wrecks_comes_down(monkeypatch, also, altitude):
    monkeypatch.setattr(type(games.load("freeplay")), "overridden", Game.overridden)
    play = Play("freeplay", altitude=12).adjust(wrecked=True, **also).has(altitude=altitude)
    told = [line.event.kind for line in play.match.log]
    assert told == (["adjusted"] if altitude else ["adjusted", "descended"])


def test_craft_keep_their_numbers_as_others_come_and_go():
    play = Play("freeplay", others=[{"name": "B"}, {"name": "C"}]).do("remove_craft")
    assert play.match.state.numbered() == {"B": 1, "C": 2}
    play.do("add_craft", name="D").do("add_craft", name="E").do("remove_craft", craft="B")
    assert play.match.state.numbered() == {"C": 2, "D": 0, "E": 3}

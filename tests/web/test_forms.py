"""What the forms draw, and what a page is told of a mistake."""

import html
import json
import re
from dataclasses import replace
from typing import Annotated, Literal

import pytest
from flask import render_template_string
from pydantic import Field

from ballonet import games
from ballonet.reading import Model
from ballonet.rules.game import Action
from ballonet.rules.state import Craft, only_if, part_labels
from ballonet.rules.verbs import Verbs
from ballonet.session import library
from tests.support.backups import fetch, restore
from tests.support.words import INCHES, RAW

FROM_A_PAGE = {"Prefer": "return=minimal"}


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def forms_of(match):
    yield from ("/form/wind", "/form/house", "/form/craft")
    for craft in {type(craft): craft for craft in match.state.craft.values()}.values():
        yield f"/form/adjust?craft={craft.name}"
        for offer in match.briefing(craft.name).offers:
            if offer.action.ask:
                yield f"/form/action?craft={craft.name}&action={offer.action.id}"


def test_every_form_carries_its_revision_and_reads_plainly_in_centimetres(table):
    table.referee.set_cookie("units", "cm")
    for name in library.built_in():
        match = table.play(name).session.view.playing
        for path in [*forms_of(match), "/reference"]:
            reply = table.referee.get(path)
            assert reply.status_code == 200, path
            words = words_of(reply.text)
            assert not RAW.findall(words), (name, path)
            assert not INCHES.findall(words.replace("Use inches", "")), (name, path)
            assert not re.findall(r"\b(mph|lb|cm) \1\b", words), (name, path)
            if path != "/reference":
                body = json.loads(re.search("data-body='(.*?)'", reply.text)[1])
                assert body["revision"] == match.last.id, path


def test_a_page_is_told_the_label_and_a_program_the_key(table):
    craft = next(iter(table.play("first-ascent").state["craft"]))
    table.referee.set_cookie("units", "cm")
    body = {"do": "adjust", "craft": craft, "set": {"altitude": -10 / 2.54}}
    reply = table.referee.post("/api/commands", json=body, headers=FROM_A_PAGE).json
    words = "Altitude: give a number that is at least 0 cm, not -10 cm."
    assert reply == {"error": words, "field": ["set", "altitude"]}
    by_key = table.post("/api/commands", 400, **body)["error"]
    assert f"{craft}: altitude: should be a number that is at least 0 in" in by_key
    assert "Nothing has been changed" in table.do("set_house", 400, set={})["error"]


def test_the_designer_reads_a_price_as_it_prints_one(table):
    def figures(cost):
        design = {"equipment": [{"name": "Anvil", "cost": cost}]}
        return table.post("/api/designs/appraise", rules="carwars", design=design)["figures"]

    assert figures("8,000") == figures("$8,000") == figures(8000) != figures(8)


def test_a_missing_page_is_told_in_our_words(table):
    assert "There is no such page at this table" in table.page("/nowhere")


@pytest.fixture
def freeplay(table):
    table.play("open-sky").do("add_craft", name="A", altitude=12)
    return type(games.load("freeplay"))


def test_a_form_draws_only_what_its_game_says_applies(table, freeplay, monkeypatch):
    order = Action("Go…", "order", {"order": "climb"}, ("order",), id="go")
    actions = [replace(order, options={"order": ("hold", "descend")})]
    monkeypatch.setattr(freeplay, "actions", lambda *_: actions)
    monkeypatch.setattr(freeplay, "adjustable", lambda *_: ["crew", "x"])
    monkeypatch.setattr(freeplay, "wind_speeds", lambda _: (0, 1))
    table.do("set_wind", speed=1)
    table.do("add_craft", name="B", altitude=3)
    chips = re.compile(r'aria-pressed="(\w+)">(\w+)')
    found = chips.findall(table.page("/form/action?craft=B&action=go"))
    assert found == [("true", "hold"), ("false", "descend")]
    assert chips.findall(table.page("/form/wind")) == [("false", "0"), ("true", "1")]
    assert re.findall('data-field="(.*?)"', table.page("/form/adjust?craft=B")) == ["crew", "x"]


def test_a_gondola_hit_offers_only_real_facings(table):
    table.play("toll-road")
    page = table.page("/form/action?craft=Bailiff&action=hit-target-gondola-ask-facing-damage")
    assert re.findall(r'aria-pressed="\w+">([^<]+)', page) == list("FRLBUT")


@pytest.mark.parametrize(("most", "can_type"), [(2, True), (3, False)])
def test_a_pad_is_labelled_and_never_doubled(table, freeplay, monkeypatch, most, can_type):
    verbs = Verbs()

    @verbs.command()
    def drop(craft: Craft, table, *, bags: Annotated[int, Field(ge=1, le=3)] = 1):
        """Drop some."""

    action = Action("Drop…", "drop", ask=("bags",), quick=range(1, most + 1), id="drop")
    monkeypatch.setattr(freeplay, "verbs", verbs)
    monkeypatch.setattr(freeplay, "actions", lambda *_: [action])
    table.do("add_craft", name="B")
    page = table.page("/form/action?craft=B&action=drop")
    assert "<b>Bags</b>: one tap sends it" in page
    assert page.count("data-quick") == most
    assert ('data-field="bags"' in page, ">Done<" in page) == (can_type, can_type)


class Kit(Model):
    kind: Literal["kite", "ship"] = "kite"
    armed: Annotated[bool, only_if("kind", "ship")] = False
    guns: Annotated[int, only_if("armed", True)] = 0
    plate: Annotated[tuple[int, int], part_labels("Fore", "Aft"), Field(title="Plates")] = (0, 0)


@pytest.mark.parametrize(
    ("values", "hidden"),
    [
        ({"armed": True}, ["armed", "guns"]),
        ({"kind": "ship"}, ["guns"]),
        ({"kind": "ship", "armed": True}, []),
    ],
)
def test_a_field_is_hidden_unless_those_that_it_follows_allow_it(table, values, hidden):
    source = '{% from "parts/form.html" import inputs %}{{ inputs(fields_of(Kit), values, false) }}'
    with table.app.test_request_context():
        page = render_template_string(source, Kit=Kit, values=values)
    assert re.findall(r'data-field="(\w+)"[^>]* hidden', page) == hidden
    assert words_of(page).endswith("Plates Fore Aft")


def test_wrecking_a_craft_by_hand_is_previewed_truly(table, freeplay):
    table.do("adjust", craft="A", set={"wrecked": True}, preview=True)
    assert "A is a wreck. Its model goes from 12 in to 0 in." in table.page()
    after = table.post("/api/answer", id=table.state["pending"]["id"])
    assert after["craft"]["A"]["altitude"] == 0


def test_a_form_opened_before_a_restore_does_not_act_on_the_restored_game(table):
    backup = fetch(table.play("open-sky"))

    def opened():
        form = table.page("/form/action?craft=Red&action=set_altitude-ask-altitude")
        return json.loads(re.search(r"data-body='(.*?)'", form)[1]) | {"altitude": 30}

    before = opened()
    restore(table, backup)
    assert before["revision"] == opened()["revision"]
    assert "has been restored" in table.post("/api/commands", 409, **before)["error"]
    assert table.post("/api/commands", **opened())["craft"]["Red"]["altitude"] == 30

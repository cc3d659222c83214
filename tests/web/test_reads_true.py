"""A game of each rule set, read from first card to report on a phone in each unit."""

import html
import random
import re

import pytest

from ballonet.conformance._choosing import filled_in
from ballonet.rules.step import Step
from tests.support.scale import runs
from tests.support.service import KEY
from tests.support.words import INCHES, RAW

ONE_OF_EACH = ["relief-column", "over-the-zariba", "three-for-the-border", "toll-road", "open-sky"]
NUMBER = re.compile(r"\d+(?:\.\d+)?")
FROM_A_PAGE = {"Prefer": "return=minimal"}


def words_on(page):
    """With what a tap brings up: a greyed button's reason, and a question."""
    page = page[page.index("<main") : page.index("</main>")]
    page = re.sub(
        r"(?s)<svg.*?</svg>|<script.*?</script>|<form.*?</form>|Use (inches|centimetres)", " ", page
    )
    tapped = re.findall(r'data-(?:why|confirm)="(.*?)"', page)
    return [html.unescape(text) for text in (*re.split("<[^>]*>", page), *tapped) if text.strip()]


def assert_say_the_same(in_inches, in_cm, is_for_the_crowd):
    """The same words, in which each figure is the same or, as a length, is converted."""
    assert not RAW.search(in_inches), in_inches
    assert not INCHES.search(in_cm), in_cm
    units = re.compile(r"\b(?:in|cm|inches|centimetres)\b")
    assert NUMBER.sub("", units.sub("", in_inches)) == NUMBER.sub("", units.sub("", in_cm))
    # The screen and the referee's list have room only for whole centimetres, and tenths of an inch.
    is_brief = is_for_the_crowd or re.fullmatch(r"\s*\d+ cm[▲▼]?\s*", in_cm)
    within = 0.63 if is_brief else 0.07
    for inches, cm in zip(NUMBER.finditer(in_inches), NUMBER.finditer(in_cm), strict=True):
        if in_cm[cm.end() :].startswith(" cm"):
            assert float(cm[0]) == pytest.approx(float(inches[0]) * 2.54, abs=within), in_cm
        else:
            assert cm[0] == inches[0], in_cm


@pytest.mark.parametrize("scenario", ONE_OF_EACH)
def test_a_game_reads_the_same_in_both_units_and_shows_the_true_heights(table, scenario):
    luck, metric = random.Random(scenario), table.play(scenario).app.test_client()
    metric.get(f"/referee?key={KEY}")
    metric.set_cookie("units", "cm")

    def read(path):
        pages = table.referee.get(path).text, metric.get(path).text
        for pair in zip(*map(words_on, pages), strict=True):
            assert_say_the_same(*pair, is_for_the_crowd=path == "/screen")
        return pages[0]

    for _ in range(runs(300, quick=30)):
        match, page = table.session.view.playing, read("/")
        read("/screen")
        heights = [float(height) for height in re.findall(r'"altitude">([\d.]+) in', page)]
        assert heights == pytest.approx([c.altitude for c in match.state.craft.values()], abs=0.01)
        name = luck.choice(list(match.state.craft))
        offers, step = match.briefing(name).offers, Step("next_turn")
        if offers and luck.random() < 0.7:
            step = filled_in(luck.choice(offers), name, luck)
        reply = metric.post("/api/commands", json=step.written(), headers=FROM_A_PAGE)
        refusal = reply.json.get("error", "")
        assert reply.status_code < 500
        assert not RAW.search(refusal), refusal
        assert not INCHES.search(refusal), refusal
        table.wait(0.2)
    assert match.state.turn > 3
    read("/reference")
    assert "cm" in metric.get(f"/report/{match.last.game}").text
    read(f"/report/{match.last.game}")

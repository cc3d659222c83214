"""The reference card, which is the club's rules as a player reads them."""

from collections.abc import Iterator

from ballonet.games.freeplay import amounts, card, forecast
from ballonet.games.freeplay.house import Counter, CraftType, House, Result, RollTable
from ballonet.games.freeplay.model import rate_of
from ballonet.rules.game import Panel
from ballonet.rules.geometry import height, inches, rise
from ballonet.rules.text import Text, phrase


def _flight(house: House) -> Panel:
    notes: list[str] = []
    if house.unit:
        notes.append(phrase("One {} is {}.", house.unit.name, inches(house.unit.inches)))
    if not house.types:
        sentence = "Climb and Descend move a craft {} a move, between the table and {}."
        notes.append(phrase(sentence, rise(house.rate), height(house.ceiling)))
    notes.append("An order stands until it is changed, or reaches the height that it names.")
    notes.append("Set height acts at once.")
    if house.secret_orders:
        notes.append("Orders are secret until the turn is played.")
    if house.rolled_wind is None:
        notes.append("The wind is the referee's.")
    else:
        notes.append(f"Each turn the wind blows at {amounts.word(house.rolled_wind)}, from a d8.")
    return Panel("Flight", notes)


def _word_counter(counter: Counter) -> str:
    words = [f"starts at {counter.start}"]
    limits = {"at least": counter.min, "at most": counter.max, "wrecked at": counter.wrecked_at}
    words += [f"{label} {value}" for label, value in limits.items() if value is not None]
    return ", ".join(words)


def _type(name: str, kind: CraftType, house: House) -> Panel:
    climb = card.word_rate(rate_of(kind, house, "climb"), house)
    if kind.moves_to_climb > 1:
        climb = phrase("{}, after {} moves in a row", climb, str(kind.moves_to_climb))
    rows: list[tuple[str, str]] = [
        ("Climb", climb),
        ("Dive", card.word_rate(rate_of(kind, house, "descend"), house)),
        ("Ceiling", height(house.ceiling_for(kind))),
    ]
    if kind.speed is not None:
        rows.append(("Speed", card.word_speed(kind.speed)))
    if kind.drift:
        rows.append(("Drift", f"{kind.drift:g} × the wind's speed"))
    if kind.gun:
        hits = f"{kind.gun.dice}d6, hitting on {kind.gun.hits_on} or more"
        rows.append(("Gun", phrase("{}, out to {}", hits, inches(kind.gun.reach))))
    if kind.when_hit:
        rows.append(("When hit", f"Roll {kind.when_hit}"))
    rows += [(counter, _word_counter(rule)) for counter, rule in kind.counters.items()]
    return Panel(name, rows=[("Rule", "Figure"), *rows])


def _word_result(row: Result, house: House) -> Text:
    effects: list[str] = [row.say.rstrip(".")] if row.say else []
    effects += [f"{name} {by:+d}" for name, by in row.counters.items()]
    if row.height:
        way = "up" if row.height > 0 else "down"
        effects.append(phrase("{} {}", way, rise(abs(row.height) * house.inches_a_unit)))
    first, *others = effects or ["nothing"]
    return Text(first, *(phrase("; {}", each) for each in others))


def _table(name: str, chart: RollTable, house: House) -> Panel:
    rows: list[tuple[str, str, str]] = [(chart.dice, "Result", "Chance")]
    for row, totals, chance in forecast.rows(chart):
        span = f"{totals[0]} to {totals[-1]}" if len(totals) > 1 else str(totals[0])
        rows.append((span, _word_result(row, house), card.percent(chance)))
    return Panel(name, rows=rows)


def panels(house: House) -> Iterator[Panel]:
    yield _flight(house)
    if house.levels:
        levels = [(name, rise(level)) for name, level in house.levels.items()]
        yield Panel("Levels", rows=[("Level", "Height"), *levels])
    for name, kind in house.types.items():
        yield _type(name, kind, house)
    for name, chart in house.rolls.items():
        yield _table(name, chart, house)

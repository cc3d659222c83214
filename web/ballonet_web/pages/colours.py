"""The colours of craft and sides, as CSS classes."""

from collections.abc import Iterable
from itertools import chain, cycle

from ballonet.rules.ground import sides
from ballonet.rules.state import AnyState

COLOURS = 8


def colour_of(number: int) -> str:
    """The CSS class of a number from `State.numbered`."""
    return f"c{number % COLOURS}"


def of_sides(craft: Iterable[tuple[str, int]], others: Iterable[str | None]) -> dict[str, str]:
    """A side has its first craft's colour. One with no craft has a colour that no craft has.

    `craft` gives each one's side and number.
    """
    colours: dict[str, str] = {}
    unused = [colour_of(number) for number in range(COLOURS)]
    for side, number in craft:
        colours.setdefault(side, colour_of(number))
        unused = [colour for colour in unused if colour != colour_of(number)]
    spare = chain(unused, map(colour_of, cycle(range(COLOURS))))
    for other in others:
        if other and other not in colours:
            colours[other] = next(spare)
    return colours


def liveries(craft: Iterable[tuple[str, int]]) -> list[int]:
    """For each craft's side and number, the number that it is painted as.

    That is its side's colour. A side's later craft are whole rounds of colours further on, which
    gives them another trim on the big screen.
    """
    latest: dict[str, int] = {}
    found = []
    for side, number in craft:
        latest[side] = latest[side] + COLOURS if side in latest else number
        found.append(latest[side])
    return found


def _sides_and_numbers(state: AnyState) -> list[tuple[str, int]]:
    numbers = state.numbered()
    return [(sides.side_of(each), numbers[name]) for name, each in state.craft.items()]


def liveries_in(state: AnyState) -> dict[str, int]:
    return dict(zip(state.craft, liveries(_sides_and_numbers(state)), strict=True))


def of_sides_in(state: AnyState) -> dict[str, str]:
    return of_sides(_sides_and_numbers(state), sides.in_play(state))

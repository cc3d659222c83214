"""Which model hangs on which stand.

A matching maps stands to craft, and None keeps a stand empty. It also remembers stands that the
rig does not have just now, so that nothing is lost while a rig file is wrong or being changed.
"""

from collections.abc import Collection, Mapping, Sequence

Matching = Mapping[str, str | None]
MOST_REMEMBERED = 32


def filled(
    matching: Matching,
    stands: Sequence[str],
    craft: Collection[str],
    preferred: Matching | None = None,
) -> dict[str, str | None]:
    """Put craft that have no stand on the free ones. Models already hung stay put."""
    absent = {stand: name for stand, name in matching.items() if stand not in stands}
    present = _each_craft_once({s: name for s, name in matching.items() if s in stands})
    vacated = [stand for stand in stands if (name := present.get(stand)) and name not in craft]
    free = vacated + [stand for stand in stands if stand not in present]
    waiting = [name for name in craft if name not in present.values()]
    for stand, name in (preferred or {}).items():
        if stand in free and name in waiting:
            present[stand] = name
            free.remove(stand)
            waiting.remove(name)
    present.update(zip(free, waiting, strict=False))
    # The present stands come last: theirs is the latest word on where a model hangs.
    return dict([*absent.items(), *present.items()][-MOST_REMEMBERED:])


def _each_craft_once(matching: Matching) -> dict[str, str | None]:
    """A stand that comes back into the rig may remember a model that has since been moved."""
    latest = {name: stand for stand, name in matching.items()}
    return {s: name for s, name in matching.items() if name is None or latest[name] == s}


def hung(matching: Matching, stand: str, craft: str | None, stands: Collection[str]) -> Matching:
    """With a craft on a stand, swapped with whatever hung there."""
    changed = dict(matching)
    for other in stands:
        if craft and matching.get(other) == craft:
            changed[other] = matching.get(stand)
    changed[stand] = craft
    return changed


def renamed(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Old names by new. A new name in the place of one that has gone is the same stand."""
    pairs = zip(before, after, strict=False)
    return {new: old for old, new in pairs if old not in after and new not in before}

"""What the check found, as data and in words."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ballonet.rules.geometry import counted
from ballonet.rules.step import Step


def _in_words(step: Step) -> str:
    def listed(values: Mapping[str, object]) -> str:
        written = (json.dumps(value, ensure_ascii=False, default=str) for value in values.values())
        return ", ".join(f"{name} = {value}" for name, value in zip(values, written, strict=True))

    words = f"{step.do} {step.craft}" if step.craft else step.do
    if step.fields:
        words += f": {listed(step.fields)}"
    if step.dice:
        words += f" (dice: {listed(step.dice)})"
    return words


@dataclass(frozen=True)
class Failure:
    check: str
    scenario: str
    message: str
    #: The fewest steps found that show it, from the scenario's opening.
    steps: tuple[Step, ...] = ()
    #: A scenario file with those steps, for `ballonet play`. It is empty if none could be set up.
    file: str = ""

    def __str__(self) -> str:
        lines = [self.message]
        if self.steps:
            lines.append("To repeat it:")
            lines += [f"  {n}. {_in_words(step)}" for n, step in enumerate(self.steps, 1)]
        elif self.file:
            lines.append("It shows at the opening, with no steps.")
        place = f", in {self.scenario}" if self.scenario else ""
        return f"FAILED {self.check}{place}\n" + textwrap.indent("\n".join(lines), "  ")


@dataclass(frozen=True)
class Report:
    game: str
    #: The first failure of each check.
    failures: tuple[Failure, ...]
    #: How many cases each check tried. With none, it has shown nothing.
    tried: Mapping[str, int]

    @property
    def passed(self) -> bool:
        return not self.failures

    def _lines(self) -> Iterator[str]:
        failed = {failure.check for failure in self.failures}
        for check, cases in self.tried.items():
            result = f"passed, {counted(cases, 'case')}" if cases else "nothing to try"
            yield f"{check:<14}{'FAILED' if check in failed else result}"
        for failure in self.failures:
            yield f"\n{failure}"
        verdict = f"fails {counted(len(failed), 'check')}" if failed else "passes"
        yield f"\n{self.game} {verdict}."

    def __str__(self) -> str:
        return "\n".join(self._lines())

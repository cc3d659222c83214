"""`ballonet check-game`."""

from pathlib import Path

import click

from ballonet import conformance


@click.command("check-game")
@click.argument("name")
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="FILE",
    help="Play this file too. Repeat it for more.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 1000),
    default=conformance.ROUNDS,
    show_default=True,
    metavar="N",
    help="How many times to play each scenario.",
)
@click.option(
    "--seed",
    type=int,
    default=conformance.SEED,
    show_default=True,
    metavar="S",
    help="The same seed gives the same games.",
)
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each failure there, as a file for `ballonet play`.",
)
def check_game(
    name: str, scenarios: tuple[str, ...], rounds: int, seed: int, save: Path | None
) -> None:
    """Check an installed game's undo, replay, odds and rules, by playing it at random.

    NAME is what its scenarios give as `rules`. Exits with 1 if a check fails, and with 2 for a
    game that cannot be loaded.
    """
    report = conformance.check_game(name, scenarios=scenarios, rounds=rounds, seed=seed)
    click.echo(report)
    for failure in report.failures:
        if save and failure.file:
            save.mkdir(parents=True, exist_ok=True)
            path = save / f"{report.game}-{failure.check}.toml"
            path.write_text(failure.file, encoding="utf-8")
            click.echo(f"Saved {path}")
    raise SystemExit(not report.passed)

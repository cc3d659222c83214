"""`ballonet play`."""

import json

import click

from ballonet.session import playback
from ballonet.session.scenario import open_scenario


@click.command()
@click.argument("scenario")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each step.")
def play(scenario: str, as_json: bool) -> None:
    """Play the steps of SCENARIO, a file or a built-in name.

    Exits with 1 after a missed expectation or a surprise refusal, and with 2 for a file that
    cannot be used.
    """
    opened, failed = open_scenario(scenario), False
    for number, played in enumerate(playback.play(opened, scenario)):
        printed = played.printed
        if not as_json:
            step = played.step
            click.echo(
                f"\n{number}. {step.do} {step.craft or ''}".rstrip() if step else opened.title
            )
            for line in played.sentences:
                click.echo(f"   {line}")
        elif played.step:
            click.echo(json.dumps(printed))
        for miss in played.misses:
            failed = True
            click.echo(f"{scenario}: step {number}: {miss}", err=True)
    raise SystemExit(failed)

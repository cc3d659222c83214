"""`ballonet rehearse`."""

import signal
import tempfile
from pathlib import Path

import click
import tomli_w

from ballonet import simulator
from ballonet.cli import _options
from ballonet.cli.serve import serve
from ballonet.rig.capabilities import AXES

_TRAVEL_MM = 600


@click.command()
@click.argument("scenario", required=False)
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@_options.port
@click.option(
    "--no-chip",
    is_flag=True,
    help="Run the firmware's core with no simulated chip. It needs only a C compiler.",
)
@click.pass_context
def rehearse(
    context: click.Context, scenario: str | None, host: str, port: int, no_chip: bool
) -> None:
    """Run a table on the real firmware, on a simulated board. Nothing is kept."""
    # `serve` takes these over once it is up. Until then, they must still clear the scratch folder.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, _leave)
    built = simulator.build("host" if no_chip else "chip")
    board = simulator.Board(built.load(), built.image)
    with tempfile.TemporaryDirectory(prefix="ballonet-rehearsal-") as scratch:
        data = Path(scratch)
        with simulator.Bridge(board, data / "simulated-uno") as bridge:
            (data / "rig.toml").write_text(_rig_file(bridge.port), encoding="utf-8")
            click.echo(
                "This is a rehearsal on a simulated board: no real stand moves, and no game is "
                "kept. Tap Home to begin."
            )
            context.invoke(serve, scenario=scenario, host=host, port=port, data=data)
    counts = [f"{axis} {stand.pulses}" for axis, stand in zip(AXES, board.stands, strict=True)]
    click.echo(f"Step pulses on the simulated board: {', '.join(counts)}.")


def _leave(number: int, frame: object) -> None:
    raise SystemExit


def _rig_file(serial_port: str) -> str:
    stands = [
        {"name": str(number), "axis": axis, "travel_mm": _TRAVEL_MM}
        for number, axis in enumerate(AXES, start=1)
    ]
    return tomli_w.dumps(
        {"driver": "uno", "board": [{"port": serial_port}], "stand": stands, "pointer": {}}
    )

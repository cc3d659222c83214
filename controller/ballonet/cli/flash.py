"""`ballonet flash`."""

import click

from ballonet.rig import flashing


@click.command()
@click.option("--port", help="The Uno's serial port. By default, the only one that is plugged in.")
def flash(port: str | None) -> None:
    """Build the firmware, and load it into an Uno. Stop the service first."""
    if missing := flashing.missing_tools():
        raise click.ClickException(missing)
    port = flashing.choose_port(port)
    flashing.flash(port)
    click.echo(f"The Uno on {port} has the firmware.")

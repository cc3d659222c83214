"""Options that several commands share."""

from pathlib import Path

import click
import platformdirs

data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("ballonet", appauthor=False),
    envvar="BALLONET_DATA",
    metavar="DIR",
    help="Where the games, the referee's key and the rig file are kept.",
)
rig = click.option(
    "--rig",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The rig file. By default DIR/rig.toml; with none, the rig is simulated.",
)
port = click.option(
    "--port", type=click.IntRange(0, 65535), default=8080, envvar="BALLONET_PORT", show_default=True
)

"""`make campaign` runs at full size what `make test` samples."""

import os

FULL = os.environ.get("BALLONET_CAMPAIGN") == "full"


def runs(full, quick):
    return full if FULL else quick

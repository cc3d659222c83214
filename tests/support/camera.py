"""What a phone's camera would read."""

import subprocess


def codes_in(picture):
    """QR codes only, since zbar can take a row of letters or stripes for a bar code."""
    reading = ("zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", picture)
    return set(subprocess.run(reading, capture_output=True, text=True).stdout.splitlines())

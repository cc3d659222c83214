"""A new user with rods and a printer."""

import re
import zlib

import pytest

from tests.support.service import Service

MM_A_POINT = 25.4 / 72


def level_lines(pdf):
    """Each page's level lines as (left, length, height), in millimetres on the paper."""
    pages = []
    for packed in re.findall(rb"(?s)/FlateDecode[^>]*>>\s*stream\r?\n(.*?)endstream", pdf):
        drawing = zlib.decompress(packed).decode("latin-1")
        if " cm\n" not in drawing:
            continue
        # Nothing on the sheet is turned, so a transform is two scales and two shifts.
        transforms, lines = [(MM_A_POINT, MM_A_POINT, 0, 0)], []
        for *numbers, operator in map(str.split, filter(None, drawing.splitlines())):
            wide, tall, right, up = transforms[-1]
            if operator == "q":
                transforms.append(transforms[-1])
            elif operator == "Q":
                transforms.pop()
            elif operator == "cm":
                a, _, _, d, e, f = map(float, numbers)
                transforms[-1] = wide * a, tall * d, right + wide * e, up + tall * f
            elif operator in ("m", "l"):
                x, y = right + wide * float(numbers[0]), up + tall * float(numbers[1])
                if operator == "m":
                    from_x, from_y = x, y
                elif y == from_y:
                    lines.append((from_x, x - from_x, y))
        pages.append(lines)
    return pages


def test_from_the_first_page_to_a_scale_that_is_true_to_size(tmp_path, device):
    with Service(tmp_path) as service:
        phone = device(service, "referee").sees("What holds your models up?")
        phone.tap("Hand stands").stops_seeing("What holds your models up?")
        phone.tap("Play Dawn patrol").sees("Set Robin to 3 pegs.").audit()
        phone.tap("Done: Robin").sees("Stands to change (3)")
        phone.tap("All done").sees("No stand to change.")
        phone.page.get_by_role("link", name="Height scale").click()
        phone.sees("reaches 6 pegs").settle()
        phone.types("#rod input", "59").tap("Fit the scale to them").sees("reaches 19.67 pegs")
        for paper, size in (("A4", (210, 297)), ("Letter", (215.9, 279.4))):
            first, second = level_lines(phone.settle().page.pdf(format=paper))
            for sheet in (first, second):
                rulers = sorted(length for _, length, _ in sheet if length > 50)
                assert rulers == pytest.approx([76.2, 100], abs=0.1), paper
            strips = {}
            for left, length, height in first:
                assert 10 < left < size[0] - 10, paper
                assert 10 < height < size[1] - 10, paper
                if length == pytest.approx(10, abs=0.1):
                    strips.setdefault(round(left), []).append(height)
            foot = min(strips[min(strips)])
            joined = [
                number * 215 + height - foot
                for number, left in enumerate(sorted(strips))
                for height in sorted(strips[left])
                if -0.01 < height - foot < 215
            ]
            assert joined == pytest.approx([peg * 76.2 for peg in range(17)], abs=0.1), paper

"""What turns one text into another, line by line. `static/live.js` applies it."""

#: A new line, or the first and the count of a run of the old lines.
Edit = str | list[int]


def line_edits(old: list[str], new: list[str]) -> list[Edit]:
    """It takes time in proportion to the texts, which `difflib` does not."""
    end = len(old)
    place_of = dict(zip(old, range(end), strict=True))
    edits: list[Edit] = []
    run: list[int] = []
    following = end
    for line in new:
        if following < end and old[following] == line:
            run[1] += 1
            following += 1
        elif line in place_of:
            run = [place_of[line], 1]
            following = place_of[line] + 1
            edits.append(run)
        else:
            following = end
            edits.append(line)
    return edits

"""What turns one text into another, line by line. `static/live.js` applies it."""

#: A new line, or the first and the count of a run of the old lines.
Edit = str | list[int]


def line_edits(old: str, new: str) -> list[Edit]:
    """It takes time in proportion to the texts, which `difflib` does not."""
    old_lines = old.split("\n") if old else []
    place_of = {line: place for place, line in enumerate(old_lines)}
    edits: list[Edit] = []
    run: list[int] = []
    following = len(old_lines)
    for line in new.split("\n"):
        if following < len(old_lines) and old_lines[following] == line:
            run[1] += 1
            following += 1
        elif line in place_of:
            run = [place_of[line], 1]
            following = place_of[line] + 1
            edits.append(run)
        else:
            following = len(old_lines)
            edits.append(line)
    return edits

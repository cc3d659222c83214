"""What free play tells, besides the shared events."""

from ballonet.rules import shared_events
from ballonet.rules.kinds import BEARING, HEIGHT, INTEGER, MODIFIER, WORD, Kinds, count_of

kinds = Kinds()

HEIGHT_SET = kinds.declare("height_set", "{craft} goes to {altitude}.", altitude=HEIGHT)
STEERED = kinds.declare("steered", "{craft} heads {heading}.", heading=BEARING)
CLIMBING = kinds.declare(
    "climbing",
    "{craft} is climbing, and gains height after {left}.",
    left=count_of("more move"),
)
COUNTED = kinds.declare(
    "counted",
    "{craft}: {counter} {by}, to {value}.",
    "One of its counters changed. A roll table's harm is told as `hit` instead.",
    counter=WORD,
    by=MODIFIER,
    value=INTEGER,
)
HIT = kinds.extend(
    shared_events.HIT, "{craft}: {target} {by}, to {value}.", by=MODIFIER, value=INTEGER
)
#: `words` is no `PROSE`: in a club's "loses 2 in the wing", nothing is a length.
RESULT = kinds.declare(
    "table_result",
    "{craft} {words} ({table}: {total}).",
    "It rolled on one of the house's tables.",
    table=WORD,
    total=INTEGER,
    words=WORD,
)
WRECKED = kinds.extend(shared_events.WRECKED, "{craft} is wrecked ({cause}), and falls.")

"""Whether the parsers take time in proportion to their input, however it is made."""

import time
from itertools import product

from app.pages import Codec
from search_index.query import parse
from tests.benchmarks.client import timed
from tests.benchmarks.rig import Result
from tests.wiki_sync.markup.strategies import MARKUPS, PAGE, SOURCE_FRAGMENTS
from wiki_sync.markup import from_markdown

_SHORT, _TIMES_LONGER = 4_000, 16
_SECONDS = 20
_FRAGMENTS = [*SOURCE_FRAGMENTS, "Big 5", "(paid by Bo)", "/45", "Bo asks: ", " and ", '"', "is:"]


def _parsers():
    for markup in MARKUPS:
        item, heading = ("  * ", "=====") if markup.dialect == "dokuwiki" else ("* ", "==")

        def read(text, markup=markup):
            return Codec(markup).read(PAGE, text)

        yield read, ""
        yield read, f"{item}Faction: "
        yield from ((read, f"{heading} {name} {heading}\n{item}") for name in ("Traits", "Questions"))
    yield from_markdown, ""
    yield (lambda text: parse(text, ["is"])), ""


def _growth(read, lead, unit, closer="", tries=1):
    """How many times longer a character takes in the long text than in the short one."""
    counts = (size // len(unit + closer) for size in (_SHORT, _SHORT * _TIMES_LONGER))
    short, long = (min(timed(read, lead + unit * n + closer * n) for _ in range(tries)) for n in counts)
    return long / max(short, 0.001) / _TIMES_LONGER


def parsers(rig):
    """Runs of each fragment, and then of random ones, half of them nested in a run of another."""
    if rig.first_of("parsers", None)[0] != rig.size:
        return
    cases = [(*parser, fragment) for parser, fragment in product(_parsers(), _FRAGMENTS)]
    growths = {case: _growth(*case) for case in cases}
    end = time.monotonic() + _SECONDS
    while time.monotonic() < end:
        unit = "".join(rig.rng.choices(_FRAGMENTS, k=rig.rng.randint(1, 3)))
        case = (*rig.rng.choice(cases)[:2], unit, rig.rng.choice(["", rig.rng.choice(_FRAGMENTS)]))
        growths[case] = _growth(*case)
    # The worst are timed again, since one slow moment of the machine is enough to put a case among them.
    again = {case: _growth(*case, tries=3) for case in sorted(growths, key=growths.get)[-20:]}
    worst = max(again, key=again.get)
    ours = f"at worst {again[worst]:.1f} × the time a character, of {len(growths):,} inputs"
    met = again[worst] <= 3
    yield Result(f"Parsers on {_TIMES_LONGER} × the text", ours, "" if met else repr(worst[1:]), "3 ×", met)

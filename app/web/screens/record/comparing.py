"""Two texts of a page, line beside line."""

import difflib
from itertools import islice, zip_longest

from app.web.http.visit import Data


def side_by_side(left: str | None, right: str | None, most: int | None = None) -> list[Data]:
    """The lines that differ, with two on either side of them."""
    old, new = (left or "").splitlines(), (right or "").splitlines()
    lines = (
        {"same": tag == "equal", "left": one, "right": other}
        for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(2)
        for tag, start, end, new_start, new_end in group
        for one, other in zip_longest(old[start:end], new[new_start:new_end], fillvalue="")
    )
    return list(islice(lines, most))

"""The names of the sheets in which a large picture reaches a wiki at its full size.

A wiki takes no file over 2 MB until its PHP is told to. The picture's own name says into how many columns and
rows it is cut, as in `…-4x3.jpg`, so whoever has the page can ask for every sheet.
"""

import re

SHEET_SIDE = 2000
GRID = r"-([1-4])x([1-4])"
_CUT = re.compile(rf"(0[0-9a-f]{{16}}-[0-9a-f]{{12}}{GRID})\.(?:jpg|png)")
_SHEET = re.compile(rf"(0[0-9a-f]{{16}}-[0-9a-f]{{12}}{GRID})-sheet\d\d?\.jpg")


def grid_for(size: tuple[int, int]) -> str:
    """What a picture of this size gets after its name."""
    return "-{}x{}".format(*(-(-side // SHEET_SIDE) for side in size))


def sheets_of(picture: str) -> list[list[str]]:
    """Row by row. Most pictures have none."""
    if not (cut := _CUT.fullmatch(picture)):
        return []
    columns, rows = int(cut[2]), int(cut[3])
    return [
        [f"{cut[1]}-sheet{row * columns + each + 1}.jpg" for each in range(columns)] for row in range(rows)
    ]


def cut_from(sheet: str) -> list[str]:
    """The names that its picture may have. Anything but a sheet has none."""
    found = _SHEET.fullmatch(sheet)
    names = [f"{found[1]}.jpg", f"{found[1]}.png"] if found else []
    return [name for name in names if any(sheet in row for row in sheets_of(name))]

"""The games. This is the only shared file that names one.

Each is the package of its name, and shared code finds these in it. Only the first is needed.

rules.GAME              its actions, audit and prompts
pages.KINDS             the kinds of page that it adds
editing.open_to         what a player may change in a page's markup
editing.completed       a page that was edited by hand, with what the move would have noted
renaming.follow_rename  what else changes with a page's name
printing.sections       its part of a report, for a terminal
search.ANSWERS          the questions that it can answer
web.SCREENS             its screens, and what it adds to the shared ones
templates/              its templates, in a folder of the game's name
static/                 its `css` and `js`
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

NAMES = ("Panorama", "Byzantine", "Any")
CREDIT = "Panorama and Byzantine are games by Mike Holmes. Schema is by Levi Kornelsen."
FOLDERS = [Path(__file__).with_name(name.lower()) for name in NAMES]


def declared(module: str, name: str) -> dict[str, Any]:
    """What each game's module gives under a name. It is loaded late, because games build on shared code."""
    paths = {game: f"{__name__}.{game.lower()}.{module}" for game in NAMES}
    modules = {game: import_module(path) for game, path in paths.items() if find_spec(path)}
    return {game: getattr(each, name) for game, each in modules.items() if hasattr(each, name)}

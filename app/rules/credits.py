"""Where the record names a participant.

An attribute holds a participant's name if it is `by`, ends in `_by`, or is listed here. A kind of page that
keeps to that is renamed with the rest.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from app.rules.character import Character, player_of
from app.rules.names import fold
from app.rules.record import Adjustment, Page, Participant, Ref
from app.rules.vault import Hidden
from app.rules.world import World

T = TypeVar("T")
_NAMING = frozenset({"by", "player", "seed_of", "in_place_of", "record_keeper"})


def names_a_participant(holder: object, attribute: str) -> bool:
    if attribute == "name":
        return isinstance(holder, Participant | Adjustment)
    return attribute in _NAMING or attribute.endswith("_by")


def _mapped(value: Any, change: Callable[[str], str], is_name: bool = False) -> Any:
    if isinstance(value, str):
        return change(value) if is_name and value else value
    if isinstance(value, tuple):
        return tuple(_mapped(each, change, is_name) for each in value)
    if isinstance(value, Ref) or not is_dataclass(value):
        return value
    was = {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
    now = {
        name: _mapped(each, change, names_a_participant(value, name)) for name, each in was.items() if each
    }
    differing = {name: each for name, each in now.items() if each != was[name]}
    return replace(cast(Any, value), **differing) if differing else value


def renamed(page: T, names: Mapping[str, str]) -> T:
    """The page with new names, which are given by the folded old ones."""
    result: T = _mapped(page, lambda name: names.get(fold(name), name))
    return result


def credited(value: object) -> set[str]:
    """The folded names in a page, or in some entries of one."""
    found: set[str] = set()

    def note(name: str) -> str:
        found.add(fold(name))
        return name

    _mapped(value, note)
    return found


def handed_over(record: Hidden, names: Mapping[str, str]) -> Hidden:
    """A hidden record under new names. Its key may start with its owner's."""
    changes = {
        attribute: names[fold(name)]
        for attribute in ("owner", "player")
        if (name := getattr(record, attribute, "")) and fold(name) in names
    }
    if "owner" in changes and record.key.startswith(prefix := f"{fold(record.owner)}/"):
        changes["key"] = f"{fold(changes['owner'])}/{record.key.removeprefix(prefix)}"
    return replace(record, **changes)


def owner_of(world: World, page: Page) -> str:
    """Whose character a page is: its player's, or else its creator's. Other pages are nobody's."""
    if isinstance(page, Character):
        return player_of(world, page) or page.created_by
    player: str = getattr(page, "player", "")
    return player

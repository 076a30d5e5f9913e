"""The part of the web that is worth drawing: around one entity, or at the heart of the whole situation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from app.campaign.links import appearances, ties
from app.rules.scene import current_scene
from app.rules.ties import Strength, Tie, resolve
from app.rules.world import World

AROUND_ONE = 22
IN_THE_WHOLE = 40
_SPARSE = 13  # a web of fewer is filled up with minor ties
_MOST_LINES = 70  # more are a tangle
_MOST_WEIGHED = 24  # of one entity's neighbours
_MOST_SEEDS = 200


@dataclass
class Neighbourhood:
    keys: dict[str, None] = field(default_factory=dict)
    lines: dict[frozenset[str], tuple[str, Tie]] = field(default_factory=dict)
    """For each pair that is joined: one of them, and its tie to the other."""

    def join(self, key: str, tie: Tie) -> None:
        self.keys[tie.key] = None
        self.lines.setdefault(frozenset((key, tie.key)), (key, tie))


def around(world: World, centre: str, nearest: Sequence[Tie]) -> Neighbourhood:
    """These ties of one entity, and as much as there is room for of what lies one step beyond."""
    found = Neighbourhood({centre: None})
    for tie in nearest:
        found.join(centre, tie)
    _widen(world, found, [tie.key for tie in nearest], AROUND_ONE, major_only=True)
    _close(world, found)
    return found


def whole(world: World) -> Neighbourhood:
    """Everything, if it fits. Otherwise the player characters, the scene, and what lies nearest to them."""
    found = Neighbourhood()
    with_pages = filter(world.page, islice(ties.tied(world), _MOST_SEEDS))
    best_tied = sorted(with_pages, key=lambda key: -ties.count(world, key))
    alone = islice(appearances.on_shelf(world, appearances.Shelf()), IN_THE_WHOLE)
    groups = chain([list(_on_stage(world))], ([key] for key in chain(best_tied, alone)))
    for seeds in groups:
        front = [key for key in dict.fromkeys(seeds) if key not in found.keys][
            : IN_THE_WHOLE - len(found.keys)
        ]
        found.keys |= dict.fromkeys(front)
        while front:
            front = _widen(world, found, front, IN_THE_WHOLE, major_only=True)
    _widen(world, found, list(found.keys), _SPARSE)
    _close(world, found)
    return found


def _on_stage(world: World) -> Iterator[str]:
    scene = current_scene(world)
    played = [each.plays for each in world.start.participants]
    for ref in filter(None, [*played, *((scene.place, *scene.cast) if scene else ())]):
        page_id, is_entity = resolve(world, ref)
        if is_entity:
            yield page_id


def _widen(
    world: World, found: Neighbourhood, front: Iterable[str], most: int, *, major_only: bool = False
) -> list[str]:
    """Take in the neighbours of these, the strongest ties and the best connected first."""
    if len(found.keys) >= most:
        return []
    offered = sorted(
        (tie.strength, -ties.count(world, tie.key), rank, key, tie)
        for key in front
        for rank, tie in enumerate(islice(ties.neighbours(world, key).values(), _MOST_WEIGHED))
    )
    added = []
    for _, weight, _, key, tie in offered:
        # A mention, or a connection with no page that one denizen alone has, only fills a sparse web.
        minor = tie.strength is Strength.MENTION or (weight == -1 and not world.page(tie.key))
        if len(found.keys) < most and tie.key not in found.keys and not (minor and major_only):
            found.join(key, tie)
            added.append(tie.key)
    return added


def _close(world: World, found: Neighbourhood) -> None:
    """Add the other ties among those shown. A mention is drawn only to what would otherwise stand alone."""
    among = [(key, ties.neighbours(world, key)) for key in found.keys]
    others = [(near[other], key) for key, near in among for other in found.keys if other in near]
    joined = set(chain(*found.lines))
    for tie, key in sorted(others):
        needed = tie.strength < Strength.MENTION or not joined >= {key, tie.key}
        if needed and len(found.lines) < _MOST_LINES:
            found.join(key, tie)
            joined |= {key, tie.key}

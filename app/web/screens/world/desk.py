"""The GM's desk, with the Mysteries and the loose ends. The Mysteries are on the record, and open to all."""

from collections.abc import Callable
from itertools import islice

from flask import Blueprint, request

from app.campaign.links import appearances, ties
from app.rules import questions
from app.rules.common.secrets import Secret
from app.rules.element import plain
from app.rules.loose_ends import loose_ends
from app.rules.questions import Asked
from app.rules.refusal import NotFound
from app.rules.scene import current_scene
from app.rules.seat import Right
from app.rules.sessions import place_of, timeline
from app.rules.ties import between, resolve
from app.rules.world import World
from app.web.http.visit import Data, Visit, screen
from app.web.screens.browsing.browse import pictured
from app.web.screens.cards import card, paged
from app.web.screens.game_screens import screens_of
from app.web.screens.search import answers
from app.web.screens.world import scenes

blueprint = Blueprint("desk", __name__)
_MYSTERIES_AT_HAND = 3
_GLIMPSE = 160
_MYSTERIES_SHOWN = 12
_LOOSE_ENDS_SHOWN = 6


def _near_the_scene(world: World) -> list[Asked]:
    """The Mysteries of whatever is on stage, and then of its links and its neighbours."""
    scene = current_scene(world)
    refs = (scene.place, *scene.cast, *scene.about) if scene else ()
    on_stage = {resolve(world, ref)[0] for ref in refs if ref}
    near = set(on_stage)
    for page_id in on_stage:
        for tie in ties.neighbours(world, page_id).values():
            near.update((tie.key, tie.source))
    found = [each for each in questions.mysteries(world) if each.page.id in near]
    return sorted(found, key=lambda each: each.page.id not in on_stage)


def _longest_untouched(world: World) -> list[Asked]:
    def last_seen(asked: Asked) -> int:
        return place_of(world, next(iter(appearances.sessions_of(world, asked.page.id)), None))

    return sorted(questions.mysteries(world), key=last_seen)


def _newest(world: World, *, solved: bool = False) -> list[Asked]:
    def when(asked: Asked) -> int:
        reply = asked.question.answer or asked.question.mystery
        return -place_of(world, reply.session if reply else None)

    return sorted(questions.mysteries(world, solved=solved), key=when)


_VIEWS: dict[str, Callable[[World], list[Asked]]] = {
    "open": _newest,
    "scene": _near_the_scene,
    "untouched": _longest_untouched,
    "solved": lambda world: _newest(world, solved=True),
}


@screen(blueprint, "/mysteries", "desk/mysteries.html")
def mysteries(visit: Visit) -> Data:
    """The Mysteries to `show`: `open`, those near the `scene`, the longest `untouched` first, or `solved`."""
    world, show = visit.world, request.args.get("show", "open")
    if show not in _VIEWS:
        raise NotFound(f"Mysteries cannot be shown as “{show}”. Choose one of {', '.join(_VIEWS)}.")
    shown = paged(_VIEWS[show](world), _MYSTERIES_SHOWN)
    scene = current_scene(world)
    return {
        "show": show,
        "scene": scene and card(scene),
        "open": len(questions.mysteries(world)),
        "solved": len(questions.mysteries(world, solved=True)),
        "mysteries": shown.showing([answers.mystery(world, visit.seat, each) for each in shown.entries]),
    }


@screen(blueprint, "/desk", "desk/desk.html", right=Right.RULE)
def desk(visit: Visit) -> Data:
    """What the GM might build the next scene on: the Mysteries at hand, and the loose ends."""
    world = visit.world
    loose, near = loose_ends(world), _near_the_scene(world)
    at_hand = (near or _longest_untouched(world))[:_MYSTERIES_AT_HAND]
    unlinked = paged(loose.unlinked, _LOOSE_ENDS_SHOWN, "unlinked")
    unplayed = paged(loose.unplayed, _LOOSE_ENDS_SHOWN, "unplayed")
    return {
        "open": len(questions.mysteries(world)),
        **screens_of(visit).desk(visit),
        "secrets": len(visit.vault.all(Secret)),
        "near_the_scene": len(near),
        "mysteries": [answers.mystery(world, visit.seat, each) for each in at_hand],
        "unlinked": unlinked.showing([card(element) for element in unlinked.entries]),
        "unplayed": unplayed.showing([pictured(world, link, between(link)) for link in unplayed.entries]),
        "off_stage": [(card(character), waited) for character, waited in loose.off_stage],
    }


def home(visit: Visit) -> Data:
    """What is on stage, what was last played, and what is open."""
    world, unsolved = visit.world, questions.mysteries(visit.world)
    last = next((each for each in reversed(timeline(world)) if not each.in_play), None)
    return {
        **scenes.on_stage(visit),
        "last_session": last and card(last, plain(last.description.partition("\n")[0])[:_GLIMPSE]),
        "unsolved": len(unsolved),
        "left_open": [
            (card(page, plain(question.text)), number)
            for page, number, question in (
                *islice(questions.latest_open(world), _MYSTERIES_AT_HAND),
                *unsolved[:_MYSTERIES_AT_HAND],
            )
            if question.text
        ],
    }

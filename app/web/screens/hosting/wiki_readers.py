"""The Wiki screen's choices about what the wiki's own readers see."""

from itertools import islice

from app.campaign.deriving import feet
from app.campaign.deriving.setting import NATURAL, is_on, is_theirs, is_unasked, titles_chosen
from app.rules.record import Page
from app.rules.world import World
from app.web.http.visit import Data, Visit
from app.web.screens import prose
from wiki_sync.markup.blocks import Block

_TRIED = 60


def choices(visit: Visit) -> Data:
    campaign = visit.campaign
    world, titles = campaign.record.world, campaign.wiki.loop.syncer.backend.titles
    on, example = is_on(world.start), None
    if not on and (found := _fullest_foot(world)):
        example = {"name": found[0].name, "html": prose.blocks(found[1])}
    movable = titles.possible and not (titles.in_use or is_theirs(world.start))
    return {
        "on": on,
        "unasked": is_unasked(world.start),
        "example": example,
        "movable": movable and titles_chosen(campaign.record) != NATURAL,
    }


def _fullest_foot(world: World) -> tuple[Page, list[Block]] | None:
    entities = islice((page for page in world if page.is_entity), _TRIED)
    tried = [(page, feet.foot(world, page)) for page in [*entities, *islice(world, _TRIED)]]
    return max((each for each in tried if each[1]), key=lambda each: len(each[1]), default=None)

"""The start page as a front page: the cast, the last session, what is open, the points, the indexes."""

from collections.abc import Iterator

from app.campaign.deriving.feet import cards, separated
from app.campaign.deriving.index_pages import in_use
from app.pages.telling import link
from app.rules.games import game_of
from app.rules.questions import latest_open, mysteries
from app.rules.record import Page
from app.rules.sessions import timeline
from app.rules.world import World
from wiki_sync.markup import inline_from_markdown
from wiki_sync.markup.blocks import Block, Emphasis, Gap, Heading, Item, Line, Link

_MOST_OPEN = 6
_MOST_CAST = 20


def front_page(world: World) -> list[Block]:
    contents = separated([(Link(each.id, each.title),) for each in in_use(world)], " · ")
    blocks: list[Block] = [Line(contents), Gap()] if contents else []
    parts = {"The cast": _cast, "Last session": _last_session, "Still open": _open, "Points": _points}
    for heading, part in parts.items():
        if body := list(part(world)):
            blocks += [Heading((heading,), level=3), Gap(), *body, Gap()]
    return blocks[:-1]


def _cast(world: World) -> Iterator[Block]:
    played = ((world.find(each.plays, Page), each.name) for each in world.start.participants[:_MOST_CAST])
    return cards([(page, (f", played by {name}",)) for page, name in played if page])


def _last_session(world: World) -> Iterator[Block]:
    published = [each for each in timeline(world) if not each.in_play][-1:]
    yield from cards([(each, (f", {each.date}",) if each.date else ()) for each in published])
    if world.session:
        yield from [Gap()] if published else []
        yield Line(("Being played: ", link(world.session)))


def _open(world: World) -> Iterator[Block]:
    waiting = sorted(latest_open(world), key=lambda each: (each.page.id, each.number))
    questions = [*mysteries(world), *waiting]
    for page, _, question in questions[:_MOST_OPEN]:
        remark = (" ", Emphasis(("(a Mystery)",))) if question.mystery else ()
        yield Item((link(page), ": ", *inline_from_markdown(question.text), *remark))
    if len(questions) > _MOST_OPEN:
        yield Item((f"and {len(questions) - _MOST_OPEN:,} more",))


def _points(world: World) -> Iterator[Block]:
    balances = game_of(world).balances(world).items()
    if told := [f"{name} {points}" for name, points in balances if points is not None]:
        yield Line((" · ".join(told),))

"""Writing in a scene's log: what people type, and the lines that moves leave.

Those lines are added once a move has been decided, so they sway no rule, form or replay.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from app.campaign.actions.text_action import LiveMove
from app.campaign.storage.history import Revision
from app.pages import Codec
from app.pages.kinds import kind_for
from app.pages.spots import shows
from app.pages.typed_prose import by_name
from app.pages.wording import joined
from app.rules.move import Move
from app.rules.record import Page
from app.rules.refusal import Refusal
from app.rules.scene import Scene, Told, current_scene
from wiki_sync.markup import from_markdown, inline_to_markdown, leaves, to_markdown
from wiki_sync.markup.blocks import Gap, Heading, Image, Inlines, Line, Link, Strong


def note_events(move: LiveMove) -> None:
    """Only the table's world is read, so nothing that the GM keeps from it can leave a line."""
    record, world = move.record, move.record.world
    if move.absorbed:
        return
    events: dict[str, list[Told]] = {}
    for place, page in enumerate(move.pages.values()):
        # A conflict is told in its own scene, even if it is decided after that has ended.
        scene = world.find(getattr(page, "scene", None), Scene) or current_scene(world)
        # What a move makes beside its own page, such as a denizen's neighbours, is no event.
        if (
            scene
            and not record.backstage.is_closed(page.id)
            and ((before := world.page(page.id)) or not place)
        ):
            for words in kind_for(page).happened(world, before, page):
                events.setdefault(scene.id, []).append(_event(page, words))
    for scene_id, lines in events.items():
        text = move.texts.get(scene_id) or record.store.text(scene_id)
        if isinstance(now := record.read(scene_id, text), Scene):
            with suppress(Refusal):  # A scene's page that is full or broken must not hold up play.
                move.texts[scene_id] = record.codec.write(replace(now, log=(*now.log, *lines)), text)


def _event(page: Page, words: Inlines) -> Told:
    """It links to its own page alone, so that it ties no other move to this one."""
    kept = (
        each.label if isinstance(each, Link) and each.page != page.id else each
        for each in leaves(words)
        if not isinstance(each, Image)
    )
    return Told(text=inline_to_markdown(joined(kept)), is_event=True)


def as_meant(move: Move, typed: str) -> str:
    """A heading would end the log's section, so it is set in bold. A closing rule becomes stars."""
    blocks = from_markdown(typed, headings=True, breaks=True, target=by_name(move.world))
    if blocks and not shows(blocks[-1]):
        blocks[-1] = Line(("* * *",))
    bold = (
        (Gap(), Line((Strong(tuple(leaves(each.content))),)), Gap()) if isinstance(each, Heading) else (each,)
        for each in blocks
    )
    return to_markdown(chain.from_iterable(bold))


def but_for_events(page: Page) -> Page:
    """What people made of a page."""
    if isinstance(page, Scene):
        return replace(page, log=tuple(each for each in page.log if not each.is_event))
    return page


def without_events(codec: Codec, revision: Revision, now: str) -> str:
    """The text less the lines that a revision added, even if that joins the paragraphs around them."""
    before, after, present = (
        page.log if isinstance(page := codec.read(revision.page, text or ""), Scene) else ()
        for text in (revision.before, revision.after, now)
    )
    added = {each.line for each in present if each.is_event and each in after and each not in before}
    return "\n".join(line for number, line in enumerate(now.split("\n"), 1) if number not in added)

"""Making a page another kind, by a row in the table of places. The page itself is not touched."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.campaign.actions.text_action import LiveMove, TextAction
from app.pages.places import rows_of, table_of
from app.rules import inherited, links
from app.rules.character import Character, player_of
from app.rules.inputs import PageId
from app.rules.record import START, Finding, Page
from app.rules.referee import findings, new_errors
from app.rules.refusal import Refusal
from app.rules.seat import Right
from app.rules.world import World
from wiki_sync.places.directory import Directory
from wiki_sync.places.table import LEAVE_OUT, By, Place, key

Word = Literal["character", "place", "faction", "element", "session", "note"]
_ELEMENTS = ("place", "faction")
_CHANGEABLE = ("character", "element", "session", "note")
"""Links, scenes and the like are the app's own, and hold what no other kind could show."""


class ChangeKind(TextAction):
    """Turn a page into another kind, such as a note into a character. Its text and title stay as they are."""

    action = "change-kind"
    label = "Change what it is"
    right = Right.KEEP

    page: PageId
    kind: Annotated[Word, Field(title="It is a")]

    def run(self, move: LiveMove) -> str:
        record, start = move.record, move.world.start
        page = move.world.need(self.page, Page, "page")
        kind, category = ("element", self.kind.capitalize()) if self.kind in _ELEMENTS else (self.kind, "")
        self._check(move, page, kind, category)
        former = record.markup.naming.directory
        listed = former.page(page.id)
        wanted = Place(By.PAGE, listed.title, kind, category)
        others = [
            row for row in table_of(start) if not (row.by is By.PAGE and key(row.name) == key(listed.title))
        ]
        moves = [each for each in former.known.values() if each.redirect == listed.title]
        without = Directory(former.titles, others, [listed, *moves], folders=former.folders)
        new_id = without.ids.get(listed.title, LEAVE_OUT)
        usual = without.place(new_id) if new_id else None
        is_usual = new_id.startswith(f"{kind}/") and category in ("", usual and usual.category)
        places = others if is_usual else [wanted, *others]
        as_read = record.read(f"{kind}/{page.id.rpartition('/')[2]}", record.store.text(page.id))
        _spare_others(move, page, as_read)
        if isinstance(as_read, Character) and (start.adopted or findings(record.game, move.world, as_read)):
            start = inherited.welcomed(start, as_read, page.ref)
        move.save(replace(start, places=rows_of(places)))
        if (
            category and getattr(page, "category", "") and page.kind == kind
        ):  # Its own word would count first.
            move.save(replace(page, category=category))  # type: ignore[call-arg]
        own = [place for place in former.places if place.kind == START]
        move.about = former.revised([*own, *places], None, ()).ids[listed.title]
        return f"{move.who} made {page.name} {'an' if self.kind == 'element' else 'a'} {self.kind}."

    def _check(self, move: LiveMove, page: Page, kind: str, category: str) -> None:
        if page.kind not in _CHANGEABLE or page.is_index or page.merged_into:
            raise Refusal("kind", f"{page.name} is one of Tablekeep's own pages, and stays what it is.")
        if page.kind == kind and category in ("", getattr(page, "category", "")):
            raise Refusal("kind", f"That is what {page.name} is already.", field="kind")
        if isinstance(page, Character) and (player := player_of(move.world, page)):
            raise Refusal("kind", f"{player} plays {page.name}. Give them another character first.")
        if kind not in ("character", "element") and (tied := move.world.values(links.by_end, page.id)):
            raise Refusal(
                "kind", f"The link {tied[0].name} needs {page.name} to stay what it is. Delete that first."
            )
        if move.record.backstage.has(page.id):
            raise Refusal(
                "kind", f"The table cannot see {page.name}, and its title would stand on their start page."
            )
        if page.id in move.record.store.in_doubt():
            raise Refusal("busy", f"{page.name} is on its way to the wiki. Try again once it has arrived.")


def _spare_others(move: LiveMove, page: Page, as_read: Page | None) -> None:
    """No page that names it may be left with an error."""
    others = sorted(move.world.linking_to(page.id))

    def audit(world: World) -> Iterator[Finding]:
        for other in filter(None, map(world.page, others)):
            yield from findings(move.record.game, world, other)

    for error in new_errors(move.world, {page.id: as_read and replace(as_read, id=page.id)}, audit):
        other = move.world.need(error.page, Page)
        raise Refusal("kind", f"{other.name} needs {page.name} to stay what it is. Change that page first.")


ACTIONS = (ChangeKind,)

"""A new name reaches the page and every sheet at once, so that nothing goes by two."""

from dataclasses import replace

from app.games.byzantine.rules.actions.sharing import keep_apart, linked, sharers
from app.games.byzantine.rules.city import former_holders, holders, key_of, page_of
from app.games.byzantine.rules.gm_notes import following_renames
from app.games.byzantine.rules.record import Connection, Denizen
from app.rules.common import tending
from app.rules.element import Element
from app.rules.move import Move
from app.rules.names import same
from app.rules.record import Page, Ref


class Rename(tending.Rename):
    """Give a page a new name, on every sheet too. Links keep working, and search still finds the old name."""

    def play(self, move: Move) -> str:
        told, page = super().play(move), move.world.need(self.page, Page, "page")
        follow_rename(move, page, move.pages[page.id])
        return told


def follow_rename(move: Move, before: Page, after: Page) -> None:
    world = move.world
    if world.withheld(before.id):
        return
    if isinstance(after, Denizen) and key_of(world, Ref("", after.name)) != before.id:
        keep_apart(move, after)
    found = (*holders(world, before.ref), *former_holders(world, before.ref))
    for denizen in {each.denizen.id: each.denizen for each in found}.values():
        if isinstance(sheet := move.pages.get(denizen.id, denizen), Denizen):
            move.save(_relabelled(move, sheet, before, after.ref))


def _relabelled(move: Move, sheet: Denizen, page: Page, to: Ref) -> Denizen:
    """A row that calls it something else, such as “my brother”, goes on doing so."""
    renamed: dict[str, Connection] = {}

    def follow(row: Connection) -> Connection:
        by_name = any(same(row.name, name) for name in (page.name, *page.old_names))
        if not by_name or key_of(move.world, row.to) != page.id:
            return row
        renamed[row.name] = replace(row, to=to)
        return renamed[row.name]

    kept, lost = tuple(map(follow, sheet.connections)), tuple(map(follow, sheet.lost))
    return following_renames(move, replace(sheet, connections=kept, lost=lost), renamed)


def renamed_row(
    move: Move, denizen: Denizen, row: Connection, name: str, field: str
) -> tuple[Connection, str]:
    """A page that is the row's alone is renamed with it. A shared row is parted, and a sentence says so."""
    world, to = move.world, Ref("", name)
    if not row.name:
        return linked(move, denizen, replace(row, to=to), field), ""
    page, others = page_of(world, row.to), sharers(move, denizen, row.to)
    stays = key_of(world, to) == key_of(world, row.to)
    if isinstance(page, Element) and not others and (stays or not (page_of(world, to) or holders(world, to))):
        move.pages.setdefault(denizen.id, denizen)
        tending.Rename(page=page.id, title=name).play(move)
        return replace(row, to=Ref(page.id, name)), ""
    parted = f" {name} is no longer the {row.name} that {others[0].name} has." if others and not stays else ""
    return linked(move, denizen, replace(row, to=to), field), parted

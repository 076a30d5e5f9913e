"""How a connection gets a page of its own: by being shared, described or pictured."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.games.byzantine.rules.actions.sheet import AnyStratum, Namesake, OnAConnection
from app.games.byzantine.rules.city import Holder, former_holders, holders, kind_of, page_of, row_named
from app.games.byzantine.rules.record import Connection, Denizen, Kind
from app.rules.element import Element
from app.rules.inputs import Picture, Prose
from app.rules.move import Move
from app.rules.names import listed, same
from app.rules.record import Ref
from app.rules.refusal import Refusal

_MOST_NAMED = 3


def held_as(found: Sequence[Holder]) -> str:
    """`Zoe's Works With and Ruk's Friend`."""
    return listed(
        f"{each.denizen.name}'s {each.rows[0].role or 'connection'}" for each in found[:_MOST_NAMED]
    )


def meant(move: Move, denizen: Denizen, name: str, namesake: Namesake, field: str = "namesake") -> str:
    """The name for a new row. A denizen's, or another sheet's, is shared only if the player says so."""
    world, to = move.world, Ref("", name)
    page, found = page_of(world, to), holders(world, to)
    lost = former_holders(world, to)
    own = row_named(world, denizen, name) or any(same(each.name, name) for each in denizen.lost)
    if own or namesake == "same" or (page and page.id in (name, denizen.id)):
        return name
    apart = f"{denizen.name}'s {name}"
    if namesake == "different":
        return apart if page or found else name
    if found:
        known = f"as {held_as(found)}"
    elif page and lost:
        known = f"which {lost[0].denizen.name} lost"
    elif isinstance(page, Denizen):
        known = "who is a denizen"
    else:
        return name
    message = f"The city already has {name}, {known}. Is yours the same? A different one becomes “{apart}”."
    raise Refusal("namesake", message, field=field)


def linked(move: Move, denizen: Denizen, connection: Connection, field: str = "name") -> Connection:
    """A newly named connection, linked to its page. If another sheet has the same name, it gets one."""
    page = page_of(move.world, connection.to)
    if page and page.id == denizen.id:
        message = f"{denizen.name} cannot be their own connection. Give it another name."
        raise Refusal("self-connection", message, field=field)
    if page is None and (others := sharers(move, denizen, connection.to)):
        first = others[0].connection(connection.name) or connection
        page = _new_element(move, denizen, first, others[0].player, first.kind or connection.kind)
    return replace(connection, to=page.ref, kind=kind_of(page) or connection.kind) if page else connection


def sharers(move: Move, denizen: Denizen, to: Ref) -> list[Denizen]:
    return [each.denizen for each in holders(move.world, to) if each.denizen.id != denizen.id]


def sharing_news(move: Move, denizen: Denizen, connection: Connection) -> str:
    """A sentence to append, to say who else has it."""
    others = sharers(move, denizen, Ref("", connection.name))
    names = listed(each.name for each in others)
    return move.tally(f" {connection.name} is shared with {names}.") if others else ""


def link_rows(move: Move, found: Iterable[Holder], page_id: str) -> None:
    """Point these sheets' rows at a page, or with no id at none. They keep their names."""
    for holder in found:
        sheet = move.pages.get(holder.denizen.id, holder.denizen)
        for name in (each.name for each in holder.rows):
            if isinstance(sheet, Denizen) and (row := sheet.connection(name)) and row.to.id != page_id:
                sheet = sheet.with_connection(row, replace(row, to=Ref(page_id, name)))
                move.save(sheet)


def keep_apart(move: Move, denizen: Denizen) -> None:
    """Link the rows that have a denizen's new name to their own page, or they would mean that denizen."""
    to = Ref("", denizen.name)
    if found := holders(move.world, to):
        first, row = found[0].denizen, found[0].rows[0]
        page = page_of(move.world, to) or _new_element(move, denizen, row, first.player, row.kind)
        link_rows(move, found, page.id)


def _new_element(move: Move, denizen: Denizen, connection: Connection, by: str, kind: Kind | None) -> Element:
    """Give a connection its page, and link to it from the other sheets that have it."""
    element = Element(
        id=move.new_id(Element.kind, connection.name),
        title=connection.name,
        introduced_by=by,
        category=kind.value if kind else "",
        session=move.session,
    )
    # The action's own page must be saved before any other.
    move.pages.setdefault(denizen.id, denizen)
    move.save(element)
    others = (each for each in holders(move.world, connection.to) if each.denizen.id != denizen.id)
    link_rows(move, others, element.id)
    return element


class DescribeConnection(OnAConnection):
    """Give a connection a page of its own, with a description, a picture or its stratum."""

    action = "describe-connection"
    label = "Describe a connection"

    description: Prose = ""
    """It is added to whatever the page says already."""
    picture: Picture = ""
    stratum: AnyStratum = None
    """Where it lies in the city."""

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        row = self.row(move, denizen)
        page = page_of(move.world, row.to) or _new_element(move, denizen, row, move.actor.name, row.kind)
        if not isinstance(page, Element):
            message = f"{page.name} already has a page: describe it there."
            raise Refusal("own-page", message, field="connection")
        if self.description not in page.description:
            page = replace(page, description=f"{page.description}\n\n{self.description}".strip())
        if self.picture not in ("", page.picture):
            page = replace(page, picture=self.picture, picture_credit="")
        move.save(denizen.with_connection(row, replace(row, to=Ref(page.id, row.name))))
        move.save(replace(page, stratum=self.stratum.value) if self.stratum else page)
        return f"{move.actor.name} described {row.name}."

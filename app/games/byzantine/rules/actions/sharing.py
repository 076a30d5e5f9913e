"""How a connection gets a page of its own: by being shared, described or pictured."""

from dataclasses import replace

from app.games.byzantine.rules.actions.sheet import AnyStratum, OnAConnection
from app.games.byzantine.rules.city import holders, kind_of, page_of
from app.games.byzantine.rules.record import Connection, Denizen, Kind
from app.rules.element import Element
from app.rules.inputs import Picture, Prose
from app.rules.move import Move
from app.rules.names import listed
from app.rules.record import Ref
from app.rules.refusal import Refusal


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
    """A sentence to append, so that a name shared by accident is noticed."""
    others = sharers(move, denizen, Ref("", connection.name))
    return f" {connection.name} is shared with {listed(each.name for each in others)}." if others else ""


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
    for other in sharers(move, denizen, connection.to):
        sheet = move.pages.get(other.id, other)
        if isinstance(sheet, Denizen) and (row := sheet.connection(connection.name)):
            move.save(sheet.with_connection(row, replace(row, to=Ref(element.id, row.name))))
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

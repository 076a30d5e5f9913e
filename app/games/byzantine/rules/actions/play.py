"""The GM runs the connections: creating, changing and ending them, and asking players to refine them."""

from dataclasses import replace
from typing import Annotated, Self

from app.games.byzantine.rules.actions.connections import Cost, cells_of, filled
from app.games.byzantine.rules.actions.grid import Cells
from app.games.byzantine.rules.actions.sharing import linked, meant, sharing_news
from app.games.byzantine.rules.actions.sheet import (
    Figure,
    Namesake,
    OnAConnection,
    OnASheet,
    keep,
    need_connection,
    net_news,
)
from app.games.byzantine.rules.city import Holder, holders, page_of, row_named
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.history import Loss, losing
from app.games.byzantine.rules.record import Connection, Kind, Request, swapped
from app.rules.element import plain
from app.rules.inputs import Carried, Line, Name, OptionalLine, OptionalName, OptionalText
from app.rules.move import Move
from app.rules.names import listed, same
from app.rules.prepared import Preparable
from app.rules.record import Ref
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right

_EXPLAINING = ("passion", "obligation", "obligation_note")


class _SettingFigures(OnASheet, Preparable):
    right = Right.RULE

    input: Cost = None
    """What keeping it up costs, from 0 to -5. A 3 counts as -3."""
    output: Figure = None
    """What it gives back, from 0 to +5."""
    passion: OptionalName = ""
    """The passion that it gives access to."""
    obligation: Cost = None
    """How hard it is to be rid of: its net, or lower."""
    obligation_note: OptionalText = ""
    """What holds the denizen to it."""
    reason: OptionalText = ""
    """What happened. Everyone can read it."""

    def cells(self) -> Cells:
        given = self.model_dump(include={"input", "output", *_EXPLAINING})
        return {cell: value for cell, value in given.items() if value not in (None, "")}


def _in_words(cells: Cells) -> str:
    """`input -3, no passion, an obligation of -3 (a debt)`."""
    told = [f"{cell} {signed(cells[cell])}" for cell in ("input", "output") if cell in cells]
    if "passion" in cells:
        told.append(f"a passion for {cells['passion']}" if cells["passion"] else "no passion")
    if cells.keys() & {"obligation", "obligation_note"}:
        rating, note = cells.get("obligation"), cells.get("obligation_note")
        owed = f"an obligation{'' if rating is None else f' of {rating}'}{f' ({note})' if note else ''}"
        told.append(owed if note or rating is not None else "no obligation")
    return ", ".join(told)


def _because(what: str, reason: str) -> str:
    return f"{what}: {reason}" if reason else what


class AddConnection(_SettingFigures):
    """Give a denizen a new connection. A figure that you leave out is 0."""

    action = "add-connection"
    label = "Add a connection"
    draftable = True

    name: Name
    """Somebody or something new, or the name or page of one that the city already has."""
    kind: Kind = Kind.PERSON
    role: OptionalText = ""
    """What it is to the denizen."""
    namesake: Namesake = None
    """If the city already has that name: whether this is the same one."""

    def for_later(self, move: Move) -> Self:
        """Whoever takes the name meanwhile means somebody else."""
        to, denizen = Ref("", self.name), self.own_sheet(move)
        known = page_of(move.world, to) or holders(move.world, to)
        namesake = self.namesake or ("same" if known else "different")
        return self.model_copy(update={"denizen": denizen.id, "namesake": namesake})

    def intention(self, move: Move) -> str:
        page = move.world.page(self.name)
        gains = f"{self.own_sheet(move).name} gains {page.name if page else self.name}"
        return f"{_because(gains, _in_words(self.cells()))}. {self.reason}".strip()

    def play(self, move: Move) -> str:
        before = self.own_sheet(move)
        name = meant(move, before, self.name, self.namesake)
        if old := row_named(move.world, before, name):
            message = f"{before.name} already has {old.name}. Change that connection, or use another name."
            raise Refusal("listed-twice", message, field="name")
        new = Connection(to=Ref("", name), kind=self.kind, role=self.role, input=0, output=0)
        new = linked(move, before, filled(move, before, new, self.cells()))
        after = before.with_connection(None, new)
        keep(move, before, after, _because(f"Gained {new.name}", self.reason))
        news = net_news(move, before, after) + sharing_news(move, before, new)
        return f"{before.name} gained {new.name}. {news}"


class ChangeConnection(_SettingFigures, OnAConnection):
    """Change a connection's figures, or what explains it. What you leave empty stays."""

    action = "change-connection"
    label = "Change a connection"
    draftable = True

    clear: bool = False
    """Remove the passion or the obligation if you send it empty."""
    net: Annotated[int | None, Carried] = None
    """Its net as it was shown."""

    def changes(self, row: Connection) -> Cells:
        emptied = self.model_dump(include=self.model_fields_set & {*_EXPLAINING}) if self.clear else {}
        now, given = cells_of(row), emptied | self.cells()
        changed = {cell: value for cell, value in given.items() if value != now[cell]}
        owed = {cell: given.get(cell, now[cell]) for cell in ("obligation", "obligation_note")}
        return changed | owed if changed.keys() & owed.keys() else changed

    def for_later(self, move: Move) -> Self:
        """Only what differs today, so that it undoes no change made meanwhile."""
        denizen = self.own_sheet(move)
        row = self.row(move, denizen)
        about = {"denizen": denizen.id, "connection": row.to.id or row.name, "reason": self.reason}
        return self.model_validate({**about, **self.changes(row), "clear": True})

    def intention(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        row = self.row(move, denizen)
        changes = _in_words(self.changes(row))
        return f"{denizen.name}'s connection to {row.name} gets {changes}. {self.reason}".strip()

    def play(self, move: Move) -> str:
        before = self.own_sheet(move)
        old = self.row(move, before)
        move.expect(f"The net of {old.name}", self.net, old.net)
        new = filled(move, before, old, changes := self.changes(old))
        if new == old:
            raise Refusal("unchanged", f"That is how {old.name} stands already. Give a new figure.")
        after = before.with_connection(old, new)
        keep(move, before, after, _because(f"{old.name} {signed(old.net)} → {signed(new.net)}", self.reason))
        why = _in_words({cell: changes[cell] for cell in changes if cell in _EXPLAINING})
        now = f"{signed(new.net)}, with {why}" if why else signed(new.net)
        return f"{before.name}'s connection to {old.name} is now {now}. {net_news(move, before, after)}"


class EndConnection(OnAConnection, Preparable):
    """End a connection. It moves to the sheet's lost connections."""

    action = "end-connection"
    label = "End a connection"
    draftable = True
    right = Right.RULE

    reason: OptionalText = ""
    """What happened. Everyone can read it."""
    for_everyone: bool = False
    """It is gone from the city, so everyone who shares it loses it too."""

    def for_later(self, move: Move) -> Self:
        denizen = self.own_sheet(move)
        row = self.row(move, denizen)
        return self.model_copy(update={"denizen": denizen.id, "connection": row.to.id or row.name})

    def intention(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        who = "Everybody" if self.for_everyone else denizen.name
        return f"{who} loses {self.row(move, denizen).name}. {self.reason}".strip()

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        row = self.row(move, denizen)
        losers = holders(move.world, row.to) if self.for_everyone else [Holder(denizen, [row])]
        own_first = sorted(losers, key=lambda each: each.denizen.id != denizen.id)
        losses = [losing(each.denizen, each.rows, self.reason) for each in own_first]
        for loss in losses:
            keep(move, loss.before, loss.after, _because(f"Lost {row.name}", self.reason))
        return " ".join(_told(move, loss, row.name) for loss in losses)


def _told(move: Move, loss: Loss, name: str) -> str:
    passions = listed(each.name for each in loss.cut_off)
    cut_off = move.tally(f" and is cut off from {passions}") if passions else ""
    return f"{loss.before.name} lost {name}{cut_off}. {net_news(move, loss.before, loss.after)}"


class AskToRefine(OnASheet):
    """Ask a player to say more about a connection, or about the whole concept."""

    action = "ask-to-refine"
    label = "Ask to refine"
    right = Right.RULE

    connection: OptionalName = ""
    """Leave it empty to ask about the concept."""
    question: Line

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        about = need_connection(move, denizen, self.connection).name if self.connection else ""
        if any(same(each.connection, about) and same(each.text, self.question) for each in denizen.requests):
            raise Refusal("asked", "You have asked that already.", field="question")
        request = Request(by=move.actor.name, connection=about, text=self.question)
        move.save(replace(denizen, requests=(*denizen.requests, request)))
        return f"{move.actor.name} asks about {about or denizen.name}: {plain(self.question)}"


class Refine(OnASheet):
    """Answer the GM's request. The last word on the sheet stays with the GM."""

    action = "refine"
    label = "Answer the GM"

    connection: Annotated[OptionalName, Carried] = ""
    question: Annotated[OptionalLine, Carried] = ""
    """Leave it out for the oldest request that is open."""
    answer: Line

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        for request in denizen.requests:
            if not request.answer and self._means(request):
                requests = swapped(denizen.requests, request, replace(request, answer=self.answer))
                move.save(replace(denizen, requests=requests))
                return f"{move.actor.name} refined {request.connection or denizen.name}: {plain(self.answer)}"
        raise Stale(f"No such request is open on {denizen.name}'s sheet.")

    def _means(self, request: Request) -> bool:
        if self.question:
            return same(request.text, self.question) and same(request.connection, self.connection)
        return not self.connection or same(request.connection, self.connection)

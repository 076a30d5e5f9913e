"""The GM runs the connections: creating, changing and ending them, and asking players to refine them."""

from dataclasses import replace
from typing import Annotated

from app.games.byzantine.rules.actions.connections import Cost, filled
from app.games.byzantine.rules.actions.grid import Cells
from app.games.byzantine.rules.actions.sharing import linked, sharing_news
from app.games.byzantine.rules.actions.sheet import (
    Figure,
    OnAConnection,
    OnASheet,
    keep,
    need_connection,
    net_news,
)
from app.games.byzantine.rules.city import Holder, holders, row_named
from app.games.byzantine.rules.fault import signed
from app.games.byzantine.rules.history import Loss, losing
from app.games.byzantine.rules.record import Connection, Kind, Request, swapped
from app.rules.element import plain
from app.rules.inputs import Carried, Line, Name, OptionalLine, OptionalName, OptionalText
from app.rules.move import Move
from app.rules.names import listed, same
from app.rules.record import Ref
from app.rules.refusal import Refusal, Stale
from app.rules.seat import Right


class _SettingFigures(OnASheet):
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
        given = self.model_dump(include={"input", "output", "passion", "obligation", "obligation_note"})
        return {cell: value for cell, value in given.items() if value not in (None, "")}


def _because(what: str, reason: str) -> str:
    return f"{what}: {reason}" if reason else what


class AddConnection(_SettingFigures):
    """Give a denizen a new connection. A figure that you leave out is 0."""

    action = "add-connection"
    label = "Add a connection"

    name: Name
    """Somebody or something new, or the name or page of one that the city already has."""
    kind: Kind = Kind.PERSON
    role: OptionalText = ""
    """What it is to the denizen."""

    def play(self, move: Move) -> str:
        before = self.own_sheet(move)
        if old := row_named(move.world, before, self.name):
            message = f"{before.name} already has {old.name}. Change that connection, or use another name."
            raise Refusal("listed-twice", message, field="name")
        new = Connection(to=Ref("", self.name), kind=self.kind, role=self.role, input=0, output=0)
        new = linked(move, before, filled(move, before, new, self.cells()))
        after = before.with_connection(None, new)
        keep(move, before, after, _because(f"Gained {new.name}", self.reason))
        return f"{before.name} gained {new.name}. {net_news(before, after)}{sharing_news(move, before, new)}"


class ChangeConnection(_SettingFigures, OnAConnection):
    """Change a connection's figures, or what explains it. What you leave empty stays."""

    action = "change-connection"
    label = "Change a connection"

    net: Annotated[int | None, Carried] = None
    """Its net as it was shown."""

    def play(self, move: Move) -> str:
        before = self.own_sheet(move)
        old = self.row(move, before)
        move.expect(f"The net of {old.name}", self.net, old.net)
        new = filled(move, before, old, self.cells())
        if new == old:
            raise Refusal("unchanged", f"That is how {old.name} stands already. Give a new figure.")
        after = before.with_connection(old, new)
        keep(move, before, after, _because(f"{old.name} {signed(old.net)} → {signed(new.net)}", self.reason))
        return f"{before.name}'s connection to {old.name} is now {signed(new.net)}. {net_news(before, after)}"


class EndConnection(OnAConnection):
    """End a connection. It moves to the sheet's lost connections."""

    action = "end-connection"
    label = "End a connection"
    right = Right.RULE

    reason: OptionalText = ""
    """What happened. Everyone can read it."""
    for_everyone: bool = False
    """It is gone from the city, so everyone who shares it loses it too."""

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        row = self.row(move, denizen)
        losers = holders(move.world, row.to) if self.for_everyone else [Holder(denizen, [row])]
        own_first = sorted(losers, key=lambda each: each.denizen.id != denizen.id)
        losses = [losing(each.denizen, each.rows, self.reason) for each in own_first]
        for loss in losses:
            keep(move, loss.before, loss.after, _because(f"Lost {row.name}", self.reason))
        return " ".join(_told(loss, row.name) for loss in losses)


def _told(loss: Loss, name: str) -> str:
    passions = listed(each.name for each in loss.cut_off)
    cut_off = f" and is cut off from {passions}" if passions else ""
    return f"{loss.before.name} lost {name}{cut_off}. {net_news(loss.before, loss.after)}"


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

"""What the GM keeps about a row of a sheet, and how that follows the row."""

import json
from dataclasses import dataclass, replace
from typing import ClassVar

from app.games.byzantine.rules.record import Connection, Denizen
from app.rules.common.secrets import Secret
from app.rules.move import Move
from app.rules.names import fold, same
from app.rules.prepared import Prepared
from app.rules.vault import Hidden, SeatVault


@dataclass(frozen=True, kw_only=True)
class OtherSide(Hidden):
    """Kept under the denizen's page, with the connection's folded name as its key."""

    kind: ClassVar[str] = "other-side"

    input: int
    output: int
    explained_by: str = ""

    @property
    def net(self) -> int:
        return self.input + self.output


def other_sides(seat_vault: SeatVault, denizen: Denizen) -> dict[str, OtherSide]:
    """By the name of the connection, kept or lost. For anyone but the GM there are none."""
    sides = {side.key: side for side in seat_vault.all(OtherSide, denizen.id)}
    rows = (*denizen.lost, *denizen.connections)
    return {each.name: sides[fold(each.name)] for each in rows if fold(each.name) in sides}


def following_renames(move: Move, denizen: Denizen, renamed: dict[str, Connection]) -> Denizen:
    """Keep the GM's notes and requests with the rows they are about, which are given by their old names."""
    for old, row in renamed.items():
        if (side := move.vault.get(OtherSide, denizen.id, fold(old))) and not same(old, row.name):
            if not any(same(old, each.name) for each in renamed.values()):
                move.discard(side)
            move.hide(replace(side, key=fold(row.name)))
        for secret in move.vault.all(Secret, denizen.id):
            if same(secret.about, old):
                move.hide(replace(secret, about=row.name))
        for prepared in move.vault.all(Prepared, denizen.id):
            inputs = json.loads(prepared.inputs)
            if same(inputs.get("connection", ""), old):
                inputs, words = (
                    json.dumps(inputs | {"connection": row.name}),
                    prepared.words.replace(old, row.name),
                )
                move.hide(replace(prepared, inputs=inputs, words=words))
    names = {fold(old): row.name for old, row in renamed.items()}
    requests = (
        replace(each, connection=names.get(fold(each.connection), each.connection))
        for each in denizen.requests
    )
    return replace(denizen, requests=tuple(requests))


def starting_afresh(move: Move, before: Denizen, after: Denizen) -> Denizen:
    """A name that comes back is no longer lost, and has none of its old hidden figures."""
    gained = {fold(each.name) for each in after.connections} - {
        fold(each.name) for each in before.connections
    }
    for side in move.vault.all(OtherSide, after.id):
        if side.key in gained:
            move.discard(side)
    return replace(after, lost=tuple(each for each in after.lost if fold(each.name) not in gained))

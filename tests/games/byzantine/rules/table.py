"""A table of three with Zoe's sheet, and a way to play actions on it."""

import datetime
from dataclasses import replace

from app.games.byzantine.rules import GAME
from app.games.byzantine.rules.record import Ability, Connection, Denizen, Kind, Passion, Status, Stratum
from app.rules.move import Move
from app.rules.record import Participant, Ref, Role, Start
from app.rules.referee import decide, findings
from app.rules.seat import Seat
from app.rules.vault import Vault
from app.rules.world import World

ZOE = "denizen/zoe"
TODAY = datetime.date(2027, 3, 4)
SEATS = {"Ann": Seat("Ann", Role.PLAYER), "Bo": Seat("Bo", Role.PLAYER), "Gita": Seat("Gita", Role.GM)}
ACTIONS = {action.action: action for action in GAME.actions}
START = Start(
    id="start",
    game="Byzantine",
    participants=tuple(Participant(name=seat.name, role=seat.role) for seat in SEATS.values()),
)


def tie(name, input=0, output=0, kind=Kind.PERSON, **more):
    return Connection(to=Ref("", name), kind=kind, input=input, output=output, **more)


def passions(**ratings):
    return tuple(Passion(name=name, rating=rating) for name, rating in ratings.items())


def abilities(*ratings):
    return tuple(Ability(name=name, rating=rating) for name, rating in zip(Stratum, ratings, strict=False))


def padded(*connections, to=20):
    """These connections, and as many at net 0 as make up the number."""
    return (*connections, *(tie(f"Neighbour {number}") for number in range(len(connections), to)))


def zoe(*connections, **changes):
    """A sheet with no finding. Without connections of its own its net energy is +5."""
    usual = (tie("Niko", -5, 1, passion="Family"), tie("Tomas", 0, 5), tie("Kit", -1, 5))
    sheet = Denizen(
        id=ZOE,
        title="Zoe",
        player="Ann",
        status=Status.FINISHED,
        stratum=Stratum.ROOF,
        profession="Smuggler",
        abilities=abilities(1, 2, 4, 6, 3, 3, 5, 5, 1),
        passions=passions(Family=4, Glass=4, Dice=2),
        connections=padded(*(connections or usual)),
    )
    return replace(sheet, **changes)


def draft(*connections, **changes):
    return zoe(**{"status": Status.DRAFT, "connections": connections, **changes})


def ruk(*connections, **changes):
    """Bo's draft."""
    mine = {"id": "denizen/ruk", "title": "Ruk", "player": "Bo", "stratum": Stratum.WARRENS}
    return draft(*connections, **(mine | changes))


def found(sheet):
    return [(each.severity, each.rule) for each in findings(GAME, World([START, sheet]), sheet)]


class Table:
    def __init__(self, *pages):
        self.world = World([START, *pages])
        self.vault = Vault()

    @property
    def zoe(self):
        return self.world.page(ZOE)

    def do(self, who, action, override="", **given):
        """Play an action, on Zoe's sheet unless another is named, and return what the table is told."""
        cls = ACTIONS[action]
        if "denizen" in cls.model_fields:
            given.setdefault("denizen", ZOE)
        self.move = Move(self.world, self.vault, SEATS[who], SEATS[who], override, TODAY)
        summary = decide(GAME, cls.model_validate(given), self.move)
        for page in self.move.pages.values():
            self.world.put(page.id, page)
        for record in self.move.discarded:
            self.vault.remove(record)
        for record in self.move.hidden:
            self.vault.put(record)
        return summary

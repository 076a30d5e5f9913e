"""A day in the denizen's life, told step by step. Each answer is a connection, with the step's role."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.games.byzantine.rules.record import Connection, Denizen, Kind
from app.rules.names import fold, same
from app.rules.world import World, index


@dataclass(frozen=True, slots=True)
class Step:
    role: str
    """It also names the step."""
    question: str
    kind: Kind = Kind.PERSON
    """What the answer most likely is."""


DAY = (
    Step("Family Bonds", "Morning comes. Who shares your home, and what are they to you?"),
    Step("Other Family or Servant Bonds", "Who lends a hand while you get ready?"),
    Step("Home Street", "You shut the door behind you. Which street are you standing in?", Kind.PLACE),
    Step("Important Streets and Places", "Which streets and landmarks mark your daily route?", Kind.PLACE),
    Step("Work Street", "In which street do you earn your living?", Kind.PLACE),
    Step("Work Area", "You step inside and set to work. Where are you?", Kind.PLACE),
    Step("Works With", "Someone in your line of work says good morning. Who is it?"),
    Step("Superior or Employer", "Who gives you your orders?"),
    Step("Eating Place", "It is noon and you are hungry. Where do you head?", Kind.PLACE),
    Step("Food Service", "Who sets the food you like best in front of you?"),
    Step("Other Workplace", "Does the afternoon's work take you anywhere else?", Kind.PLACE),
    Step("Customer", "Someone wants what you have to offer. Who?"),
    Step("Side Street", "Work is over and a friend is waiting. Which back way do you take?", Kind.PLACE),
    Step("Meeting Place", "Where do the two of you always meet?", Kind.PLACE),
    Step("Friend", "Who looks up as you arrive?"),
    Step("Old Place", "The talk turns to years gone by. Which place comes up?", Kind.PLACE),
    Step("Past Contact", "Whose face does that place bring back?"),
    Step("Service", "You need something for the house. Where are you a regular?", Kind.PLACE),
    Step("Service Person", "Who chats with you over the counter?"),
    Step("Main Street", "Which great thoroughfare carries you homeward?", Kind.PLACE),
    Step("Correspondence Delivery", "Letters are waiting for you. Who brought them?"),
    Step("Family or Servant", "Supper is on the table. Who cooked?"),
    Step("Visitor", "The plates are cleared when there is a knock. Who has come?"),
    Step("Vice", "Alone again, you give in to a habit. Who keeps you supplied?"),
    Step("Missing", "The lamp is out. Whom do you wish you had seen today?"),
)


@index(Denizen)
def _own_questions(world: World, denizen: Denizen) -> Iterator[tuple[None, tuple[str, int, str, str]]]:
    for number, question in enumerate(denizen.questions):
        yield None, (denizen.id, number, question.role, question.text)


def _whole_day(own: list[tuple[str, int, str, str]]) -> tuple[Step, ...]:
    by_role = {fold(step.role): step for step in DAY}
    for _, _, role, text in sorted(own):
        by_role.setdefault(fold(role), Step(role, text))
    return tuple(by_role.values())


def steps(world: World) -> tuple[Step, ...]:
    """The 25 steps of the day, then the questions that this table has added."""
    return world.summary(_own_questions, None, _whole_day)


def step_for(world: World, role: str) -> Step | None:
    return next((step for step in steps(world) if same(step.role, role)), None)


def step_after(world: World, step: Step) -> Step | None:
    day = steps(world)
    return next(iter(day[day.index(step) + 1 :]), None)


def roles(connection: Connection) -> list[str]:
    return [role.strip() for role in connection.role.split(",") if role.strip()]


def answers(denizen: Denizen, step: Step) -> list[Connection]:
    return [each for each in denizen.connections if any(same(role, step.role) for role in roles(each))]

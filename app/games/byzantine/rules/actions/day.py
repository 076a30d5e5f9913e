"""Going through the interview: answer a step, skip it, or add a question."""

from dataclasses import replace

from app.games.byzantine.rules.actions.sharing import linked, meant, sharing_news
from app.games.byzantine.rules.actions.sheet import AnyKind, Namesake, OnASheet, keep
from app.games.byzantine.rules.city import row_named
from app.games.byzantine.rules.energy import ENOUGH_CONNECTIONS
from app.games.byzantine.rules.interview import DAY, Step, answers, roles, step_after, step_for, steps
from app.games.byzantine.rules.record import Connection, Denizen, OwnQuestion, Status
from app.rules.inputs import Name, OptionalName, Text
from app.rules.move import Move
from app.rules.names import did_you_mean, same
from app.rules.record import Ref
from app.rules.refusal import NotFound, Refusal
from app.rules.world import World


class _AtAStep(OnASheet):
    step: Name
    """The step's role, such as Home Street."""

    def current(self, move: Move) -> Step:
        if step := step_for(move.world, self.step):
            return step
        hint = did_you_mean(self.step, (each.role for each in steps(move.world)))
        raise NotFound(f"The interview has no step “{self.step}”.{hint}", field="step")


def _going_on(world: World, denizen: Denizen, step: Step, to: Step | None) -> Denizen:
    """Mark where the interview goes on. An earlier step, or the table's own out of turn, keeps the place."""
    place = step_for(world, denizen.next_step or ("" if denizen.connections else DAY[0].role))
    ahead = place in DAY and step in DAY and DAY.index(step) > DAY.index(place)
    if denizen.status is Status.DRAFT and (step == place or ahead):
        return replace(denizen, next_step=to.role if to else "")
    return denizen


class AnswerStep(_AtAStep):
    """Name a person, place or thing from the denizen's day."""

    action = "answer-step"
    label = "Answer"

    name: Name
    """Somebody or something new, or the name or page of one that the city already has."""
    kind: AnyKind = None
    """Leave it out for what the question suggests."""
    another: bool = False
    """Stay at this step, to answer it again."""
    instead_of: OptionalName = ""
    """An earlier answer to this step, whose place and figures this one takes."""
    namesake: Namesake = None
    """If the city already has that name: whether this is the same one."""

    def play(self, move: Move) -> str:
        before, step = self.open_sheet(move), self.current(move)
        name, former = meant(move, before, self.name, self.namesake), self._former(move, before, step)
        old = row_named(move.world, before, name)
        after = _going_on(move.world, before, step, step if self.another else step_after(move.world, step))
        if former is old:
            former = None
        if former and (others := [role for role in roles(former) if not same(role, step.role)]):
            after, vacant = after.with_connection(former, replace(former, role=", ".join(others))), None
        else:
            vacant = former
        if old is None:
            new = replace(
                vacant or Connection(to=Ref(""), role=step.role),
                to=Ref("", name),
                kind=self.kind or step.kind,
            )
            new = linked(move, before, new)
            after = after.with_connection(vacant, new)
        else:
            new = (
                old
                if old in answers(before, step)
                else replace(old, role=", ".join([*roles(old), step.role]))
            )
            after = after.with_connection(vacant, None).with_connection(old, new)
        keep(move, before, after, f"Gained {new.name}")
        instead = f", in place of {former.name}" if former else ""
        count = move.tally(f"{len(after.connections)} of {ENOUGH_CONNECTIONS} connections")
        return (
            f"{before.name} has {new.name} as {step.role}{instead}: {count}.{sharing_news(move, before, new)}"
        )

    def _former(self, move: Move, denizen: Denizen, step: Step) -> Connection | None:
        if not self.instead_of:
            return None
        if denizen.status is not Status.DRAFT:
            raise Refusal(
                "finished", f"{denizen.name} is finished: end that connection instead.", field="instead_of"
            )
        row = row_named(move.world, denizen, self.instead_of)
        if row not in answers(denizen, step):
            raise NotFound(f"{self.instead_of} is no answer to {step.role}.", field="instead_of")
        return row


class SkipStep(_AtAStep):
    """Go on to the next step."""

    action = "skip-step"
    label = "Skip"

    rest: bool = False
    """Skip all that are left, which ends the interview."""

    def play(self, move: Move) -> str:
        denizen, step = self.open_sheet(move), self.current(move)
        if self.rest:
            move.save(replace(denizen, next_step=""))
            return f"{denizen.name}'s interview is over."
        move.save(_going_on(move.world, denizen, step, step_after(move.world, step)))
        return f"{denizen.name}'s interview went on from {step.role}."


class AddQuestion(OnASheet):
    """Ask something that the day leaves out. It joins the end of every interview at this table."""

    action = "add-question"
    label = "Add our own question"

    question: Text
    role: Name
    """What its answers are to the denizen, such as Creditor."""

    def play(self, move: Move) -> str:
        # The whole table interviews, so anyone who plays may ask.
        denizen = move.world.need(self.denizen, Denizen, "denizen")
        if "," in self.role:
            raise Refusal("role", "Give one role, with no comma in it.", field="role")
        if step := step_for(move.world, self.role):
            message = f"The interview already asks for {step.role}. Answer that step, or use another role."
            raise Refusal("role", message, field="role")
        questions = (*denizen.questions, OwnQuestion(role=self.role, text=self.question))
        waiting = denizen.next_step or (self.role if denizen.status is Status.DRAFT else "")
        move.save(replace(denizen, questions=questions, next_step=waiting))
        return f"{move.actor.name} asks {denizen.name}: {self.question}"

"""Going through the interview: answer a step, skip it, or add a question."""

from dataclasses import replace

from app.games.byzantine.rules.actions.sharing import linked, sharing_news
from app.games.byzantine.rules.actions.sheet import AnyKind, OnASheet, keep
from app.games.byzantine.rules.city import row_named
from app.games.byzantine.rules.energy import ENOUGH_CONNECTIONS
from app.games.byzantine.rules.interview import DAY, Step, answers, roles, step_after, step_for, steps
from app.games.byzantine.rules.record import Connection, Denizen, OwnQuestion, Status
from app.rules.inputs import Name, Text
from app.rules.move import Move
from app.rules.names import did_you_mean, same
from app.rules.record import Ref
from app.rules.refusal import NotFound, Refusal


class _AtAStep(OnASheet):
    step: Name
    """The step's role, such as Home Street."""

    def current(self, move: Move) -> Step:
        if step := step_for(move.world, self.step):
            return step
        hint = did_you_mean(self.step, (each.role for each in steps(move.world)))
        raise NotFound(f"The interview has no step “{self.step}”.{hint}", field="step")


def _going_on(denizen: Denizen, step: Step, to: Step | None) -> Denizen:
    """Mark where the interview goes on. The table's own question, taken out of turn, keeps the place."""
    if denizen.status is Status.DRAFT and (step in DAY or same(step.role, denizen.next_step)):
        return replace(denizen, next_step=to.role if to else "")
    return denizen


class AnswerStep(_AtAStep):
    """Name a person, place or thing from the denizen's day. A name on another sheet becomes shared."""

    action = "answer-step"
    label = "Answer"

    name: Name
    """Somebody or something new, or the name or page of one that the city already has."""
    kind: AnyKind = None
    """Leave it out for what the question suggests."""
    another: bool = False
    """Stay at this step, to answer it again."""

    def play(self, move: Move) -> str:
        before, step = self.open_sheet(move), self.current(move)
        old = row_named(move.world, before, self.name)
        if old is None:
            new = Connection(to=Ref("", self.name), kind=self.kind or step.kind, role=step.role)
            new = linked(move, before, new)
        else:
            new = (
                old
                if old in answers(before, step)
                else replace(old, role=", ".join([*roles(old), step.role]))
            )
        to = step if self.another else step_after(move.world, step)
        after = _going_on(before.with_connection(old, new), step, to)
        keep(move, before, after, f"Gained {new.name}")
        return (
            f"{before.name} has {new.name} as {step.role}: {len(after.connections)} of {ENOUGH_CONNECTIONS} "
            f"connections.{sharing_news(move, before, new)}"
        )


class SkipStep(_AtAStep):
    """Go on to the next step."""

    action = "skip-step"
    label = "Skip"

    def play(self, move: Move) -> str:
        denizen, step = self.open_sheet(move), self.current(move)
        move.save(_going_on(denizen, step, step_after(move.world, step)))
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

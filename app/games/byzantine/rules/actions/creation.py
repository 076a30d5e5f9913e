"""Making a denizen, from the concept to handing the sheet over. Every step saves the draft."""

from dataclasses import replace
from typing import Annotated

from app.games.byzantine.rules import capabilities
from app.games.byzantine.rules.actions.sharing import held_as, keep_apart, link_rows
from app.games.byzantine.rules.actions.sheet import AnyStratum, Namesake, OnASheet, noted, tracked
from app.games.byzantine.rules.city import denizens_of, holders, page_of
from app.games.byzantine.rules.fault import Part, signed
from app.games.byzantine.rules.fixes import suggest
from app.games.byzantine.rules.interview import DAY
from app.games.byzantine.rules.record import Denizen, Status, swapped
from app.games.byzantine.rules.review import review
from app.rules.inputs import Carried, Name, OptionalName, OptionalText
from app.rules.move import Action, Move
from app.rules.names import fold, same
from app.rules.record import Ref, Role
from app.rules.refusal import NotAllowed, Refusal, Stale
from app.rules.seat import Right


class CreateDenizen(Action):
    """Start a draft. Think of someone who is caught up in the city, with plenty of ties to it."""

    action = "create-denizen"
    label = "Make a denizen"
    draftable = True

    name: Name
    concept: OptionalText = ""
    """Who they are, in a line."""
    stratum: AnyStratum = None
    """The level of the city where they are at home."""
    namesake: Namesake = None
    """If a sheet has a connection of that name: whether this is the same one."""
    another: bool = False
    """Make it although you have an unfinished draft."""

    def play(self, move: Move) -> str:
        player = move.participant(move.actor.name)
        self._check_no_repeat(move)
        denizen = Denizen(
            id=move.new_id(Denizen.kind, self.name),
            title=self.name,
            player=player.name,
            concept=self.concept,
            stratum=self.stratum,
            next_step=DAY[0].role,
            session=move.session,
        )
        move.save(replace(denizen, abilities=capabilities.nine_abilities(denizen)))
        self._meet_namesakes(move, denizen)
        if player.role is Role.PLAYER and not move.world.find(player.plays, Denizen):
            start = move.world.start
            participants = swapped(start.participants, player, replace(player, plays=denizen.ref))
            move.save(replace(start, participants=participants))
        return f"{player.name} began making {denizen.name}."

    def _check_no_repeat(self, move: Move) -> None:
        """The Back button leads to this form again."""
        for made in (move.world.need(each, Denizen) for each in denizens_of(move.world, move.actor.name)):
            if same(made.name, self.name):
                message = (
                    f"{move.actor.name} already has {made.name}. Go on with that sheet, or use another name."
                )
                raise Refusal("made-twice", message, field="name")
            if made.status is Status.DRAFT and not (made.connections or self.another or move.actor.gm):
                message = f"{made.name} is only just begun. Go on with that draft, or choose to make another."
                raise Refusal("made-twice", message, field="another")

    def _meet_namesakes(self, move: Move, denizen: Denizen) -> None:
        to = Ref("", denizen.name)
        found = holders(move.world, to)
        if self.namesake == "different" or isinstance(page_of(move.world, to), Denizen):
            keep_apart(move, denizen)
        elif found and not self.namesake:
            message = f"The city already has {denizen.name}, as {held_as(found)}. Is this denizen the same?"
            raise Refusal("namesake", message, field="namesake")
        else:
            link_rows(move, found, denizen.id)


class DiscardDenizen(OnASheet):
    """Delete a draft, and its page on the wiki. Those who have it as a connection keep the name."""

    action = "discard-denizen"
    label = "Delete the draft"

    def play(self, move: Move) -> str:
        world, denizen = move.world, self.open_sheet(move)
        if world.withheld(denizen.id):
            raise Refusal("draft", f"Only you see {denizen.name}. Throw it away under Drafts.")
        if denizen.status is not Status.DRAFT:
            raise Refusal("finished", f"{denizen.name} is finished. Reopen the sheet as a draft first.")
        if denizen.history and not move.actor.gm:
            raise NotAllowed(f"{denizen.name} has been in play, so only the GM may delete the sheet.")
        participants = tuple(
            replace(each, plays=None) if world.find(each.plays, Denizen) is denizen else each
            for each in world.start.participants
        )
        if participants != world.start.participants:
            move.save(replace(world.start, participants=participants))
        link_rows(move, holders(world, denizen.ref), "")
        move.removed.append(denizen.id)
        move.discarded += move.vault.about(denizen.id)
        return f"{move.actor.name} deleted the draft of {denizen.name}."


def as_shown(denizen: Denizen) -> dict[Part, str]:
    """What each short form starts from. It sends that back as `was`, so that it undoes nobody's change."""
    parts = {
        Part.CONCEPT: (denizen.concept, denizen.stratum and f"at home in {denizen.stratum}"),
        Part.PROFESSION: (denizen.profession, denizen.cover and f"passing for {denizen.cover}"),
        Part.SPECIALTIES: denizen.specialties,
    }
    return {part: f"“{', '.join(filter(None, words))}”" for part, words in parts.items()}


class _ShortForm(OnASheet):
    was: Annotated[str | None, Carried] = None
    """What the form started from."""

    def unchanged_sheet(self, move: Move, part: Part) -> Denizen:
        denizen = self.open_sheet(move)
        move.expect(f"The {part} line", self.was, as_shown(denizen)[part])
        return denizen


class SetConcept(_ShortForm):
    """Say who the denizen is, and where in the city they belong. What you leave out stays."""

    action = "set-concept"
    label = "Save the concept"

    concept: OptionalText | None = None
    """Who they are, in a line."""
    stratum: AnyStratum = None
    """The level of the city where they are at home."""

    def play(self, move: Move) -> str:
        denizen = self.unchanged_sheet(move, Part.CONCEPT)
        concept = denizen.concept if self.concept is None else self.concept
        move.save(replace(denizen, concept=concept, stratum=self.stratum or denizen.stratum))
        return f"{move.actor.name} saved {denizen.name}'s concept."


class SetProfession(_ShortForm):
    """Say what the denizen does. Only the real profession counts in play."""

    action = "set-profession"
    label = "Save the profession"

    profession: OptionalName | None = None
    """The one they really know."""
    cover: OptionalName | None = None
    """The one they pass for, if any."""

    def play(self, move: Move) -> str:
        denizen = self.unchanged_sheet(move, Part.PROFESSION)
        move.save(replace(denizen, **self.model_dump(include={"profession", "cover"}, exclude_none=True)))
        return f"{move.actor.name} saved {denizen.name}'s profession."


class SetSpecialties(_ShortForm):
    """Name up to three narrow skills. They have no rating, and may span several abilities."""

    action = "set-specialties"
    label = "Save the specialties"

    specialties: OptionalText
    """Separated by commas."""

    def play(self, move: Move) -> str:
        names = {fold(name): name.strip() for name in self.specialties.split(",") if name.strip()}
        denizen = replace(self.unchanged_sheet(move, Part.SPECIALTIES), specialties=tuple(names.values()))
        for fault in capabilities.specialties(denizen):
            move.refuse(fault.rule, fault.message, field="specialties")
        move.save(denizen)
        return f"{move.actor.name} saved {denizen.name}'s specialties."


class ApplyFix(OnASheet):
    """Make the change that the review suggests for one of its points."""

    action = "apply-fix"
    label = "Make this change"

    rule: Annotated[Name, Carried]
    subject: Annotated[OptionalText, Carried] = ""
    fix: Annotated[str | None, Carried] = None
    """The suggestion as it was shown."""

    def play(self, move: Move) -> str:
        denizen = self.open_sheet(move)
        faults = (each for each in review(denizen) if each.rule == self.rule)
        fault = next((each for each in faults if same(each.subject, self.subject)), None)
        fix = suggest(denizen, fault) if fault else None
        if fix is None:
            raise Stale("The review suggests no change for that now. Look at it again.")
        move.expect("The suggestion", self.fix, fix.text)
        move.save(tracked(move, denizen, fix.sheet, fix.text))
        return f"{move.actor.name} changed {denizen.name}'s sheet: {fix.text}."


class FinishDenizen(OnASheet):
    """Finish the draft, and hand its connections to the GM."""

    action = "finish-denizen"
    label = "Finish"

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        if denizen.status is not Status.DRAFT:
            raise Stale(f"{denizen.name} is already finished.")
        if unread := [each for each in denizen.problems if each.severity == "error"]:
            raise Refusal("unreadable", f"First correct line {unread[0].line}. {unread[0].message}")
        left = [fault for fault in review(denizen) if fault.blocks]
        for fault in left:
            message = f"{denizen.name} is not ready. {' '.join(each.message for each in left)}"
            move.refuse(fault.rule, message, subject=fault.subject)
        finished = replace(denizen, status=Status.FINISHED, next_step="")
        move.save(noted(move, finished, denizen.history, "Finished"))
        return (
            f"{denizen.name} is finished, with net energy {signed(denizen.net_energy)}. "
            "The connections are now the GM's."
        )


class ReopenDenizen(OnASheet):
    """Hand a sheet back to its player as a draft. To be finished again, it must meet the totals again."""

    action = "reopen-denizen"
    label = "Reopen the draft"
    right = Right.RULE

    def play(self, move: Move) -> str:
        denizen = self.own_sheet(move)
        if denizen.status is Status.DRAFT:
            raise Stale(f"{denizen.name} is already a draft.")
        move.save(replace(denizen, status=Status.DRAFT))
        return f"{move.actor.name} reopened {denizen.name} as a draft."

"""Looking after any page: its name, its words, its picture, its duplicates and the GM's rulings on it."""

from dataclasses import replace
from typing import Annotated

from app.rules.common import merging
from app.rules.inputs import Carried, Name, OptionalLine, OptionalText, PageId, Picture, Prose, Required, Text
from app.rules.move import Action, Move
from app.rules.names import same
from app.rules.record import START, Note, Page, Ruling, Start
from app.rules.refusal import Refusal
from app.rules.seat import Right


def called(page: Page, title: str) -> Page:
    """The page under a new name. It keeps the old one among its former names."""
    former = tuple(name for name in (*page.old_names, page.title) if name and not same(name, title))
    return replace(page, title=title, old_names=former)


class WriteNote(Action):
    """Add a map, a calendar or a handout. It is linked and searched, and no rule reads it."""

    action = "write-note"
    label = "Write a note"
    draftable = True
    right = Right.TAKE_PART

    title: Name
    picture: Picture = ""
    text: Prose = ""

    def play(self, move: Move) -> str:
        page_id = move.new_id("note", self.title)
        move.save(Note(id=page_id, title=self.title, picture=self.picture, description=self.text))
        return f"{move.actor.name} wrote the note {self.title}."


class Rename(Action):
    """Give a page a new name. Links keep working, and search still finds the old name."""

    action = "rename"
    label = "Rename"

    page: PageId
    title: Name
    was: Annotated[str | None, Carried] = None

    def play(self, move: Move) -> str:
        page = move.world.need(self.page, Page, "page")
        move.expect("Its name", self.was, page.title)
        move.save(called(page, self.title))
        return f"{move.actor.name} renamed {page.name} to {self.title}."


class SetPicture(Action):
    """Give a page its picture, or another one."""

    action = "set-picture"
    label = "Change the picture"

    page: PageId
    picture: Annotated[Picture, Required]
    credit: OptionalLine = ""
    """The artist, and where it came from."""

    def play(self, move: Move) -> str:
        page = move.world.need(self.page, Page, "page")
        move.save(replace(page, picture=self.picture, picture_credit=self.credit))
        return f"{move.actor.name} gave {page.name} a new picture."


class MergePages(Action):
    """Make one page of two that are the same thing. The duplicate stays, and points to the other."""

    action = "merge-pages"
    label = "Merge a duplicate"
    right = Right.KEEP

    duplicate: PageId
    into: PageId
    """The page to keep. The higher of two ratings counts, and elsewhere this page's word."""

    def play(self, move: Move) -> str:
        duplicate = move.world.need(self.duplicate, Page, "duplicate")
        kept = move.world.need(self.into, Page, "into")
        if duplicate.id == kept.id or duplicate.kind != kept.kind or isinstance(kept, Start):
            raise Refusal(
                "merge", f"Choose another {duplicate.kind} to merge {duplicate.name} into.", field="into"
            )
        for problem in (each for each in duplicate.problems if each.severity == "error"):
            message = f"Line {problem.line} of {duplicate.name} cannot be read, and would be left behind."
            raise Refusal("merge", f"{message} Correct it first.", field="duplicate")
        move.save(merging.joined(move.world, kept, duplicate))
        move.save(replace(duplicate, merged_into=kept.ref))
        move.absorbed[kept.id] = duplicate.id
        move.watched += [START, *move.world.linking_to(duplicate.id), *move.world.linking_to(kept.id)]
        told = [f"{duplicate.name} was merged into {kept.name}."]
        for lower, higher in merging.rivals(kept, duplicate):
            told.append(f"Both had {higher.name}: {higher.rating} counts, and {lower.rating} is dropped.")
        for link in merging.links_between(move.world, kept, duplicate):
            move.save(replace(link, withdrawn=True))
            told.append(f"The link between them, {link.name}, is withdrawn.")
        for record in move.vault.about(duplicate.id):
            if not move.vault.get(type(record), kept.id, record.key):
                move.discard(record)
                move.hide(replace(record, page=kept.id))
        return " ".join(told)


class RuleOnFinding(Action):
    """Let something stand although it breaks a rule. Your reason goes on the page, and settles it."""

    action = "rule-on-finding"
    label = "Let it stand"
    right = Right.RULE

    page: PageId
    rule: Annotated[Name, Carried]
    subject: Annotated[OptionalText, Carried] = ""
    reason: Text

    def play(self, move: Move) -> str:
        page = move.world.need(self.page, Page, "page")
        if any(problem.rule == self.rule for problem in page.problems):
            raise Refusal(
                "unreadable", "A ruling cannot settle a line that cannot be read. Correct the line."
            )
        ruling = Ruling(rule=self.rule, subject=self.subject, by=move.actor.name, reason=self.reason)
        move.save(replace(page, rulings=(*page.rulings, ruling)))
        return f"{move.actor.name} made a ruling on {page.name}: {self.reason}"

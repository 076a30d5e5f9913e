"""The write-up: an evening's notes, their names and what else changed, published as one change."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from pydantic import Field

from app.campaign.actions.parsing import parse
from app.campaign.actions.text_action import LiveMove
from app.campaign.publishing import recap, story
from app.campaign.publishing.publishing_page import Publishing
from app.campaign.publishing.recap_changes import note_apart
from app.campaign.storage.history import WRITE_UP
from app.campaign.writing_up import evening, naming, pasted
from app.campaign.writing_up.changes import Change, Effect, Steps, pages_named
from app.campaign.writing_up.drafts import Drafts
from app.campaign.writing_up.evening import Evening
from app.campaign.writing_up.naming import MOST_NEW, PLAIN, Name
from app.campaign.writing_up.new_names import Sort
from app.campaign.writing_up.notes import Key, Notes, key_of
from app.rules.game import Prompt
from app.rules.inputs import Carried, OptionalName, OptionalText, PageId, Person, Prose, control
from app.rules.moves.characters import CreateCharacter
from app.rules.moves.elements import IntroduceElement
from app.rules.names import same
from app.rules.record import Page, Session
from app.rules.referee import supposing
from app.rules.refusal import Refusal
from app.rules.sessions import timeline
from app.rules.world import World
from wiki_sync.markup import escape_markdown

_MOST_CHANGES = 100
_MOST_CHOICES = 2 * MOST_NEW


@dataclass
class Plan:
    """All that a write-up would do, and all that stands in its way."""

    evening: Evening
    session: Session
    """With its new title and date."""
    story: str = ""
    names: list[Name] = field(default_factory=list)
    links: list[Page] = field(default_factory=list)
    """The known pages whose names were found in the notes."""
    named: list[Page] = field(default_factory=list)
    """Those, and the players' characters: what a change is most likely about."""
    effects: list[Effect] = field(default_factory=list)
    """One for each change."""
    told: recap.Recap = field(default_factory=lambda: recap.Recap({}, []))
    to_enter: list[Prompt] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)


def _clashes(world: World, plan: Plan, notes: str) -> Iterator[Refusal]:
    """A heading of the published recap would replace its list, and a title that is taken makes a twin."""
    if not plan.session.in_play and (heading := story.recap_heading_in(notes)):
        message = f"“{heading}” is a heading of the recap, under your story. Give yours other words."
        yield Refusal("heading", message, field="notes")
    title, others = plan.session.title, (each for each in timeline(world) if each.id != plan.session.id)
    if title != plan.evening.session.title and any(same(each.title, title) for each in others):
        message = f"Another session is called “{title}”. Correct that one, or give this another title."
        yield Refusal("title", message, field="title")


class WriteUp(Publishing):
    """Publish a session from notes. Known names become links, and each `[[New name]]` becomes a page."""

    action = WRITE_UP
    label = "Write up a session"

    notes: Prose = ""
    """The evening in your own words."""
    date: Annotated[OptionalName, control("date")] = ""
    """The day on which it was played."""
    names: Annotated[
        dict[OptionalText, PageId], Field(default_factory=dict, max_length=_MOST_CHOICES), Carried
    ]
    """What names in the notes are: `character`, `place`, `faction`, `thing`, `plain` or a known page."""
    made_by: Annotated[
        dict[OptionalText, Person], Field(default_factory=dict, max_length=_MOST_CHOICES), Carried
    ]
    """Who brought each new name, if not the GM."""
    unlinked: Annotated[list[PageId], Field(default_factory=list, max_length=3_000), Carried]
    """The known pages whose names are to stay plain words."""
    changes: Annotated[list[Change], Field(default_factory=list, max_length=_MOST_CHANGES), Carried]
    """The moves that were made on paper, in their order."""
    with_play: Annotated[bool | None, Carried] = None
    """Whether the play in the app since the last publishing was that evening's. By default the date tells."""
    was_notes: Annotated[Prose | None, Carried] = None

    def run(self, move: LiveMove) -> str:
        plan = self.plan(move)
        for refusal in plan.refusals:
            raise refusal
        if not (move.world.page(plan.session.id) or plan.story or plan.told.eventful):
            raise Refusal("empty", "Write something of the evening first.", field="notes")
        self.publish(move, plan.session, plan.told, plan.story, whole=self.was_notes is not None)
        typed = self.model_dump(mode="json", by_alias=True, exclude_unset=True)
        move.afterwards.append(partial(Drafts(move.record.database, move.typist).published, typed))
        if plan.evening.apart:
            move.afterwards.append(partial(note_apart, move.record))
        verb = "published" if plan.session.in_play else "corrected"
        return f"{move.who} {verb} {plan.session.name}."

    def plan(self, move: LiveMove) -> Plan:
        """It saves the pages of its names and changes on the move, and writes no text."""
        record, world = move.record, move.record.world
        notes, heading, dated = pasted.read(self.notes, self.title, published=bool(self.session))
        date = evening.read_date(self.date or dated)
        found = evening.which(record, self.session, date, self.title or heading, self.with_play, move.today)
        title = heading or self.titled(found.session)
        plan = Plan(found, replace(found.session, title=title, date=date or found.session.date))
        plan.refusals += _clashes(world, plan, notes)
        in_play = {each.id: replace(each, in_play=False) for each in filter(None, [world.session])}
        with ExitStack() as so_far:
            steps = Steps(move, so_far)
            # What the steps make is marked with this session, even if another is in play.
            with_it_in_play = in_play | {plan.session.id: replace(plan.session, in_play=True)}
            so_far.enter_context(supposing(world, with_it_in_play))
            meanings = self._tell(move, steps, plan, notes)
            self._change(move, steps, plan, meanings)
            plan.told = recap.draft(record, found.session, steps.earlier, apart=found.apart)
            plan.to_enter = recap.still_to_enter(record, plan.told)
        return plan

    def _tell(self, move: LiveMove, steps: Steps, plan: Plan, typed: str) -> dict[Key, str]:
        """Make the new pages and link the story. Returns the page that each unknown name now means."""
        record, world, session_id = move.record, move.record.world, plan.session.id
        told = story.story_of(record.codec, session_id, record.store.text(session_id))
        notes = Notes(self._story(plan, typed, told))
        needed = [value for each in self.changes for _, value in pages_named(move.actions, each)]
        plan.names = naming.names_in(world, notes, self.names, needed)
        plan.refusals += filter(None, (each.question for each in plan.names))
        meanings: dict[Key, str] = {}
        made: dict[str, Name] = {}
        for name in (each for each in plan.names if each.means not in ("", PLAIN)):
            try:
                page_id = self._make(move, steps, name) if name.is_new else name.means
            except Refusal as refusal:
                refusal.field = f"names.{name.name}"
                plan.refusals.append(refusal)
                continue
            meanings |= dict.fromkeys(name.forms, page_id)
            made |= {page_id: name} if name.is_new else {}
        for page_id, name in made.items():
            sentence = Notes(escape_markdown(name.sentence))
            description = naming.linked(world, sentence, meanings, {page_id, *self.unlinked})[0]
            steps.keep({page_id: replace(move.pages[page_id], description=description)})
        # What was published stays as it is, but for the names that get their pages only now.
        kept = set(told.splitlines()) if not made else ()
        plan.story, found = naming.linked(world, notes, meanings, self.unlinked, kept)
        plan.links = [world.need(each, Page) for each in found if each not in made]
        cast = (each.plays for each in world.start.participants)
        bracketed = (naming.page_called(world, each.name) for each in notes.bracketed)
        likely = (
            *plan.links,
            *bracketed,
            *(world.find(each, Page) for each in (*sorted(notes.linked), *cast)),
        )
        plan.named = list({each.id: each for each in likely if each and each.id not in made}.values())
        return meanings

    def _story(self, plan: Plan, typed: str, told: str) -> str:
        if "notes" not in self.model_fields_set:
            return told
        if self.was_notes is None or not told:
            return typed if self.session else "\n\n".join(filter(None, [told, typed]))
        try:
            return story.merged(self.was_notes, typed, told)
        except Refusal as refusal:
            refusal.field = "notes"
            plan.refusals.append(refusal)
            return typed

    def _make(self, move: LiveMove, steps: Steps, name: Name) -> str:
        """By the shared move, since what a game asks beyond a name can be entered later."""
        # A keeper's plea is tried with the GM as its typist, and the keeper is told how that went.
        seen = move.record.backstage.world_for(move.typist if move.actor.gm else move.actor)
        if (prepared := seen.find(name.name, Page)) and seen.withheld(prepared.id):
            raise Refusal(
                "draft", f"Only you see {prepared.name}. Reveal that first, or give it no page here."
            )
        if name.means == Sort.CHARACTER:
            action: CreateCharacter | IntroduceElement = parse(CreateCharacter, {"name": name.name})
        else:
            action = parse(IntroduceElement, {"name": name.name, "kind": name.means.capitalize()})
        return steps.play(action, steps.seat(self.made_by.get(name.name, "")))[1][0].id

    def _change(self, move: LiveMove, steps: Steps, plan: Plan, meanings: Mapping[Key, str]) -> None:
        def page_id(name: str) -> str:
            page = naming.page_called(move.record.world, name)
            return meanings.get(key_of(name)) or (page.id if page else name)

        for number, change in enumerate(self.changes):
            plan.effects.append(effect := steps.change(change, page_id))
            if refusal := effect.refusal:
                refusal.field = f"changes.{number}.{refusal.field}".rstrip(".")
                plan.refusals.append(refusal)

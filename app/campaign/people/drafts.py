"""The GM's moves on pages that only the GM sees. No rule applies to a draft until it is revealed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from app.campaign.actions.envelope import Envelope
from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.actions.undo import Undo
from app.campaign.people.backstage import in_todays_markup
from app.campaign.record import Update
from app.pages.typed_prose import write_typed
from app.rules import referee
from app.rules.game import Game
from app.rules.inputs import Carried, OptionalName, PageId
from app.rules.maps import HidePin, PinPage
from app.rules.move import Action, Move
from app.rules.moves.scenes import OpenScene
from app.rules.names import listed
from app.rules.prepared import Preparable, Prepared, prepare
from app.rules.record import Page
from app.rules.refusal import NotFound, Refusal, Stale
from app.rules.seat import Right
from app.rules.withheld import Draft
from app.rules.world import World
from wiki_sync.merge import Conflict

_WAIVED = "A draft"


def as_meant(action: Action, envelope: Envelope) -> tuple[Action, Envelope]:
    """A pin is no page, and has its own way of being hidden."""
    if envelope.hidden and isinstance(action, OpenScene) and action.ending:
        raise Refusal("draft", "A draft ends no scene yet. Leave the ending empty.", field="ending")
    if envelope.hidden and isinstance(action, PinPage):
        return HidePin(**action.model_dump(exclude_unset=True)), envelope.model_copy(update={"hidden": False})
    return action, envelope


def decide(game: Game, action: Action, move: LiveMove, *, hidden: bool) -> str:
    if hidden and isinstance(action, Preparable):
        move.private = True
        return prepare(action, move)
    if hidden:
        return _prepare(action, move)
    if not move.record.backstage.ids() or isinstance(action, _OnADraft):
        return referee.decide(game, action, move)
    named = [] if isinstance(action, TextAction) else list(_withheld_in(move.world, action.model_dump()))
    summary = _unruled(action, move) if named else referee.decide(game, action, move)
    closed = filter(move.record.backstage.is_closed, move.texts)
    subject = move.world.find(given := getattr(action, "page", ""), Page)
    withheld = [*filter(move.world.withheld, [*move.pages, subject.id if subject else given]), *closed]
    if not (named or withheld):
        if not isinstance(action, Undo):  # It only puts back what the table has seen.
            _refuse_new_links(move)
        return summary
    if any(not move.world.withheld(page_id) for page_id in move.pages):
        raise _would_show(move.world, [*named, *withheld])
    move.private = True
    for page in list(move.pages.values()):
        if draft := move.record.backstage.draft(page.id):
            move.hide(replace(draft, text=_take_text(move, page), dialect=move.record.markup.dialect))
    return summary


def _written(move: LiveMove) -> dict[str, str]:
    """The texts that a move will store."""
    codec, text_of = move.record.codec, move.record.backstage.text
    texts = {page_id: text for page_id, text in move.texts.items() if text}
    for page in move.pages.values():
        now = text_of(page.id) if move.world.page(page.id) else None
        texts[page.id] = write_typed(codec, move.world, page, texts.get(page.id) or now)
    return texts


def _prepare(action: Action, move: LiveMove) -> str:
    """Only its own page is kept. Whatever else the move would do, it does when the draft is revealed."""
    if not isinstance(action, TextAction):
        _unruled(action, move)
    page = next(iter(move.pages.values()), None)
    if not page or move.world.page(page.id):
        raise Refusal("draft", "Only a move that makes one new page can be kept as a draft.", field="hidden")
    text, inputs = _take_text(move, page), action.model_dump_json(by_alias=True, exclude_unset=True)
    dialect = move.record.markup.dialect
    draft = Draft(
        page=page.id, text=text, first_text=text, dialect=dialect, action=action.action, inputs=inputs
    )
    move.pages, move.hidden, move.discarded, move.private = {}, [draft], [], True
    return f"{page.name} is kept as a draft."


def _unruled(action: Action, move: Move) -> str:
    move.override = _WAIVED
    return action.play(move)


def _take_text(move: LiveMove, page: Page) -> str:
    """Take a page out of those that go to the store."""
    text = _written(move)[page.id]
    del move.pages[page.id]
    move.texts.pop(page.id, None)
    return text


def _withheld_in(world: World, given: object) -> Iterator[str]:
    if isinstance(given, str) and world.withheld(given):
        yield given
    elif isinstance(given, dict | list | tuple):
        for each in given.values() if isinstance(given, dict) else given:
            yield from _withheld_in(world, each)


def _refuse_new_links(move: LiveMove) -> None:
    withheld = set(move.record.backstage.ids())
    for page_id, text in _written(move).items():
        known = was.links if (was := move.world.page(page_id)) else ()
        links = move.record.codec.read(page_id, text).links
        if shown := [each for each in links if each in withheld and each not in known]:
            raise _would_show(move.world, shown)


def _would_show(world: World, page_ids: list[str]) -> Refusal:
    names = listed(dict.fromkeys(page.name for page in map(world.page, page_ids) if page))
    advice = "Reveal that first, or keep this as a draft too."
    return Refusal("draft", f"Only you see {names}, and this would tell the table. {advice}")


class _OnADraft(TextAction):
    right = Right.RULE
    private = True

    page: PageId
    key: Annotated[OptionalName, Carried] = ""
    """Which of the moves that are prepared for that page, if there are several."""

    def prepared(self, move: LiveMove) -> Prepared | None:
        """The prepared move that is meant, unless it is the page itself."""
        page = move.world.need(self.page, Page, "page")
        if not self.key and move.world.withheld(page.id):
            return None
        meant = [each for each in move.vault.all(Prepared, page.id) if self.key in ("", each.key)]
        if len(meant) > 1:
            choices = "; ".join(f"{each.key} for “{each.words}”" for each in meant)
            raise NotFound(f"{page.name} has several drafts. Give the key of one: {choices}.", field="key")
        if self.key and not meant:
            raise Stale("That draft is gone: it was revealed or thrown away.")
        return next(iter(meant), None)

    def draft(self, move: LiveMove) -> tuple[Draft, Page]:
        page = move.world.need(self.page, Page, "page")
        if draft := move.record.backstage.draft(page.id):
            return draft, page
        if move.world.withheld(page.id):
            raise Refusal("draft", f"It is the wiki that closes {page.name}. Change who may read it there.")
        raise Stale(f"{page.name} is not a draft: everybody sees it.")


class DropDraft(_OnADraft):
    """Throw a draft away, with your secrets about it."""

    action = "drop-draft"
    label = "Throw the draft away"

    def run(self, move: LiveMove) -> str:
        if prepared := self.prepared(move):
            move.discard(prepared)
            return f"Thrown away: {prepared.words}"
        draft, page = self.draft(move)
        move.discarded += move.vault.about(draft.page)
        return f"The draft of {page.name} is thrown away."


class RevealDraft(_OnADraft):
    """Show a draft to everyone. The rules apply now, and the wiki's history keeps it for good."""

    action = "reveal-draft"
    label = "Reveal to everyone"
    undoable = False
    eventful = True

    def run(self, move: LiveMove) -> str:
        if prepared := self.prepared(move):
            move.private, move.undoable = False, True
            move.discard(prepared)
            action = move.actions[prepared.action].model_validate_json(prepared.inputs)
            return decide(move.record.game, action, move, hidden=False)
        draft, page = self.draft(move)
        record, backstage = move.record, move.record.backstage
        text = backstage.text(draft.page) or ""
        first = in_todays_markup(record, draft.page, draft.first_text, draft.dialect)
        move.world, move.private = record.world, False
        move.reserved = lambda page_id: page_id != draft.page and backstage.has(page_id)
        page_id = draft.page
        if made := _replayed(move, draft, page, record.codec.read(draft.page, first)):
            page_id = made.id
            with suppress(Conflict):  # The GM's later words count for more than the replay's.
                replayed = write_typed(record.codec, move.world, made, None)
                text = record.codec.merge(page_id, first, text, replayed)
        revealed = replace(record.codec.read(page_id, text), old_names=())
        move.texts[page_id] = text
        move.save(revealed)
        move.discard(draft)
        if page_id != draft.page:
            following = backstage.renumbered(Update({}, move.hidden, move.discarded), draft.page, page_id)
            move.hidden, move.discarded = list(following.hidden), list(following.discarded)
        return f"{move.actor.name} revealed {revealed.name}."


def _replayed(move: LiveMove, draft: Draft, page: Page, first: Page) -> Page | None:
    """Play the move that made the draft, in earnest, and return its page."""
    if draft.action not in move.actions:
        return None
    # A name that the GM thought better of must not live on in the page's address.
    given = {
        k: page.title if first.title and v == first.title else v for k, v in json.loads(draft.inputs).items()
    }
    action = move.actions[draft.action].model_validate(given)
    edited = replace(page, title=first.title, old_names=(), description=first.description) != first
    # What was changed since may be just what the rules would refuse. The audit judges the page as it is now.
    trial = Move(move.world, move.vault, move.actor, move.typist, _WAIVED if edited else move.override)
    trial.reserved = move.reserved
    try:
        action.play(trial)
    except NotFound:
        backstage = move.record.backstage
        if waiting := [each for each in page.links if each in backstage.ids() and each != page.id]:
            names = listed(backstage.world.need(each, Page).name for each in waiting)
            raise Refusal(
                "draft", f"{page.name} needs {names}, which only you see. Reveal that first."
            ) from None
        if not edited:
            raise
        return None
    move.pages, move.hidden, move.discarded = trial.pages, trial.hidden, trial.discarded
    move.rulings, move.watched = [] if edited else trial.rulings, trial.watched
    return next(iter(trial.pages.values()), None)

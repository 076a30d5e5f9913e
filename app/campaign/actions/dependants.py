"""What depends on a change. No action has a rule of its own here.

The later history is walked with the change left out. A later one depends on it if

- played again, it would be refused or the table would be told something else; or
- it brought about a *trouble* that lasts to this day: it changed the same field, entry or paragraph, it
  links to a page that would be gone, or the audit would find a new error.

Whatever depends on a dependant is found in the same walk.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial

from app.campaign.actions.replaying import Replay
from app.campaign.actions.reverting import reverted, revisions_today
from app.campaign.record import Record
from app.campaign.storage.history import UNDO, WIKI_EDIT, Change
from app.rules.games import all_findings
from app.rules.move import Action
from app.rules.referee import supposing
from app.rules.refusal import Refusal
from app.rules.seat import Seat
from wiki_sync.merge import Conflict

REACH = 300
"""How many changes back a move can be undone. The walk holds the campaign's lock."""
Texts = dict[str, str | None]
Troubles = dict[tuple[str, ...], str]
"""Each in words, under what identifies it."""


@dataclass(frozen=True)
class Plan:
    dependants: list[Change]
    """Oldest first."""
    texts: Texts
    """The pages as they would be without the change and its dependants."""


def plan(record: Record, actions: Mapping[str, type[Action]], change: Change, seat: Seat) -> Plan:
    """Refuses if taking later changes along would not help."""
    later = record.history.after(change, REACH + 1)
    if len(later) > REACH and change.action != WIKI_EDIT:
        raise Refusal("undo", f"That is more than {REACH} changes ago. Make the opposite change instead.")
    # What happens on a page that the wiki closes has no bearing on the table's pages, and must not show.
    closed = record.backstage.is_closed
    later = (
        [each for each in later if closed(each.page) == closed(change.page)] if len(later) <= REACH else []
    )
    return _Walk(record, actions, seat, change, later).plan()


class _Walk:
    def __init__(
        self,
        record: Record,
        actions: Mapping[str, type[Action]],
        seat: Seat,
        change: Change,
        later: list[Change],
    ) -> None:
        self._record, self._world, self._history = record, record.world, record.history
        self._seat, self._first, self._later = seat, change, later
        self._replay = cache(partial(Replay.of, record.history, actions, seat=seat))
        self._read, self._reverted = cache(record.read), cache(partial(reverted, record.codec))
        self._revisions = {each.id: revisions_today(record, each) for each in (change, *later)}
        self._standing = {each.id: each for each in later if self._stands(each)}
        self._removed = {change.id: change}
        self._original: Texts = {}
        """Each page that has changed since, as it was before."""
        for revisions in self._revisions.values():
            for page_id, before, _ in revisions:
                self._original.setdefault(page_id, before)

    def _stands(self, change: Change) -> bool:
        """An undo and what it took back cancel out, if both came later."""
        if change.action == UNDO:
            return change.stands and any(
                each.id < self._first.id for each in self._history.taken_back(change)
            )
        return change.stands

    def plan(self) -> Plan:
        today = {page_id: self._record.store.text(page_id) for page_id in self._original}
        while True:
            self._remove_what_would_differ()
            texts, troubles = self._troubles(today)
            if troubles:  # An error that the change itself had put right comes back with it.
                with self._at(self._original):
                    troubles = _less(troubles, self._errors())
            if not troubles:
                return Plan([self._removed[number] for number in sorted(self._removed)[1:]], texts)
            self._removed |= {each.id: each for each in self._causes(troubles)}

    def _remove_what_would_differ(self) -> None:
        for change, before, _ in self._steps():
            texts, clashes = self._without(before, change.id)
            if self._shares_hidden(change) or (not clashes and self._differs(change, texts)):
                self._removed[change.id] = change

    def _steps(self) -> Iterator[tuple[Change, Texts, Texts]]:
        """Each later change that is to stay, with the texts around it, and the world as it found it."""
        if not self._standing.keys() - self._removed.keys():
            return
        texts = self._original
        with self._at(texts):
            for number, revisions in self._revisions.items():
                after = texts | {each.page: each.after for each in revisions}
                if number in self._standing and number not in self._removed:
                    yield self._standing[number], texts, after
                for page_id, _, text in revisions:
                    self._world.put(page_id, self._read(page_id, text))
                texts = after

    def _differs(self, change: Change, texts: Texts) -> bool:
        if not (texts and (replay := self._replay(change))):
            return False
        names = self._names(texts)
        real = replay.on(self._world)
        with self._at(texts):
            return not real.refusal and not real.same_as(replay.on(self._world), names | self._names(texts))

    def _names(self, page_ids: Iterable[str]) -> set[str]:
        return {page.name for page in map(self._world.page, page_ids) if page}

    def _shares_hidden(self, change: Change) -> bool:
        keys = self._hidden_keys(change) if change.visible_to(self._seat) else None
        return bool(keys and any(keys & self._hidden_keys(each) for each in self._removed.values()))

    def _hidden_keys(self, change: Change) -> set[tuple[str, str, str]]:
        records = (each for sides in self._history.hidden_revisions(change) for each in sides if each)
        return {(each.kind, each.page, each.key) for each in records if self._seat.sees(each.owner)}

    def _without(self, real: Texts, until: float) -> tuple[Texts, Troubles]:
        """The pages that would differ without the changes removed so far, and those that cannot be told."""
        texts: Texts = {}
        clashes: Troubles = {}
        for number in sorted((each for each in self._removed if each < until), reverse=True):
            for revision in self._revisions[number]:
                page_id = revision.page
                touched = revision.before is None and (
                    not self._later or any(number < each.id < until for each in self._touching(page_id))
                )
                try:
                    now = texts.get(page_id, real[page_id])
                    texts[page_id] = self._reverted(revision, now, touched=touched)
                except Conflict:
                    page = self._read(page_id, revision.after or revision.before)
                    clashes[(page_id,)] = f"{page.name if page else page_id} has changed since."
        return texts, clashes

    def _touching(self, page_id: str) -> list[Change]:
        return [
            change
            for number, change in self._standing.items()
            if number not in self._removed and any(each.page == page_id for each in self._revisions[number])
        ]

    def _troubles(self, real: Texts, until: float = float("inf")) -> tuple[Texts, Troubles]:
        """The world must be as `real` says."""
        texts, troubles = self._without(real, until)
        if troubles:
            return texts, troubles
        known = self._errors()
        with self._at(texts):
            for gone in (page_id for page_id, text in texts.items() if text is None):
                for source in filter(None, map(self._world.page, self._world.linking_to(gone))):
                    # A link that was there before the page was is no worse off.
                    former = self._read(source.id, self._original[source.id]) if source.id in real else source
                    if not (self._later and former and gone in former.links):
                        troubles[(source.id, gone)] = f"it is linked from {source.name}."
            return texts, troubles | _less(self._errors(), known)

    def _errors(self) -> Troubles:
        errors = (each for each in all_findings(self._world) if each.severity == "error")
        return {
            (each.page, each.rule, each.subject): f"without it, this would follow. {each.message}"
            for each in errors
        }

    def _causes(self, troubles: Troubles) -> list[Change]:
        """For each trouble, the last change with which it appeared."""
        causes: dict[tuple[str, ...], Change] = {}
        clashing = any(len(key) == 1 for key in troubles)
        for change, before, after in self._steps():
            changed = {each.page: each.after for each in self._revisions[change.id]}
            if clashing:  # They hide all other troubles, and can be told without the audit.
                known, found = self._without(before, change.id)[1], self._without(after, change.id + 1)[1]
                causes |= dict.fromkeys(_less(found, known).keys() & troubles.keys(), change)
                continue
            if not changed:
                continue
            known = self._troubles(before, change.id)[1]
            with self._at(changed):
                found = _less(self._troubles(after, change.id + 1)[1], known)
            causes |= dict.fromkeys(found.keys() & troubles.keys(), change)
        # What was undone meanwhile can hide the moment, and then the page's last change is the nearest guess.
        found_causes = [*causes.values()] or [
            each for page_id, *_ in troubles for each in self._touching(page_id)[-1:]
        ]
        if not found_causes:
            raise Refusal("undo", f"That cannot be undone: {next(iter(troubles.values()))}")
        return found_causes

    @contextmanager
    def _at(self, texts: Texts) -> Iterator[None]:
        with supposing(self._world, {page_id: self._read(page_id, text) for page_id, text in texts.items()}):
            yield


def _less(troubles: Troubles, known: Troubles) -> Troubles:
    return {key: words for key, words in troubles.items() if key not in known}

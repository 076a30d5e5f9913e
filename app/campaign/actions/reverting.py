"""The opposite of one change, worked into a page or the vault as it has since become."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from app.campaign.actions.scene_log import but_for_events, without_events
from app.campaign.record import Record
from app.campaign.storage.history import Change, HiddenRevision, Revision, within_limit
from app.pages import Codec
from app.pages.kinds import kind_for
from app.rules.credits import renamed
from app.rules.record import START
from app.rules.refusal import Refusal
from app.rules.vault import Hidden, Vault
from wiki_sync.merge import Conflict


def revisions_today(record: Record, change: Change) -> list[Revision]:
    """With the names that the participants have now, so that a rename is in nobody's way."""
    revisions = record.history.revisions(change)
    for latest, names in record.history.renames_since(change.id - 1):
        named = partial(_renamed, record.codec, tuple(names.items()))
        earlier = change.id <= latest  # Or else it may be the rename itself, which began from the old roster.
        revisions = [
            Revision(
                page_id,
                named(page_id, before) if earlier or page_id == START else before,
                named(page_id, after) if earlier else after,
            )
            for page_id, before, after in revisions
        ]
    return revisions


@lru_cache(maxsize=256)
def _renamed(codec: Codec, names: tuple[tuple[str, str], ...], page_id: str, text: str | None) -> str | None:
    with suppress(Refusal):
        return text and codec.write(renamed(codec.read(page_id, text), dict(names)), text)
    return text


def reverted(codec: Codec, revision: Revision, now: str | None, *, touched: bool) -> str | None:
    """The text without this revision, or a `Conflict`. `touched` is whether anybody has edited it since."""
    page_id, before, after = revision
    if (within_limit(now) or "").strip() == (after or "").strip():  # A wiki trims what it saves.
        return before
    if before == after:
        return now

    def differ(one: str, other: str) -> bool:
        return but_for_events(codec.read(page_id, one)) != but_for_events(codec.read(page_id, other))

    if (
        before
        and after
        and codec.read(page_id, before) != codec.read(page_id, after)
        and not differ(before, after)
    ):
        # A line in a scene's log goes with its move if it can, and never keeps that from being undone.
        with suppress(Conflict):
            return now and codec.merge(page_id, after, before, now)
        return now and without_events(codec, revision, now)
    if now is None or after is None:
        raise Conflict([page_id])
    if before is None:
        if touched and differ(now, after):
            raise Conflict([page_id])
        return None
    try:
        return codec.merge(page_id, after, before, now)
    except Conflict:
        return _by_identity(codec, page_id, before, after, now)


def _by_identity(codec: Codec, page_id: str, before: str, after: str, now: str) -> str:
    """Lines that are neighbours can clash where the things that they stand for do not."""
    was, made, present = (codec.read(page_id, text) for text in (before, after, now))
    parts = kind_for(present).layout.parts
    values = {part.attribute: part.merge(part.get(made), part.get(was), part.get(present)) for part in parts}
    try:
        if codec.write(made, before).split() == after.split():  # The entity holds all that the change did.
            return codec.write(replace(present, **values), now)
    except Refusal:
        pass
    raise Conflict([page_id])


def revert_hidden(vault: Vault, revisions: Iterable[HiddenRevision]) -> None:
    """Put records back. One that was changed since is left as it is, for its owner alone may know of that."""
    revisions = list(revisions)
    taken = {(old.kind, old.key): old for old, new in revisions if old and not new}
    for old, new in revisions:
        if new is None:
            continue
        now, source = current(vault, new), None if old else taken.pop((new.kind, new.key), None)
        if now and (source or now == new):
            vault.remove(now)
            if back := replace(now, page=source.page) if source else old:
                vault.put(back)
    for record in taken.values():
        if not current(vault, record):
            vault.put(record)


def current(vault: Vault, record: Hidden) -> Hidden | None:
    return vault.get(type(record), record.page, record.key)

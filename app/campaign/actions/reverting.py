"""The opposite of one change, worked into a page or the vault as it has since become."""

from collections.abc import Iterable
from dataclasses import replace

from app.campaign.storage.history import HiddenRevision, Revision
from app.pages import Codec
from app.pages.kinds import kind_for
from app.rules.refusal import Refusal
from app.rules.vault import Hidden, Vault
from wiki_sync.merge import Conflict


def reverted(codec: Codec, revision: Revision, now: str | None, *, touched: bool) -> str | None:
    """The text without this revision, or a `Conflict`. `touched` is whether anybody has edited it since."""
    page_id, before, after = revision
    if (now or "").strip() == (after or "").strip():  # A wiki trims what it saves.
        return before
    if before == after:
        return now
    if now is None or after is None:
        raise Conflict([page_id])
    if before is None:
        if touched and codec.read(page_id, now) != codec.read(page_id, after):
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

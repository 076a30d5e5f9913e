"""Following the edits that the sync brought, and saying what each did to the game."""

from contextlib import ExitStack

from app.campaign.record import Record, Update
from app.campaign.storage.history import WIKI_EDIT, Revision
from app.campaign.wiki.moved_pages import moved_secrets, relinked_texts
from app.pages import Codec
from app.rules.games import game_of
from app.rules.names import counted
from app.rules.record import Page
from app.rules.referee import supposing
from app.rules.world import World
from wiki_sync.rows import Incoming

_MOST_TOLD = 6


def receive(record: Record, edits: list[Incoming], *, initial_import: bool) -> None:
    """The sync calls this inside its own transaction. An initial import has no edits to review."""
    pages: dict[str, Page | None] = {}
    with ExitStack() as so_far:
        for edit in edits:
            page = pages[edit.page_id] = record.read(edit.page_id, edit.after)
            if initial_import:
                continue
            if not (edit.tidied or edit.moved_to):  # A move is told once, where it arrives.
                record.history.record(
                    WIKI_EDIT,
                    tell_edit(record.world, edit, page),
                    [Revision(edit.page_id, edit.before, edit.after)],
                    actor=edit.author or "",
                    page=edit.page_id,
                    session=record.session_id,
                    undoable=not edit.moved_from,
                )
            so_far.enter_context(supposing(record.world, {edit.page_id: page}))
        for old_id, new_id in ((each.page_id, each.moved_to) for each in edits if each.moved_to):
            for source, text in relinked_texts(record, old_id, new_id).items():
                record.store.save(source, text, f"Follow the move of {old_id}")
                pages[source] = record.read(source, text)
            record.commit(moved_secrets(record.vault, old_id, new_id))
    record.commit(Update(pages, in_bulk=initial_import))


def tell_edit(world: World, edit: Incoming, page: Page | None) -> str:
    """`Mira Voss: Strong 30 → 45, 15 points from Ann.` The world is still as it was before the edit."""
    before = world.page(edit.page_id)
    name = next((each.name for each in (page, before) if each), edit.page_id)
    if edit.moved_from:
        return f"{name}: moved from {edit.moved_from} to {edit.page_id}."
    told = Codec.describe(before, page) or ["the wording or layout changed"]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [counted(len(told) - _MOST_TOLD + 1, "more change")]
    return f"{name}: {', '.join([*told, *_costs(world, edit.page_id, page)])}."


def _costs(world: World, page_id: str, page: Page | None) -> list[str]:
    balances = game_of(world).balances
    before = dict(balances(world))
    with supposing(world, {page_id: page}):
        after = dict(balances(world))
    gains = {
        name: now - was
        for name, now in after.items()
        if now is not None and (was := before.get(name)) is not None
    }
    return [
        f"{counted(abs(gain), 'point')} {'to' if gain > 0 else 'from'} {name}"
        for name, gain in gains.items()
        if gain
    ]

"""Following the edits that the sync brought, and saying what each did to the game."""

from contextlib import ExitStack, suppress
from dataclasses import replace

from app import games
from app.campaign.deriving.deriving import is_bare
from app.campaign.deriving.labels import differ_only_in_labels
from app.campaign.record import Record, Update
from app.campaign.storage.history import WIKI_EDIT, Revision
from app.campaign.wiki.moved_pages import linking_to, moved_secrets, relinked_texts
from app.pages import Codec
from app.rules.games import game_of
from app.rules.names import counted, listed
from app.rules.record import Page
from app.rules.referee import supposing
from app.rules.refusal import Refusal
from app.rules.world import World
from wiki_sync.rows import Incoming

RECOVERED = "recovered"
"""A move that was made after the backup from which the campaign was restored, found on the wiki."""
_MOST_TOLD = 6


def receive(record: Record, edits: list[Incoming], *, initial_import: bool) -> None:
    """The sync calls this inside its own transaction. An initial import has no edits to review."""
    pages: dict[str, Page | None] = {}
    moves = {each.page_id: each.moved_to for each in edits if each.moved_to}
    if moves:
        record.history.follow_moves(moves)
    with ExitStack() as so_far:
        for edit in edits:
            page = pages[edit.page_id] = record.read(edit.page_id, edit.after)
            if initial_import:
                continue
            if not (edit.tidied or edit.moved_to or _is_upkeep(record, edit)):  # A move is told on arrival.
                if page and not (edit.clash or edit.moved_from or edit.recovered):
                    edit = _completed(record, edit, page)
                    page = pages[edit.page_id] = record.read(edit.page_id, edit.after)
                _note(record, edit, page)
            so_far.enter_context(supposing(record.backstage.world, {edit.page_id: page}))
    if moves:
        sources = [moves.get(source, source) for source in linking_to(record, {*moves, *moves.values()})]
        for source, text in relinked_texts(record, moves, sources).items():
            record.store.save(source, text, f"Follow the move of {listed(list(moves))}")
            pages[source] = record.read(source, text)
        record.commit(moved_secrets(record.vault, moves))
        record.commit(Update(hidden=record.backstage.drafts_following(moves)))
    record.commit(Update(pages, in_bulk=initial_import))


def _completed(record: Record, edit: Incoming, page: Page) -> Incoming:
    """What the game adds becomes part of the edit, so that one undo takes back both."""
    complete = games.declared("editing", "completed").get(record.game.name)
    if complete and not page.problems and (whole := complete(record.world, page)) != page:
        with suppress(Refusal):
            text = record.codec.write(whole, edit.after)
            record.store.save(page.id, text, "Note what follows from the last edit")
            return replace(edit, after=text)
    return edit


def _is_upkeep(record: Record, edit: Incoming) -> bool:
    """Another install's. Anybody can copy a summary, so the edit itself must be harmless too."""
    if edit.clash or edit.moved_from:
        return False
    if edit.page_id.startswith("index/"):
        return edit.upkeep or all(
            is_bare(record.markup, edit.page_id, each) for each in (edit.before, edit.after)
        )
    return edit.upkeep and (
        edit.recovered is not None or differ_only_in_labels(edit.before or "", edit.after or "")
    )


def _note(record: Record, edit: Incoming, page: Page | None) -> None:
    """An edit that clashes has changed no page yet, and one of our own needs no review."""
    if edit.clash:
        before, after = (record.read(edit.page_id, text) for text in edit.clash)
        told = f"{_what_changed(edit.page_id, before, after)}. This clashes with a change made here."
    else:
        told = edit.recovered or tell_edit(record.backstage.world, edit, page)
    record.history.record(
        WIKI_EDIT if edit.clash or edit.recovered is None else RECOVERED,
        told,
        [] if edit.clash else [Revision(edit.page_id, edit.before, edit.after)],
        actor=edit.author or "",
        page=edit.page_id,
        session=record.session_id,
        undoable=not (edit.moved_from or edit.clash),
    )


def tell_edit(world: World, edit: Incoming, page: Page | None) -> str:
    """`Mira Voss: Strong 30 → 45, 15 points from Ann.` The world is still as it was before the edit."""
    before = world.page(edit.page_id)
    if edit.moved_from:
        return f"{page.name if page else edit.page_id}: moved from {edit.moved_from} to {edit.page_id}."
    return f"{', '.join([_what_changed(edit.page_id, before, page), *_costs(world, edit.page_id, page)])}."


def _what_changed(page_id: str, before: Page | None, after: Page | None) -> str:
    name = next((each.name for each in (after, before) if each), page_id)
    told = Codec.describe(before, after) or ["the wording or layout changed"]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [counted(len(told) - _MOST_TOLD + 1, "more change")]
    return f"{name}: {', '.join(told)}"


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

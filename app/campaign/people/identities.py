"""A participant is not their name. However the roster was changed, what is theirs follows them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from secrets import token_hex

from app.campaign.people import start_page
from app.campaign.people.roster_edits import RosterEdit
from app.campaign.people.seats import Seats
from app.campaign.record import Record, Update
from app.campaign.storage.hidden import kinds
from app.campaign.storage.history import Change
from app.rules.common.roster import (
    AddParticipant,
    ChangeRole,
    RemoveParticipant,
    SetRecordKeeper,
    after_leaving,
)
from app.rules.credits import handed_over, renamed
from app.rules.move import Action
from app.rules.names import fold, same
from app.rules.record import START, Page, Role, Start
from app.rules.refusal import Refusal


def follow(record: Record, update: Update) -> Update:
    """Every update passes here, inside its transaction."""
    update = start_page.holding(record, update)
    after = update.pages.get(START)
    if not isinstance(after, Start) or start_page.is_held(after):
        return update
    edit, seats = RosterEdit.between(record.world.start, after), Seats(record.database)
    for name in edit.left:
        seats.revoke(name)
    if edit.renamed:
        seats.rename(edit.renamed)
        update = _put_away(record, update, edit.renamed.values())
        record.history.note_renames(edit.renamed)
        update = hand_over(record, update, edit.renamed)
    if not (edit.renamed or edit.left or any(map(after.participant, after.former))):
        return update
    now = {page.id: page for page in record.backstage.world if not record.backstage.draft(page.id)}
    pages = {page_id: page for page_id, page in (now | dict(update.pages)).items() if page}
    wanted: dict[str, Page] = {page.id: renamed(page, edit.renamed) for page in pages.values()}
    wanted[START] = after_leaving(renamed(after, edit.renamed), edit.left, wanted.values())
    rewritten = {}
    for page in (each for each in wanted.values() if each != pages[each.id]):
        with suppress(Refusal):  # The audit points at a name that could not be changed.
            text = record.codec.write(page, record.store.text(page.id))
            record.store.save(page.id, text, "Follow the list of participants")
            rewritten[page.id] = record.read(page.id, text)
    return replace(update, pages={**update.pages, **rewritten})


def follow_move(record: Record, action: Action, before: Start, after: Start, change: Change) -> None:
    """Rights go to a link only when somebody who may give them says so, never because a row does."""
    seats, edited = Seats(record.database), change.action == "edit-source"
    if isinstance(action, ChangeRole) or edited:
        if isinstance(action, ChangeRole) and action.role is Role.GM:
            seats.grant("gm", action.name)
        elif not same(before.gm, after.gm):
            on_the_wiki = any(same(after.gm, each) for each in before.named(Role.GM))
            seats.grant("gm", after.gm if edited and not on_the_wiki else "")
    if isinstance(action, SetRecordKeeper) or (edited and before.record_keeper != after.record_keeper):
        seats.grant("keeper", after.record_keeper)
    if isinstance(action, AddParticipant | RemoveParticipant):
        # Whoever has this name next is somebody else.
        seats.revoke(action.name)
        record.commit(_put_away(record, Update(), [action.name]))


def identity(record: Record, name: str) -> str:
    """What stays the same when they are renamed: their first name, and how many gave that name up before."""
    first, earlier = fold(name), 0
    for _, names in reversed(record.history.renames_since(0)):
        if not earlier and (was := [old for old, new in names.items() if fold(new) == first]):
            first = was[0]
        else:
            earlier += first in names
    return f"{first} {earlier}"


def _put_away(record: Record, update: Update, names: Iterable[str]) -> Update:
    """Make what was private to these names nobody's. No name can be typed with a NUL in it."""
    return hand_over(record, update, {fold(name): f"{name}\0{token_hex(4)}" for name in names}, credit=False)


def hand_over(record: Record, update: Update, names: Mapping[str, str], *, credit: bool = True) -> Update:
    """Give people's moves, write-ups, trays and sealed bids to their new names."""
    for column in ("actor", "typist", "private_to") if credit else ("private_to",):
        for (name,) in record.database.run(f"SELECT DISTINCT {column} FROM changes"):
            if new := names.get(fold(name)):
                value = fold(new) if column == "private_to" else new
                record.database.run(f"UPDATE changes SET {column} = ? WHERE {column} = ?", value, name)
    for (owner,) in record.database.run("SELECT DISTINCT owner FROM write_ups"):
        if new := names.get(owner):
            record.database.run("UPDATE write_ups SET owner = ? WHERE owner = ?", fold(new), owner)
    kept = (each for kind in kinds().values() for each in record.vault.all(kind) if credit or each.owner)
    pairs = [(each, handed_over(each, names)) for each in kept]
    moving = [(old, new) for old, new in pairs if old != new]
    return replace(
        update,
        discarded=[*update.discarded, *(old for old, _ in moving)],
        hidden=[*update.hidden, *(new for _, new in moving)],
    )

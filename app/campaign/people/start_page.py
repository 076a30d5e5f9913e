"""The start page holds the roster, so an edit that would lock the table out is held for review."""

from dataclasses import replace
from typing import TYPE_CHECKING

from app.campaign.people.backstage import in_todays_markup
from app.campaign.people.roster_edits import RosterEdit
from app.rules.record import START, Finding, Page, Start
from app.rules.withheld import LastGoodStart

if TYPE_CHECKING:
    from app.campaign.record import Record, Update

HELD = Finding(
    "error",
    "roster-held",
    START,
    1,
    "The start page is gone, or its list of participants cannot be read, so the last good one still counts. "
    "Correct it on the wiki, or put the roster back under Seats.",
)


def is_held(start: Start) -> bool:
    return HELD in start.problems


def kept_text(record: "Record") -> str | None:
    kept = record.vault.get(LastGoodStart, "", "")
    return in_todays_markup(record, START, kept.text, kept.dialect) if kept else None


def last_good(record: "Record") -> Start | None:
    page = record.read(START, kept_text(record))
    return _held(page) if isinstance(page, Start) else None


def holding(record: "Record", update: "Update") -> "Update":
    """The update, with the last good start page in place of one that would lock people out."""
    if START not in update.pages:
        return update
    before, after, kept = record.world.start, update.pages[START], record.vault.get(LastGoodStart, "", "")
    if not locks_out(before, after):
        return replace(update, discarded=[*update.discarded, kept]) if kept else update
    if not kept:
        texts = (text for text in record.history.recent_texts(START) if record.read(START, text) == before)
        text = next(texts, None) or record.codec.write(before)
        kept = LastGoodStart(text=text, dialect=record.markup.dialect)
    return replace(update, pages={**update.pages, START: _held(before)}, hidden=[*update.hidden, kept])


def locks_out(before: Start, after: Page | None) -> bool:
    """People leave one or two at a time. A whole table goes when a heading or a bar is mistyped."""
    if not before.participants:
        return False
    if not isinstance(after, Start) or not after.participants:
        return True
    gone = RosterEdit.between(before, after).left
    unreadable = len(after.problems) > len([each for each in before.problems if each != HELD])
    return bool(gone) and (unreadable or len(gone) > max(1, len(before.participants) // 2))


def _held(start: Start) -> Start:
    return replace(start, problems=(HELD,))

"""Whether the wiki gets derived text and natural titles. The wiki shows both, so all installs agree."""

from dataclasses import replace
from functools import partial

from app.campaign.actions.text_action import LiveMove, TextAction
from app.campaign.record import Record, Update
from app.campaign.storage import schema
from app.rules.move import Action, Move
from app.rules.record import START, Start
from app.rules.refusal import NotAllowed, Refusal
from app.rules.seat import Right
from wiki_sync.places.table import By

ON, OFF = "On", "Off"
NATURAL, FOLDERS = "natural", "folders"
_TITLES = "titles"


def is_on(start: Start) -> bool:
    return bool(start.game) and start.derived != OFF and not is_unasked(start)


def is_theirs(start: Start) -> bool:
    """Whether the campaign takes in pages that the group kept without Tablekeep."""
    return start.adopted is not None or any(row.by != By.PAGE for row in start.places)


def is_unasked(start: Start) -> bool:
    """Nobody has yet said whether those may be added to."""
    return is_theirs(start) and not start.derived


class SetDerivedSections(Action):
    """Give the wiki a front page, indexes and a list of each page's links, or take all that away."""

    action = "set-derived-sections"
    label = "Sections for the wiki's readers"
    right = Right.KEEP

    on: bool

    def play(self, move: Move) -> str:
        move.save(replace(move.world.start, derived=ON if self.on else OFF))
        return f"The wiki's pages {'get' if self.on else 'go without'} their derived sections."


def titles_chosen(record: Record) -> str:
    """It matters only until the start page has its title on a MediaWiki."""
    return schema.setting(record.database, _TITLES)


def choose_titles(record: Record, titles: str) -> None:
    schema.set_setting(record.database, _TITLES, titles)


class UseNaturalTitles(TextAction):
    """Move the pages on a MediaWiki to titles such as “Mira Voss”. The old titles become redirects."""

    action = "use-natural-titles"
    label = "Give the pages natural titles"
    right = Right.KEEP
    undoable = False

    def run(self, move: LiveMove) -> str:
        record = move.record
        if not move.typist.host:
            raise NotAllowed("Only the host may move the wiki's pages.")
        if record.markup.dialect != "mediawiki" or is_theirs(move.world.start):
            raise Refusal("titles", "This is for a campaign that Tablekeep itself put on a MediaWiki.")
        # The update makes the sync go through the pages again.
        again = Update({START: move.world.start})
        move.effects += [partial(choose_titles, record, NATURAL), partial(record.commit, again)]
        return "The wiki's pages are being moved to their names."

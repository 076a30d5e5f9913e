"""What Tablekeep would make of a surveyed record, the host's changes to that, and making it so."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from string import capwords
from typing import Annotated

from pydantic import Field

from app.campaign.adopting.discretion import indiscreet
from app.campaign.adopting.grouping import Rows, as_places, holders, propose, rest_of
from app.campaign.adopting.guessing import Group, name_of
from app.campaign.adopting.roster import guess_game, guess_roster
from app.campaign.adopting.sorts import Sort
from app.campaign.adopting.sources import Reading, Source
from app.campaign.campaign import Campaign
from app.campaign.people.founding import Founding, GameName
from app.campaign.search.searching import MODEL
from app.pages.kinds import kind_of
from app.rules.character import Character
from app.rules.games import known_games
from app.rules.inherited import has_owner, inheritance
from app.rules.inputs import Input, OptionalName, OptionalText
from app.rules.names import did_you_mean, fold, listed, same
from app.rules.record import Inheritance, Start
from app.rules.refusal import Refusal
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import By
from wiki_sync.replica import Progress

EXAMPLES = 3
UNNAMED_GM = "GM"
MOST_TRAITS_NOTED = 5_000
_MODEL_SECONDS = 10
"""How long a model that is still being fetched is waited for. The pages can be sorted without it."""
_ROW_SIZE = 4
"""A row's link is as long as this many traits."""


class Choices(Input):
    """Whatever is left out stays as it was proposed."""

    game: GameName | None = None
    gm: Annotated[OptionalName, Field(title="The GM")] = ""
    players: Annotated[OptionalText | None, Field(title="The players")] = None
    """With commas between them."""
    you: Annotated[OptionalName, Field(title="Your own name, as above")] = ""
    """You take that seat, and keep the record."""
    rows: dict[int, str] = Field(default_factory=dict)
    """The sort of each row, by its number."""
    pages: dict[str, str] = Field(default_factory=dict)
    """The sort of single pages, by their titles."""


@dataclass(frozen=True)
class Row:
    """A group of pages, as the host is shown it."""

    groups: Sequence[Group]
    sort: Sort
    titles: Sequence[str]

    @property
    def called(self) -> str:
        by, name = self.groups[0]
        if by is By.PAGE:
            return "Single pages"
        if by is By.PREFIX:
            return f"Under {name}" if name.endswith("/") else f"Titles starting with “{name}”"
        return (
            f"{'Type' if by is By.INFOBOX and name.islower() else by} {name}" if name else "Everything else"
        )


class Proposal:
    def __init__(self, title: str, source: Source, progress: Progress) -> None:
        progress("Sorting the pages", 0, 0)
        self.title, self._source, survey = title, source, source.survey
        MODEL.wait(_MODEL_SECONDS)
        table = propose(survey, MODEL)
        roster = guess_roster(source.reading(as_places(table)), survey.texts)
        held, played = _held(table, survey), (each.title for each in roster.played)
        hidden, closed = indiscreet(held, played, partial(source.closed, progress=progress))
        hidden -= {rest_of(survey)}
        self._table = {group: sort for group, sort in table.items() if group not in hidden}
        self.rows = _rows(self._table, _held(self._table, survey) if hidden else held)
        self.other_names = sum(bool(page.redirect) for page in survey.pages)
        self.game = guess_game(survey.texts.values())
        self.roster = replace(
            roster, played=tuple(each for each in roster.played if each.title not in closed)
        )
        self.problem = ""
        """Why it cannot be adopted as it is proposed."""
        try:
            source.check(as_places(self._table))
        except Refusal as refusal:
            self.problem = refusal.message

    def summary(self) -> dict[str, object]:
        groups = [
            {
                "row": number,
                "place": row.called,
                "sort": row.sort.key,
                "kind": row.sort.kind or None,
                "count": len(row.titles),
                "examples": row.titles[:EXAMPLES],
                "pages": row.titles,
            }
            for number, row in enumerate(self.rows)
        ]
        return {
            "game": self.game,
            "gm": self.roster.gm,
            "players": [{"name": name, "plays": self.plays(name)} for name in self.roster.players],
            "groups": groups,
            "problem": self.problem or None,
            "redirects": self.other_names,
        }

    def plays(self, player: str) -> str:
        return next((each.title for each in self.roster.played if same(each.player, player)), "")

    def check(self, choices: Choices) -> None:
        """Refuse at once what `adopt` would."""
        self._source.check(as_places(self._chosen(choices)))
        self._founded(choices)

    def discard(self) -> None:
        self._source.discard()

    def adopt(self, choices: Choices, progress: Progress) -> Campaign:
        places, start = as_places(self._chosen(choices)), self._founded(choices)
        start = self._inheriting(start, self._source.reading(places), progress)
        return self._source.take_up(places, start, progress)

    def _chosen(self, choices: Choices) -> dict[Group, Sort]:
        table, titles = dict(self._table), {title for row in self.rows for title in row.titles}
        for number, key in choices.rows.items():
            if not 0 <= number < len(self.rows):
                raise Refusal("input", f"There is no row {number}.", field="rows")
            table |= dict.fromkeys(self.rows[number].groups, _sort(key, "rows"))
        for title, key in choices.pages.items():
            if title not in titles:
                hint = did_you_mean(title, titles)
                raise Refusal("input", f"The survey found no page “{title}”.{hint}", field="pages")
            table[Group(By.PAGE, title)] = _sort(key, "pages")
        return table

    def _founded(self, choices: Choices) -> Start:
        gm = choices.gm or self.roster.gm or UNNAMED_GM
        guessed = ", ".join(name for name in self.roster.players if not same(name, gm))
        players = guessed if choices.players is None else choices.players
        game = choices.game or self.game
        start = Founding(title=self.title, game=game, gm=gm, players=players, you=choices.you).start_page()
        return replace(start, phase=known_games()[fold(game)].phase_in_play, adopted=datetime.date.today())

    def _inheriting(self, start: Start, reading: Reading, progress: Progress) -> Start:
        """With who plays whom, and a row for every character whose traits must cost nothing."""
        titles = [title for title, page_id in reading.ids.items() if kind_of(page_id).entity is Character]
        played = {each.title: start.participant(each.player) for each in self.roster.played}
        characters, rows, the_gms = {}, [], []
        for done, title in enumerate(sorted(titles)):
            progress("Reading the characters", done, len(titles))
            character, player = reading.page(title), played.get(title)
            assert isinstance(character, Character)
            characters[title] = character.ref
            if player or (character.traits and has_owner(character)):
                rows.append(inheritance(character, player.name if player else ""))
            elif character.traits:
                the_gms.append(inheritance(character))
        rows += _strongest(the_gms)
        participants = (
            each if each.name == start.gm else replace(each, plays=characters.get(self.plays(each.name)))
            for each in start.participants
        )
        return replace(start, participants=tuple(participants), inherited=tuple(rows))


def shown_name(title: str) -> str:
    """`saltmarch:npcs:old_harl` is `Old Harl`."""
    name = name_of(title).replace("_", " ")
    return capwords(name) if name.islower() else name


def _held(table: Rows, survey: Survey) -> dict[Group, list[str]]:
    held: defaultdict[Group, list[str]] = defaultdict(list)
    for page, group in holders(table, (page for page in survey.pages if not page.redirect)).items():
        held[group].append(page)
    return held


def _strongest(rows: Sequence[Inheritance]) -> list[Inheritance]:
    """As many as one page holds with ease. The GM pays for nothing, and only a high trait is questioned."""
    ranked = sorted(rows, key=lambda row: -max(each.rating for each in row.traits))
    sizes = accumulate(_ROW_SIZE + len(row.traits) for row in ranked)
    kept = {id(row) for row, size in zip(ranked, sizes, strict=True) if size <= MOST_TRAITS_NOTED}
    return [row for row in rows if id(row) in kept]


def _sort(key: str, field: str) -> Sort:
    if key.upper() not in Sort.__members__:
        raise Refusal(
            "input", f"“{key}” is no sort of page. Choose {listed((s.key for s in Sort), 'or')}.", field=field
        )
    return Sort[key.upper()]


def _rows(table: Mapping[Group, Sort], held: Mapping[Group, list[str]]) -> list[Row]:
    """By sort. The single pages of one sort are shown as one row, after the places that hold that sort."""
    rows = []
    for sort in Sort:
        groups = [group for group, each in table.items() if each is sort and held.get(group)]
        rows += [Row([group], sort, held[group]) for group in groups if group.by is not By.PAGE]
        if singles := [group for group in groups if group.by is By.PAGE]:
            rows.append(Row(singles, sort, [group.name for group in singles]))
    return rows

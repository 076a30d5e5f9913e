"""Guessing who is at the table, whom they play and what game it is, from what their pages say."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app import games
from app.campaign.adopting.clues import PLAYED_BY
from app.campaign.adopting.sources import Reading
from app.pages.kinds import kind_of
from app.pages.values import TEXT
from app.pages.wording import Wording, uncommented
from app.rules.character import Character
from app.rules.common.roster import MOST_PARTICIPANTS
from app.rules.inherited import PLAYER_LABEL, is_player_label
from app.rules.names import fold
from wiki_sync.markup import leaves, plain
from wiki_sync.markup.blocks import Block, Infobox, Inlines, Link, Table, Worded

_GM = (
    r"(?:GM|DM|MJ|SL|(?i:game ?master|dungeon ?master|referee|storyteller|spielleiter(?:in)?"
    r"|(?:meister(?:in)?|keeper|gardien(?:ne)?|narrador|director de juego)(?= ?:)))"
)
_WORD = r"[A-ZÀ-ÞĀ-ſА-Я][\w'-]{0,29}+"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD})?)"
_PAGE = r"⟦(?P<page>[^⟧]++)⟧"
_IS_GM = [
    re.compile(rf"\b{_GM}(?: is|'d by|ed by) {_NAME}"),
    re.compile(rf"\b{_GM}(?: ?:| -| =)? {_NAME}(?! [a-z])"),
    re.compile(rf"\b{_NAME}(?: \({_GM}\)|(?: is (?:the|our)|:| -) {_GM}\b| GMs\b| runs (?:it|the game)\b)"),
    re.compile(rf"\b(?:game|campaign)\b[^.]{{0,40}}?\brun by {_NAME}"),
]
_PLAYS = [
    re.compile(rf"\b(?P<name>{_WORD}),? (?:plays|is playing|spielt|joue|juega)(?: as)? {_PAGE}"),
    re.compile(rf"{_PAGE}[ ,(–—-]++played by {_NAME}"),
]
_PLAYED_BY = re.compile(rf"{PLAYED_BY.pattern}{_NAME}")
_WORTH_PARSING = re.compile(rf"play|spiel|jou[eé]|jueg|{PLAYER_LABEL.pattern}", re.I)
_NAMES_A_GM = re.compile(rf"\b{_GM}|run by|runs (?:it|the game)")
_NOBODY = re.compile(
    rf"(?i:{_GM}|npc|nsc|pnj|none|n/?a|nobody|no|tbd|unknown|"
    r"notes?|only|secrets?|screen|tips|tools|info|stuff|area|section|pages?|the|an?|i|we|\W*)( .*)?"
)
_GONE = re.compile(r"\b(?:retired|deceased|dead|former|inactive)\b", re.I)
_MOST_READ = 300
"""Pages parsed for each question. A table has few seats, and the shortest titles are the front pages."""


class Played(NamedTuple):
    player: str
    title: str
    """The character's, on the wiki."""


@dataclass(frozen=True)
class Roster:
    gm: str
    played: tuple[Played, ...]
    """Each player's present character comes before their earlier ones."""

    @property
    def players(self) -> list[str]:
        names: dict[str, str] = {}
        for each in self.played:
            names.setdefault(fold(each.player), each.player)
        return sorted(names.values(), key=fold)[: MOST_PARTICIPANTS - 1]


def guess_game(texts: Iterable[str]) -> str:
    """The game that they say they play. The last that we know has no rules, and suits any other."""
    names = "|".join(games.NAMES[:-1])
    nearby = r"(?i:game|campaign|rules|system|rpg|play\w*+|spiel\w*+|kampagne|runde)"
    said = re.compile(rf"\b({names})\W{{1,6}}{nearby}|\b{nearby}\W{{1,8}}(?:(?:of|is) )?\W{{0,4}}({names})\b")
    mentioning = (text for text in texts if any(name in text for name in games.NAMES[:-1]))
    counts = Counter(found[1] or found[2] for text in mentioning for found in said.finditer(text))
    return max(counts, key=counts.__getitem__, default=games.NAMES[-1])


def guess_roster(reading: Reading, texts: Mapping[str, str]) -> Roster:
    titles = sorted(reading.ids.keys() & texts.keys(), key=lambda title: (title.count(":"), len(title)))
    characters = {id_: title for title, id_ in reading.ids.items() if kind_of(id_).entity is Character}
    naming_gm = [title for title in titles if _NAMES_A_GM.search(texts[title])][:_MOST_READ]
    lines = (line for title in naming_gm for line in _lines(reading.blocks(title)))
    gms = Counter(found["name"] for line in lines for each in _IS_GM for found in each.finditer(line))
    gm = next((name for name, _ in gms.most_common() if _is_somebody(name)), "")

    players: dict[str, str] = {}
    telling = [title for title in titles if _WORTH_PARSING.search(texts[title])]
    own = [title for title in telling if reading.ids[title] in characters and _says_player(texts[title])]
    for title in dict.fromkeys([*own[:_MOST_READ], *telling[:_MOST_READ]]):
        page_id = reading.ids[title]
        for character, name in _played(reading.blocks(title), page_id if page_id in characters else ""):
            if character in characters and _is_somebody(name) and fold(name) != fold(gm):
                players.setdefault(characters[character], name)
    present_first = sorted(players, key=lambda title: bool(_GONE.search(f"{title} {texts.get(title, '')}")))
    return Roster(gm, tuple(Played(players[title], title) for title in present_first))


def _says_player(text: str) -> bool:
    return bool(re.search(rf"(?:{PLAYER_LABEL.pattern})[\s*']*[:=|^]", text, re.I) or PLAYED_BY.search(text))


def _is_somebody(name: str) -> bool:
    return len(name) <= 40 and "⟦" not in name and not _NOBODY.fullmatch(name)


def _played(blocks: list[Block], own_id: str) -> Iterator[tuple[str, str]]:
    """Characters by id, each with its player's name."""
    for label, value in _fields(blocks) if own_id else ():
        if is_player_label(label):
            name = re.split(r"[,(/]", TEXT.read(value))[0].strip()
            yield own_id, name[:1].upper() + name[1:]
    for line in _lines(blocks):
        yield from ((found["page"], found["name"]) for each in _PLAYS for found in each.finditer(line))
        if own_id and (found := _PLAYED_BY.search(line)) and "⟦" not in line[: found.start()]:
            yield own_id, found["name"]
    for table in (block for block in blocks if isinstance(block, Table) and block.rows):
        header, *rows = table.rows
        for at in (n for n, cell in enumerate(header.cells) if is_player_label(plain(cell.content))):
            for row in (row for row in rows if at < len(row.cells)):
                if found := re.search(_PAGE, " ".join(_flat(cell.content) for cell in row.cells)):
                    yield found["page"], TEXT.read(Wording(row.cells[at].content))


def _fields(blocks: list[Block]) -> Iterator[tuple[str, Wording]]:
    for block in blocks:
        if isinstance(block, Infobox):
            yield from ((each.name, Wording(each.content)) for each in block.parameters)
        elif isinstance(block, Table):
            pairs = (row.cells for row in block.rows if len(row.cells) == 2 and not row.cells[1].header)
            yield from ((plain(label.content).strip(" :"), Wording(value.content)) for label, value in pairs)
        elif isinstance(block, Worded):
            line = Wording(block.content)
            for found in re.finditer(r"(?:^|(?<=[\n|·]))([^:\n|·]{1,30}):([^\n|·]*)", line.shape):
                yield found[1].strip(), line.part(*found.span(2))


def _lines(blocks: list[Block]) -> Iterator[str]:
    yield from (_flat(block.content) for block in blocks if isinstance(block, Worded))
    yield from (f"{label}: {value.words}" for label, value in _fields(blocks))


def _flat(content: Inlines) -> str:
    nodes = leaves(uncommented(content))
    return " ".join("".join(f"⟦{n.page}⟧" if isinstance(n, Link) else plain([n]) for n in nodes).split())

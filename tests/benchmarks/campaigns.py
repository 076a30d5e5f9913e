"""Campaigns made from a seed, written as people write them and with no error in them.

    python -m tests.benchmarks.campaigns FOLDER PAGES [SHAPE] [SEED]

The words are those of a made-up language, with Zipf frequencies. So are the pages that links lead to, which
makes a few of them hubs. The text is put together here and not by the codec, which is being measured.
"""

import datetime
import random
import sys
from functools import cache
from itertools import accumulate
from pathlib import Path

from app.games.byzantine.rules.interview import DAY
from app.games.byzantine.rules.record import Stratum
from app.rules.names import slug
from tests.search_index.generated import zipf
from tests.support.tables import picture

PLAYERS, GM, AUDIENCE = ("Ann", "Bo", "Cy"), "Gita", "Dev"
PLAYING = (*PLAYERS, GM)
SEATS = (*PLAYING, AUDIENCE)
HUB_LINKS, LONG_PAGE_BYTES = 1_000, 200_000
_MOST_PICTURES = 120


def _sections(**sections):
    """Each takes its lines. An empty one is left out."""
    return [
        f"===== {name.replace('_', ' ')} =====\n\n" + "\n".join(lines)
        for name, lines in sections.items()
        if lines
    ]


def _table(heads, rows):
    return [f"^ {heads.replace(', ', ' ^ ')} ^", *(f"| {' | '.join(map(str, row))} |" for row in rows)]


class Campaign:
    """`texts` holds the pages in DokuWiki's markup, and `titles` their names, by id."""

    seed = 1
    shares: tuple[tuple[str, float], ...]
    """Each kind's part of the pages. Elements make up the rest."""

    def __init__(self, name, pages, seed=None):
        self.name, self.rng = name, random.Random(seed or self.seed)
        self.words = zipf(self.rng, max(pages * 3, 3_000), (1, 2, 2, 3))
        self.name_words = zipf(self.rng, max(pages // 2, 200), (1, 2, 2, 3))
        self.pictures = [f"picture-{n}.jpg" for n in range(min(pages // 4, _MOST_PICTURES))]
        self.titles, self.ids, self._weights = {"start": name.title()}, {}, {}
        counts = {kind: max(2, round(pages * share)) for kind, share in self.shares}
        for kind, count in (counts | {"element": pages - 1 - sum(counts.values())}).items():
            self.ids[kind] = [self._new_id(kind, number) for number in range(1, count + 1)]
            self._weights[kind] = list(accumulate(1 / (rank + 5) for rank in range(count)))
        self.texts = {
            page_id: self._page(page_id, getattr(self, kind)(page_id, number))
            for kind, ids in self.ids.items()
            for number, page_id in enumerate(ids, 1)
        }
        self.texts["start"] = self._page("start", self.start())

    def write(self, parent):
        """The folder, named after the campaign, that `tablekeep import` takes."""
        folder = parent / self.name
        for kind in (*self.ids, "art"):
            (folder / kind).mkdir(parents=True, exist_ok=True)
        for page_id, text in self.texts.items():
            (folder / f"{page_id}.txt").write_bytes(text.encode())
        for name in self.pictures:
            (folder / "art" / name).write_bytes(_painted(name))
        return folder

    def _new_id(self, kind, number):
        title = " ".join(self.name_words(self.rng.choice((1, 2, 2, 2, 3)))).title()
        page_id = f"{kind}/{number if kind == 'session' else slug(title)}"
        if page_id in self.titles:
            return self._new_id(kind, number)
        self.titles[page_id] = f"Session {number}: {title}" if kind == "session" else title
        return page_id

    def _page(self, page_id, parts):
        return "\n\n".join([f"====== {self.titles[page_id]} ======", *filter(None, parts)]) + "\n"

    def some(self, kind):
        return self.rng.choices(self.ids[kind], cum_weights=self._weights[kind])[0]

    def several(self, kind, count):
        return list(dict.fromkeys(self.some(kind) for _ in range(count)))

    def link_to(self, page_id):
        return f"[[{self.name}:{page_id.replace('/', ':')}|{self.titles[page_id]}]]"

    def session_of(self, page_id, number):
        sessions = self.ids["session"]
        return self.link_to(sessions[(number - 1) * len(sessions) // len(self.ids[page_id.split("/")[0]])])

    def picture(self, chance):
        shown = self.rng.random() < chance
        return f"{{{{{self.name}:art:{self.rng.choice(self.pictures)}?320}}}}" if shown else ""

    def phrase(self, most=3):
        return " ".join(self.words(self.rng.randint(1, most))).capitalize()

    def sentence(self, end="."):
        words = self.words(self.rng.randint(4, 16))
        if self.rng.random() < 0.2:
            words.insert(2, self.link_to(self.some(self.rng.choice(("element", self.shares[0][0])))))
        if self.rng.random() < 0.05:
            words[-1] = self.rng.choice(("**{}**", "//{}//")).format(words[-1])
        return " ".join([words[0].title(), *words[1:]]) + end

    def prose(self, paragraphs=1, sentences=4):
        return "\n\n".join(
            " ".join(self.sentence() for _ in range(self.rng.randint(1, sentences)))
            for _ in range(paragraphs)
        )

    def fields(self, **fields):
        return "\n".join(f"  * **{k.replace('_', ' ')}:** {v}" for k, v in fields.items() if v)

    def front(self, plays, **fields):
        rows = [(name, "Player", self.link_to(each)) for name, each in zip(PLAYERS[:2], plays, strict=False)]
        rows += [(PLAYERS[2], "Player", ""), (GM, "GM", ""), (AUDIENCE, "Audience", "")]
        fields = self.fields(**fields, **{"Record-keeper": PLAYERS[0]})
        return [
            self.picture(1),
            fields,
            self.prose(),
            *_sections(Participants=_table("Name, Role, Plays", rows)),
        ]

    def session(self, page_id, number):
        date = datetime.date(2020, 1, 4) + datetime.timedelta(weeks=number)
        fields = self.fields(Date=date, Status=page_id == self.ids["session"][-1] and "In play")
        return [self.picture(0.5), fields, self.prose(self.rng.randint(3, 12), 8)]

    def note(self, page_id, number):
        items = [f"  * {self.sentence()}" for _ in range(self.rng.randrange(6))]
        return [self.prose(self.rng.randint(1, 4), 6), *_sections(**{self.phrase(): items})]


class Panorama(Campaign):
    shares = (
        *(("character", 0.17), ("link", 0.25), ("scene", 0.1)),
        *(("conflict", 0.05), ("session", 0.03), ("note", 0.04)),
    )

    def __init__(self, name, pages, seed=None):
        self.traits, self._spent, self._pairs = {}, dict.fromkeys(PLAYING, 0), set()
        super().__init__(name, pages, seed)

    def start(self):
        grants = [f"  * {name} +{self._spent[name] + 500} ({self.phrase()})" for name in PLAYERS]
        front = self.front(self.ids["character"], Game="Panorama", Phase="Scene play")
        return [*front, *_sections(Point_adjustments=grants)]

    def questions(self, author, session, least=1):
        lines = []
        for _ in range(self.rng.randint(least, 3)):
            asker, luck = self.rng.choice([each for each in SEATS if each != author]), self.rng.random()
            lines.append(f"  * **{asker} asks:** {self.sentence('?')}")
            if luck > 0.1:
                lines.append(f"    * **{author} answers:** {self.prose(1, 2)} ({session})")
            elif luck > 0.01:
                lines.append(f"    * **{author} calls it a Mystery.** ({session})")
        return lines

    def character(self, page_id, number):
        creator, session = PLAYING[(number - 1) % len(PLAYING)], self.session_of(page_id, number)
        names = self.words(self.rng.randint(2, 6))
        traits = self.traits[page_id] = {name.title(): self.rng.randint(5, 20) for name in names}
        self._spent[creator] += sum(traits.values())
        lines = [f"  * {name} {n}{self.rng.choice(('', '', '', '/30'))}" for name, n in traits.items()]
        sections = _sections(Traits=lines, Questions=self.questions(creator, session, 0))
        return [self.picture(0.6), self.fields(Created_by=creator, Session=session), self.prose(), *sections]

    def element(self, page_id, number):
        author, session = self.rng.choice(PLAYING), self.session_of(page_id, number)
        kind = self.rng.choice(("", "", "Place", "Place", "Place", "Thing", "Thing", "Custom", "Faction"))
        fields = self.fields(Introduced_by=author, Kind=kind, Session=session)
        return [
            self.picture(0.6),
            fields,
            self.prose(),
            *_sections(Questions=self.questions(author, session)),
        ]

    def ends(self, number):
        return self.some("element"), self.some(self.rng.choice(("element", "element", "character")))

    def link(self, page_id, number):
        while len(pair := frozenset(ends := self.ends(number))) < 2 or pair in self._pairs:
            pass
        self._pairs.add(pair)
        finder, session = self.rng.choice(PLAYING), self.session_of(page_id, number)
        fields = self.fields(
            Between=" and ".join(map(self.link_to, ends)),
            Found_by=finder,
            Contentious=self.rng.random() < 0.1 and "yes",
            Session=session,
        )
        return [fields, *_sections(Questions=self.questions(finder, session))]

    def scene(self, page_id, number):
        fields = self.fields(
            Number=number,
            Place=self.link_to(self.some("element")),
            Cast=", ".join(map(self.link_to, self.several("character", 3))),
            About=self.link_to(self.some("link")),
            Session=self.session_of(page_id, number),
            Status=page_id == self.ids["scene"][-1] and "In play",
        )
        return [fields, self.prose(self.rng.randint(1, 3))]

    def conflict(self, page_id, number):
        player, bids = self.rng.choice(PLAYERS), []
        for who, by in zip(self.rng.sample(self.ids["character"], 2), (player, GM), strict=True):
            trait, rating = self.rng.choice(list(self.traits[who].items()))
            fate = 20 if by == player else self.rng.randint(0, 4)
            bids.append((self.titles[who], self.link_to(who), f"{trait} {rating}", "", fate, by))
        self._spent[player] += 20
        fields = self.fields(
            Scene=self.link_to(self.ids["scene"][number - 1]),
            Session=self.session_of(page_id, number),
            Winner=bids[0][0],
            Reputations_settled="yes",
        )
        table = _table("Side, Who, Invokes, Penalty, Fate, Fate bid by", bids)
        return [fields, self.prose(), *_sections(Bids=table)]


class Lopsided(Panorama):
    """Its first element has up to 1,000 links, and its first session runs to 200 KB."""

    seed = 2

    def ends(self, number):
        elements = self.ids["element"]
        return (elements[0], elements[number]) if number <= HUB_LINKS else super().ends(number)

    def session(self, page_id, number):
        parts = super().session(page_id, number)
        while number == 1 and sum(map(len, parts)) < LONG_PAGE_BYTES:
            parts.append(self.prose(5, 8))
        return parts


class City(Campaign):
    seed = 3
    shares = (("denizen", 0.1), ("session", 0.03), ("note", 0.04))

    def start(self):
        return self.front(self.ids["denizen"], Game="Byzantine")

    def element(self, page_id, number):
        kind, stratum = self.rng.choice(("Person", "Person", "Place", "Thing")), self.rng.choice([*Stratum])
        fields = self.fields(Introduced_by=self.rng.choice(PLAYING), Kind=kind, Stratum=stratum)
        return [self.picture(0.3), fields, self.prose()]

    def denizen(self, page_id, number):
        fields = self.fields(
            Player=PLAYING[(number - 1) % len(PLAYING)],
            Status="In play",
            Concept=self.phrase(8),
            Stratum=Stratum.CHASMS,
            Profession=self.phrase(1),
            Specialties=", ".join(word.title() for word in sorted(set(self.name_words(20)))[:3]),
        )
        passions = dict(zip(sorted(set(self.words(20))), (4, 3, 3), strict=False))
        abilities = zip(Stratum, (1, 2, 4, 4, 6, 5, 4, 3, 1), strict=True)
        sections = _sections(
            Abilities=[f"  * {name} {rating}" for name, rating in abilities],
            Passions=[f"  * {name.title()} {rating}" for name, rating in passions.items()],
            Connections=self.connections(passions),
        )
        return [self.picture(0.6), fields, self.prose(), *sections]

    def connections(self, passions):
        """One for each step of the day. The three that drain are passions, and the rest make up for it."""
        known = {self.titles[each]: self.link_to(each) for each in self.several("element", 15)}
        while len(known) < len(DAY):
            known.setdefault(name := " ".join(self.words(2)).title(), name)
        nets = [(-rating, f"Passion: {name.title()}") for name, rating in passions.items()]
        nets += [(int(n < 15), "") for n in range(len(DAY) - len(nets))]
        rows = [
            (name, step.kind, step.role, min(net, 0) - 1, f"{max(net, 0) + 1:+}", f"{net:+}", why)
            for name, step, (net, why) in zip(known.values(), DAY, nets, strict=True)
        ]
        return _table("Name, Kind, Role, Input, Output, Net, Explained by", rows)


SHAPES = {"usual": Panorama, "lopsided": Lopsided, "city": City}


@cache
def _painted(name):
    return picture(name, (1200, 800))


if __name__ == "__main__":
    path, size, shape, seed = [*sys.argv[1:], *("usual", 0)[len(sys.argv) - 3 :]]
    SHAPES[shape](Path(path).name, int(size), int(seed)).write(Path(path).parent)

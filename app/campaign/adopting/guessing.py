"""Guessing the sort of every page, from where it is kept and from what it and its neighbours hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from app.campaign.adopting import clues, likeness, voice
from app.campaign.adopting.clues import Clue
from app.campaign.adopting.sorts import Sort, exactly, group_named, noun, words_of
from search_index import Model
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import By, WikiPage

ENOUGH = 1.5
"""With less evidence than this, a page is a note."""
_SURELY, _A_BODY, _A_HINT = 5, 2.2, 1
_WEIGHTS = {By.NAMESPACE: 7.0, By.PREFIX: 7.0, By.CATEGORY: 7.0, By.INFOBOX: 10.0, By.TAG: 5.0}
_FOLDERS_OWN = ("start", "index", "readme", "home", "main", "overview", "about")
_STOCK = ("wiki:syntax", "wiki:dokuwiki", "wiki:welcome")
_INSTALLED = re.compile(r"MediaWiki has been (?:successfully )?installed|Special:MyLanguage/Help:Contents")
_BOX = re.compile(r"(?i)info ?box|^box|box$|template|vorlage|fiche|ficha|header|card$")
_NO_INFOBOX = re.compile(r"(?i)nav|quot|cit|stub|footer|link|list")
_SEPARATOR = re.compile("[:/]")


class Group(NamedTuple):
    """Pages that one row of the table of places could hold."""

    by: By
    name: str


class Guesser:
    def __init__(self, survey: Survey, model: Model | None = None) -> None:
        self._survey, self._model = survey, model
        self.pages = [page for page in survey.pages if not page.redirect]
        self.members: dict[Group, list[str]] = defaultdict(list)
        """The titles in each group."""
        for page in self.pages:
            for group in (*_folders(page), *_marks(page), *(Group(By.CATEGORY, c) for c in page.ancestors)):
                if page.title not in self.members[group][-1:]:
                    self.members[group].append(page.title)
        self._topics = {words_of(name_of(page.title)) for page in self.pages}
        self._named: dict[Group, Clue | None] = {}
        self._named |= dict.fromkeys([group for group in self.members if self._is_campaign(group)])

    def sorts(self) -> dict[str, Sort]:
        """By title."""
        held = self._by_content()
        held |= self._by_meaning(held)
        shared = {group: _mean([held[title] for title in titles]) for group, titles in self.members.items()}
        listed = self._by_lists(held)
        sorts: dict[str, Sort] = {}
        for page in sorted(self.pages, key=lambda page: len(page.title.removesuffix(":start"))):
            folders = _folders(page)
            evidence = [*held[page.title].items(), *self._by_groups(page, folders)]
            # A category that is named for a page gathers pages of every sort.
            marks = (g for g in _marks(page) if words_of(g.name) not in self._topics)
            unnamed = [g for g in (*folders[-1:], *marks) if not self.named(g) and len(self.members[g]) > 2]
            if not any(map(self.named, _marks(page))):  # Its neighbours speak only for a page that does not.
                evidence += max((shared[g] for g in unnamed), key=_weights, default=[])
                evidence += listed.get(page.title, [])
            if folders and sorts.get(folders[-1].name.rstrip("/")) is Sort.PLACE:
                evidence.append((Sort.PLACE, 1))
            if _is_a_body(held[page.title]):
                evidence = [(Sort.FACTION if s is Sort.CHARACTER else s, weight) for s, weight in evidence]
            sorts[page.title] = self._evident(page, folders, sorts, held) or _best(evidence)
        return sorts

    def named(self, group: Group) -> Clue | None:
        """What its name says that it holds."""
        if group not in self._named:
            self._named[group] = None  # Categories may be in each other.
            self._named[group] = self._name_says(group)
        return self._named[group]

    def _is_campaign(self, group: Group) -> bool:
        """`chronicles` holds no sessions when it is what the whole campaign is called."""
        said, titles = self.named(group), self.members[group]
        if not said or (
            exactly(words_of(name_of(group.name.rstrip("/")))) and len(titles) < 0.8 * len(self.pages)
        ):
            return False
        inside = set(titles)
        others = (self.named(each) for each, held in self.members.items() if inside.issuperset(held))
        return len({clue[0].kind for clue in others if clue} - {said[0].kind, Sort.NOTE.kind}) > 1

    def _name_says(self, group: Group) -> Clue | None:
        name, weight = group.name, _WEIGHTS[group.by]
        if group.by is By.INFOBOX:
            name = "" if _NO_INFOBOX.search(name) else _BOX.sub(" ", name)
        if group.by is By.TAG:  # `npc/villain`, `type/place`
            parts = name.split("/")
            name = next((part for part in parts if exactly(words_of(part))), parts[-1])
            if len(parts) > 1 and name != parts[-1] and words_of(parts[-1]) in self._topics:
                return None  # `location/eastport` says where it is.
        elif group.by is not By.CATEGORY:
            name = _SEPARATOR.split(name.rstrip("/"))[-1]
        words = words_of(name)
        # `Tide Guild` or `Session 3` gathers what has to do with that page, which is of every sort.
        if group.by is not By.INFOBOX and words in self._topics and not exactly(words):
            return None
        if sort := group_named(name):
            if sort is Sort.LEFT_OUT and not exactly(words):
                return None
            return sort, weight * (0.6 if sort is Sort.NOTE else 1)
        if sort := noun(words):
            return sort, weight if group.by is By.INFOBOX else weight / 2
        parents = self._survey.parents.get(group.name, ()) if group.by is By.CATEGORY else ()
        above = filter(None, (self.named(Group(By.CATEGORY, parent)) for parent in parents))
        return next(((sort, weight * 0.8) for sort, weight in above), None)

    def _by_content(self) -> dict[str, dict[Sort, float]]:
        linked: defaultdict[str, list[Clue]] = defaultdict(list)
        for title, text in self._survey.texts.items():
            for target, clue in dict.fromkeys(clues.of_links(name_of(title), text)):
                if clue[0] is not Sort.LEFT_OUT:  # A sidebar lists what matters most.
                    linked[target].append(clue)
        for page in self._survey.pages:
            if page.redirect:
                linked[words_of(name_of(page.redirect))] += linked[words_of(name_of(page.title))][:20]
        subjects = Counter(
            name for text in self._survey.texts.values() for name in {*clues.named_in_sentences(text)}
        )
        held, series = {}, clues.in_a_series(name_of(page.title) for page in self.pages)
        for page in self.pages:
            name, text = name_of(page.title), self._survey.texts.get(page.title, "")
            title, prose = clues.title_of(name, text), clues.prose_of(text)
            named = max(([*clues.of_name(each)] for each in (name, title)), key=_weights)
            named += [] if name in series else voice.of_a_subject(title, subjects[words_of(name)])
            named += [(Sort.SESSION, 3)] if name in series else []
            by_links = ((sort, min(sum_, 4)) for sort, sum_ in _summed(linked[words_of(name)]).items())
            said = *clues.of_text(text, prose), *voice.of_voice(title, prose)
            held[page.title] = _summed([*named, *said, *by_links])
        return held

    def _by_meaning(self, held: Mapping[str, dict[Sort, float]]) -> dict[str, dict[Sort, float]]:
        """The model is slow beside the other clues, so it reads only the pages most in doubt."""
        if not (self._model and self._model.ready):
            return {}
        leads = {}
        for page in self.pages:
            kept_as = [*self._by_groups(page, _folders(page))]
            # A list reads like what it lists, and lore like what it tells of.
            if Sort.NOTE not in dict(kept_as) and not clues.is_list(self._survey.texts.get(page.title, "")):
                leads[page.title] = _lead([*held[page.title].items(), *kept_as])
        doubtful = sorted(
            (title for title in leads if leads[title] < likeness.IN_DOUBT), key=leads.__getitem__
        )
        texts = {title: self._survey.texts.get(title, "") for title in doubtful[: likeness.MOST_PAGES]}
        read = {t: (clues.title_of(name_of(t), text), clues.opening_of(text)) for t, text in texts.items()}
        weighed = dict(held)
        for title, clue in likeness.of_meaning(self._model, read):
            weighed[title] = _summed([*weighed[title].items(), clue])
        return weighed

    def _by_lists(self, held: Mapping[str, dict[Sort, float]]) -> dict[str, list[Clue]]:
        """A wiki with no namespaces or categories still has its lists, and they are its groups."""
        titles = {words_of(name_of(title)): title for title in held}
        said: dict[str, list[Clue]] = {}
        for names in (names for text in self._survey.texts.values() for names in clues.lists_on(text)):
            members = [titles[name] for name in dict.fromkeys(names) if name in titles]
            if len(members) > 2 and (shared := _mean([held[title] for title in members])):
                said |= {title: [(sort, weight * 0.6) for sort, weight in shared] for title in members}
        return said

    def _by_groups(self, page: WikiPage, folders: list[Group]) -> Iterator[Clue]:
        for distance, folder in enumerate(reversed(folders)):
            if clue := self.named(folder):
                sort, weight = clue
                # In `places:eastport:harl`, what the page holds may say more than the namespace does.
                yield sort, weight * (1 if not distance else 0.5 if sort.kind == Sort.PLACE.kind else 0.8)
                if weight > _WEIGHTS[folder.by] / 2:
                    break
        for by in (By.CATEGORY, By.INFOBOX, By.TAG):
            said = filter(None, (self.named(group) for group in _marks(page) if group.by is by))
            yield from dict(sorted(said, key=lambda clue: clue[1])).items()

    def _evident(
        self,
        page: WikiPage,
        folders: list[Group],
        known: Mapping[str, Sort],
        held: Mapping[str, Mapping[Sort, float]],
    ) -> Sort | None:
        """A wiki's furniture, an index, and a part of a character's page are that wherever they stand."""
        name, text = name_of(page.title), self._survey.texts.get(page.title, "")
        listed = clues.listed_on(name)
        around = [clue[0] for clue in map(self.named, folders) if clue]
        furniture = listed is Sort.LEFT_OUT or Sort.LEFT_OUT in around or words_of(name).endswith(" template")
        if furniture or page.title in _STOCK or (len(text) < 2_000 and _INSTALLED.search(text)):
            return Sort.LEFT_OUT
        if words_of(name) in _FOLDERS_OWN or clues.is_index(name):
            return Sort.NOTE
        marked = [clue[0] for clue in map(self.named, _marks(page)) if clue]
        below = (Group(By.NAMESPACE, page.title.removesuffix(":start")), Group(By.PREFIX, f"{page.title}/"))
        parts = [title for group in below for title in self.members.get(group, ()) if title != page.title]
        # A chapter is a session only where it is not the heading over several.
        sessions = sum(held[title].get(Sort.SESSION, 0) >= _SURELY for title in parts)
        if sessions > 1 and held[page.title].get(Sort.SESSION, 0) >= ENOUGH:
            return Sort.NOTE
        unplaced = not (marked or around) and held[page.title].get(Sort.PLACE, 0) < ENOUGH
        if unplaced and len(parts) > 1 and clues.is_list(text):
            return Sort.NOTE  # Taken for a character, it would make notes of all that it lists.
        heads = parts or Group(By.CATEGORY, name) in self.members or name != _SEPARATOR.split(page.title)[-1]
        repeats = bool(folders) and words_of(folders[-1].name).endswith(words_of(name))
        # `The Docks` among the places is one of them, and `Places` is their index.
        if listed and (heads or repeats or clues.is_list(text) or (listed is Sort.NOTE and not marked)):
            return Sort.NOTE
        if listed and not (around or marked) and not noun(words_of(name).removeprefix("the ")):
            return Sort.NOTE
        parent = folders[-1].name.rstrip("/") if folders else ""
        part_of = known.get(parent) or known.get(f"{parent}:start")
        return Sort.NOTE if part_of in (Sort.PC, Sort.CHARACTER, Sort.SESSION) and not marked else None


def name_of(title: str) -> str:
    """The last part of a title. `places:eastport:start` is Eastport, and `Session 7: Ebb` is one part."""
    parts = re.split(r"/|:(?! )", title)
    return parts[-2] if len(parts) > 1 and words_of(parts[-1]) in _FOLDERS_OWN else parts[-1]


def _is_a_body(held: Mapping[Sort, float]) -> bool:
    """Groups keep their guilds and cults among their people."""
    return held.get(Sort.FACTION, 0) >= _A_BODY and held.get(Sort.CHARACTER, 0) < _A_HINT


def _folders(page: WikiPage) -> list[Group]:
    """The namespaces and parent pages that it is under, the outermost first."""
    return [
        Group(By.PREFIX, page.title[: at.end()])
        if at[0] == "/"
        else Group(By.NAMESPACE, page.title[: at.start()])
        for at in re.finditer(r"/|:(?! )", page.title)
    ]


def _marks(page: WikiPage) -> list[Group]:
    marks = ((By.CATEGORY, page.categories), (By.INFOBOX, page.templates), (By.TAG, page.tags))
    return [Group(by, name) for by, names in marks for name in names]


def _weights(evidence: list[Clue]) -> float:
    return sum(weight for _, weight in evidence)


def _summed(evidence: Iterable[Clue]) -> dict[Sort, float]:
    sums: defaultdict[Sort, float] = defaultdict(float)
    for sort, weight in evidence:
        sums[Sort.CHARACTER if sort is Sort.PC else sort] += weight
    return sums


def _lead(evidence: list[Clue]) -> float:
    """How far the likeliest kind is ahead of the next."""
    kinds = {sort.kind for sort in Sort}
    *_, second, first = sorted(sum(n for sort, n in evidence if sort.kind == kind) for kind in kinds)
    return first - second


def _mean(pages: list[dict[Sort, float]]) -> list[Clue]:
    """What a group of an unknown name holds, if its pages agree. It speaks for those that say little."""
    votes = _summed((best, 1) for each in pages if (best := _best(each.items())) is not Sort.NOTE)
    kinds = {sort: sum(n for other, n in votes.items() if other.kind == sort.kind) for sort in votes}
    sort = max(votes, key=lambda each: (kinds[each], votes[each]), default=None)
    if not sort or kinds[sort] < 0.7 * sum(votes.values()) or kinds[sort] < max(2, 0.34 * len(pages)):
        return []
    return [(sort, 2 + 2.5 * kinds[sort] / len(pages))]


def _best(evidence: Iterable[Clue]) -> Sort:
    evidence = list(evidence)
    sums = _summed(evidence)
    # A place and a faction are both elements, so doubt between them is no doubt about that.
    kinds = {sort: sum(n for other, n in sums.items() if other.kind == sort.kind) for sort in sums}
    sort = max(sums, key=lambda each: (kinds[each], sums[each]), default=Sort.NOTE)
    if kinds.get(sort, 0) < ENOUGH:
        return Sort.NOTE
    return Sort.PC if sort is Sort.CHARACTER and any(each is Sort.PC for each, _ in evidence) else sort

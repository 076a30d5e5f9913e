"""What a page's name and text, and the links to it, say of its sort.

The patterns run on the source, in any of the three markups. They need not be exact, as each is one clue among
several, and so thousands of pages are weighed in less time than it would take to parse them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from app.campaign.adopting.sorts import Sort, exactly, group_named, noun, vocabulary, words_of
from app.rules.inherited import is_player_label

Clue = tuple[Sort, float]
READ_AT_MOST = 6_000
"""Characters of a page. What it is shows at its top."""

PLAYED_BY = re.compile(r"\b(?i:played by|gespielt von|jou[eé]e? par|jugad[oa] por) (?=[^\W\d_a-z])")
_SESSION = (
    r"(?:session|sess|episode|ep|recap|sitzung|spielabend|abend|seance|compte rendu|sesion|sessione"
    r"|sessao|sessie|sesja|partida|сессия)"
)
_NUMBERED = re.compile(
    rf"(?:.* )?(?:{_SESSION}|game|log) (?:no |nr )?"
    r"(?:\d+|[ivx]+|zero|one|two|three|four|five|six|seven|eight|nine|ten)\b.*"
    r"|(?:s|cr) \d+(?: .*)?"
    r"|(?:the |l[ae] )?(?:\d+(?: \w\w?)?|first|second|third|last|final|\w+(?:th|te|ieme|iere)) "
    rf"{_SESSION}\b.*"
)
_MAYBE_NUMBERED = re.compile(
    r"(?:chapter|part|night|day|week|run|mission|score|job|heist|case|delve|expedition|kapitel|chapitre"
    r"|capitulo) (?:\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten)\b.*|\d{1,3}(?: \D+)?"
)
_PLAYED_ON = re.compile(
    r"\b(?:played|gespielt|partie|jouee?|jugad[ao]|giocat[ao])(?: on| am| du| le| el| il)?"
    r" \w+ (?:\w+ ){1,3}(?:20)?\d\d\b|^\d\d? \w+ (?:20)?\d\d\b|^20\d\d \d\d \d\d\b"
)
_INDEX = re.compile(
    r"^(?:list[ae]?|index|ubersicht) (?:of|der|des|de|aller|di|van) |^(?:all|the|our|known) "
    r"| (?:list|index|overview|moc)$"
)
_RATED = re.compile(r"(?:^[ \t]*+[*-] ++|, )[^\W\d_][^\W\d]{2,20}+ ?:? [+-]?\d{1,2}+ ?%?(?=,|$)", re.M)
_DATED = re.compile(
    r"(?:\D* )?(?:(?:19|20)\d\d \d\d? \d\d?|\d\d? \w+ 20\d\d|[a-z]+ \d\d? 20\d\d|20\d{6})\b.*"
)
_FOR_LATER = re.compile(r"\b(?:prep|plan|plans|planning|ideas|handouts?|checklist|agenda|todo)\b")
_LABEL = re.compile(r"(?:^|\|)[ \t*#;!^|>=-]*+[*_']*+([^\W\d][\w ]{1,24}+)[*_']*+ *+(?:[:=|^]|$)", re.M)
_HEADING = re.compile(r"\s*(?:=+|#+ |\*\*|''')([^=*\[\]\n]{2,60}?)[=*':\s]*")
_LINK = re.compile(
    r"\[\[([^\[\]|#\n]{1,200}+)[^\[\]\n]{0,200}+\]\]|\[[^\[\]\n]{0,200}+\]\(([^()\n]{1,300}?)\.md\)"
)
_IN_A_ROW = re.compile(r"(?:\[\[[^\[\]]{1,200}+\]\] ?[,·•] *+){2,}+\[\[[^\[\]]{1,200}+\]\]")
_NOT_PROSE = re.compile(
    r"\A---\n.*?\n---|\{\{(?:[^{}]|\{\{[^{}]*+\}\})*+\}\}|!\[\[[^\]]*+\]\]"
    r"|\[\[[^\]:]{1,12}:[^\]]*?\.\w{3,4}\b[^\n]*\]\]"
    r"|\[\[Category:[^\]]*+\]\]|<[^<>\n]*+>|^[ \t]*+(?:[=#|^!>~-]|\{\||\* |[^\n:.\[]{1,25}:)[^\n]*+",
    re.S | re.M,
)
_NOT_READ = re.compile(r"\A\s*(?:======|# )[^\n]*+|\[\[(?:Category|File|Image):[^\]]*+\]\]|<[^<>\n]*+>")
_MARKS = re.compile(r"''+|\*\*")
_MARKUP = re.compile(r"''+|--+|[*=#|^{}\[\]\\_~]")
_IS_A = re.compile(
    r"(?:^|\b(?:is|was|are|were|ist|war|est|es|era) )"
    r"(?:an?|the|one of the|our|eine?|der|die|une?|l[ae]|una|el|een|het|um|uma|il) (.*)"
)
_PHRASE_END = re.compile(
    r" (?:of|in|on|at|from|who|that|which|where|with|and|to|for|by|near|after|under|over|is|was"
    r"|im|an|am|von|de|du|del|di|van|uit|aus|mit|qui|que|che|die) "
)
_ONE_OF_A_GROUP = re.findall(
    r"\w+", "faction organisation organization group family region settlement place world character pc npc"
)
_HE_OR_SHE = re.compile(
    r"\b(?:he|she|his|her|him|himself|herself|elle|ella|hij|zij|haar|lui|lei|ihn|ihm)\b", re.I
)
_WE = re.compile(
    r"\b(?:we|the party|the group|the crew) (?:\w+ed|met|went|found|fought|took|left|got)\b", re.I
)
_IT = re.compile(r"\b(?:here|lies|located|situated|built|stands|streets|walls|miles|liegt)\b", re.I)
_EPISODE = re.compile(r"(?:into|return to|escape from|back to|in which|the one (?:where|with)) \w")
_ASKING = re.compile(r"(?:who|when|how|why)(?: \w+){2}|(?:\w+s|people) (?:who|that|we|to) ")
_SERIAL = re.compile(r"([^\W\d]{3,}) \d{1,3}(?: \D.*)?")
_ALSO_COUNTED = re.compile(r"level|floor|deck|room|untitled|page|tier|rank|year|phase|version|draft|test")
_DOES = re.compile(r"(?:runs|owns|keeps|leads|rules|sells|works|lives|commands|in charge of) ")
_ARTICLE = re.compile(r"^(?:the|l[ae]?|les|el|il|der|die|das) ")
_LISTED = re.compile(r"[\s*#|^+\d.'-]*")
_FIELD = re.compile(r"([^\W\d][\w ]{1,24})[*']*\s*[:=]+[\s*'\"]*(?:\[\[[^\]]*\]\][,\s]*)*$")


def of_name(name: str) -> Iterator[Clue]:
    words = words_of(name)
    if _NUMBERED.fullmatch(words) or _DATED.fullmatch(words):
        yield (Sort.NOTE, 12) if _FOR_LATER.search(words) else (Sort.SESSION, 6)
        return
    if _FOR_LATER.match(words):
        yield Sort.NOTE, 12
    if _MAYBE_NUMBERED.fullmatch(words):
        yield Sort.SESSION, 1.5
        if not words[0].isdigit():  # `Chapter 2: The Island` is no island, but `9 Eel Street` is a street.
            return
    if _ASKING.match(words):
        yield Sort.NOTE, 4
        return
    if _EPISODE.match(words):
        yield Sort.SESSION, 1.5
        return
    if aside := re.search(r"\(([^()]+)\)$", name):  # `Raven (ship)`
        if sort := group_named(aside[1]) or noun(words_of(aside[1])):
            yield sort, 5
        words = words_of(name[: aside.start()])
    yield from _of_nouns(words)


def _of_nouns(words: str) -> Iterator[Clue]:
    head = re.split(" of ", _ARTICLE.sub("", words))[0].split() or [""]
    first = vocabulary("titles").get(head[0]) or noun(head[0])
    if last := noun(head[-1]):
        many = last is Sort.CHARACTER and head[-1] not in vocabulary("nouns")  # `Sons of the Eel`
        yield Sort.FACTION if many else last, 2.2
    elif head[1:2] == ["s"]:  # `Widow's Reach` is no widow.
        yield Sort.THING, 0.8
    elif (
        first and len(head) > 2 and head[1] in ("de", "du", "des", "del", "della", "di", "vom", "von", "der")
    ):
        yield first, 2.2
    elif group_named(head[-1]) is Sort.NOTE:
        yield Sort.NOTE, 2.2
    elif first and len(head) > 1 and (first is Sort.CHARACTER or head[0] in vocabulary("titles")):
        yield first, 2.2
    else:
        yield from ((sort, 0.8) for ending, sort in vocabulary("endings").items() if words.endswith(ending))


def in_a_series(names: Iterable[str]) -> set[str]:
    """In any language, what a group counts off page by page is most often its evenings."""
    series = defaultdict(list)
    for name in names:
        if found := _SERIAL.fullmatch(words_of(name)):
            series[found[1]].append(name)
    return {
        name
        for word, named in series.items()
        if len(named) > 2 and not (noun(word) or exactly(word) or _ALSO_COUNTED.fullmatch(word))
        for name in named
    }


def prose_of(text: str) -> str:
    """Its sentences, with X for each link."""
    return _MARKS.sub("", _LINK.sub("X", _NOT_PROSE.sub("", text[:READ_AT_MOST]))).strip()


def opening_of(text: str) -> str:
    """How it begins to a reader, with its lists and fields where it has little else."""
    text = _LINK.sub(lambda link: _target(link).title(), _NOT_READ.sub("", text[:READ_AT_MOST]))
    prose = _NOT_PROSE.sub("", text)
    return " ".join(_MARKUP.sub(" ", prose if len(prose.split()) > 12 else text).split())


def title_of(name: str, text: str) -> str:
    """As a person would write it, which a DokuWiki id is not."""
    found = re.match(r"\s*(?:======|# )([^=\n]{1,200})", text)
    return found[1].strip() if found else name.replace("_", " ").title() if name.islower() else name


def named_in_sentences(text: str) -> Iterator[str]:
    for line in text[: READ_AT_MOST * 10].splitlines():
        links = list(_LINK.finditer(line)) if "[" in line else []
        if links and len(_LINK.sub("", line).split()) > 2 * len(links):
            yield from (_target(link) for link in links if not link.start() == _lead(line) > 0)


def of_text(text: str, prose: str) -> Iterator[Clue]:
    text, labels = text[:READ_AT_MOST], vocabulary("labels")
    counts: defaultdict[Sort, float] = defaultdict(float)
    for label in (found := dict.fromkeys(map(words_of, _LABEL.findall(text)))):
        if sort := labels.get(label):
            counts[sort] += 1.3
    if PLAYED_BY.search(text) or any(map(is_player_label, found)):
        counts[Sort.CHARACTER] += 3
    if len(_RATED.findall(text)) > 1:
        counts[Sort.CHARACTER] += 1.5
    yield from ((sort, min(count, 4.5)) for sort, count in counts.items())
    if text.count("[[") > 2 and is_list(text):
        yield Sort.NOTE, 2.5
    if _PLAYED_ON.search(words_of(_opening(text))):
        yield Sort.SESSION, 3
    elif sort := _said_to_be(prose):
        yield sort, 2.6
    per_mention = 40 / max(prose.count(" "), 40)
    yield Sort.CHARACTER, min(len(_HE_OR_SHE.findall(prose)) * per_mention * 1.6, 2.4)
    yield Sort.SESSION, min(len(_WE.findall(prose)) * 0.6, 1.4)
    yield Sort.PLACE, min(len(_IT.findall(prose)) * per_mention * 0.8, 1.6)


def _opening(text: str) -> str:
    """Its first line of words, which is where a write-up says when it was played."""
    lines = (line for line in text[:400].splitlines() if line.strip() and not _HEADING.fullmatch(line))
    return next(lines, "")[:60]


def _said_to_be(prose: str) -> Sort | None:
    """`Eastport is a harbour town on stilts`, or only `Harbour town.`"""
    sentence = re.split(r"[.!?;:\n]", prose[:300])[0]
    if _DOES.match(words_of(sentence)):  # `Runs the inn` is no inn.
        return Sort.CHARACTER
    said = _IS_A.search(words_of(sentence))
    phrase = _PHRASE_END.split(said[1] if said else words_of(sentence.split(",")[0]))[0].split()
    if len(phrase) > 6 and not said:
        return None
    for word in reversed(phrase[:6]):
        if sort := vocabulary("nouns").get(word):
            return sort
        if word == phrase[-1] and noun(word) is Sort.CHARACTER:  # `Smugglers.`
            return Sort.FACTION
        if word in _ONE_OF_A_GROUP:
            return exactly(word)
    if said and phrase and said[0].startswith(("ist ", "war ")):  # `Fährmann` is a `Mann`.
        endings = (phrase[-1][at:] for at in range(3, len(phrase[-1]) - 3))
        return next(filter(None, map(vocabulary("nouns").get, endings)), None)
    return None


def is_list(text: str) -> bool:
    """Whether it is mostly links, as the index of a namespace is."""
    lines = [
        line for line in text[:READ_AT_MOST].splitlines() if line.strip() and not _HEADING.fullmatch(line)
    ]
    return len(lines) > 1 and sum(bool(_LINK.match(line, _lead(line))) for line in lines) * 2 >= len(lines)


def of_links(name: str, text: str) -> Iterator[tuple[str, Clue]]:
    """What a page says of those that it links to, each by the words of its name."""
    listing = under = listed_on(name)
    for line in text[: READ_AT_MOST * 10].splitlines():
        if "[" not in line:
            if heading := _HEADING.fullmatch(line[:100]):
                under = group_named(heading[1]) or listing
            continue
        for link in _LINK.finditer(line):
            target = _target(link)
            before, after = (
                line[max(link.start() - 120, 0) : link.start()],
                line[link.end() : link.end() + 20],
            )
            if under and link.start() == _lead(line):
                yield target, (under, 3.5 if under is listing else 2.5)
            elif (field := _FIELD.search(before)) and (
                sort := group_named(field[1]) or noun(words_of(field[1]))
            ):
                yield target, (sort, 2)
            elif sort := _beside(before[-30:].lower().split(), after.lower().split()):
                yield target, (sort, 0.9)


def lists_on(text: str) -> Iterator[list[str]]:
    """The pages that stand together, down one list or along one line. They are likely of a sort."""
    together: list[str] = []
    for line in (*text[: READ_AT_MOST * 10].splitlines(), ""):
        links = list(_LINK.finditer(line)) if "[" in line else []
        yield from ([*map(_target, _LINK.finditer(run))] for run in _IN_A_ROW.findall(line) if links[2:])
        if links and links[0].start() == _lead(line) > 0:
            together.append(_target(links[0]))
        elif together:
            yield together
            together = []


def listed_on(name: str) -> Sort | None:
    """What a page of this name would be a list of."""
    return exactly(_INDEX.sub("", words_of(name)))


def is_index(name: str) -> bool:
    """`List of ships` and `Crew MOC`, but not `The Docks`."""
    found = _INDEX.search(words := words_of(name))
    return bool(found and (listed_on(name) if found.start() else words.startswith(("list", "index", "uber"))))


def _target(link: re.Match[str]) -> str:
    return words_of(re.split("[:/]", (link[1] or link[2]).replace("%20", " ").rstrip(":/\\"))[-1])


def _lead(line: str) -> int:
    bullet = _LISTED.match(line)
    return bullet.end() if bullet else 0


def _beside(before: list[str], after: list[str]) -> Sort | None:
    if before[-1:] == ["the"]:
        before.pop()
    earlier = vocabulary("before")
    return (
        earlier.get(" ".join(before[-2:]))
        or earlier.get("".join(before[-1:]))
        or vocabulary("after").get("".join(after[:1]).strip(".,"))
    )

"""A generated campaign: Zipf word frequencies, and fantasy names of one to four words that share words."""

import random
from itertools import accumulate
from string import ascii_lowercase

from search_index import Document, Passage

FACETS = ("kind", "by", "session", "is", "trait")
ONSETS = [
    "b",
    "br",
    "c",
    "ch",
    "d",
    "dr",
    "f",
    "g",
    "gr",
    "h",
    "j",
    "k",
    "l",
    "m",
    "n",
    "p",
    "r",
    "s",
    "sh",
    "st",
    "t",
    "th",
    "v",
    "w",
    "z",
]
VOWELS = ["a", "e", "i", "o", "u", "a", "e", "i", "o", "ai", "ea", "ou"]
CODAS = ["", "", "", "", *["l", "n", "r", "s", "th", "m", "nd", "rk"]]


class Library(dict):
    """A source: documents by id."""

    def __init__(self, *documents):
        super().__init__((document.id, document) for document in documents)
        self.reads = []

    def ids(self):
        return list(self)

    def fingerprint(self, id):
        return str(hash(repr(self[id]))) if id in self else None

    def document(self, id):
        self.reads.append(id)
        return self.get(id)


def zipf(rng, size, syllables):
    """A function that draws k words from a made-up language."""
    words = {}
    while len(words) < size:
        parts = (map(rng.choice, (ONSETS, VOWELS, CODAS)) for _ in range(rng.choice(syllables)))
        words["".join(map("".join, parts))] = None
    population, weights = list(words), list(accumulate(1 / rank for rank in range(1, size + 1)))
    return lambda k: rng.choices(population, cum_weights=weights, k=k)


def campaign(pages, seed, length=50):
    rng = random.Random(seed)
    prose, name_words = zipf(rng, pages * 3, (1, 2, 2, 3)), zipf(rng, pages // 2, (1, 2, 2, 3))
    traits = zipf(rng, pages // 10, (2, 3))
    unique = {}
    while len(unique) < pages:
        unique[" ".join(name_words(rng.choice((1, 2, 2, 2, 3, 4)))).title()] = None
    names = list(unique)
    rng.shuffle(names)

    def passage(number):
        words = prose(rng.randint(length // 5, length * 9 // 5))
        words.insert(rng.randrange(len(words)), rng.choice(names))
        facets = {"by": [rng.choice(("Ann", "Bo", "Gita"))], "is": [rng.choice(("open", "solved"))]}
        return Passage(f"q{number}", " ".join(words) + ".", facets if number else {})

    def document(number, name):
        kind = rng.choice(("character", "element", "link", "scene"))
        facets = {"kind": [kind], "session": [str(number // 100)], "trait": traits(rng.randrange(4))}
        return Document(f"{kind}/{number}", name, (), [passage(n) for n in range(rng.randint(1, 5))], facets)

    return Library(*(document(number, name) for number, name in enumerate(names)))


def mistype(rng, name):
    """The name with one character dropped, added, changed, or swapped with the next."""
    at, letter = rng.randrange(len(name) - 1), rng.choice(ascii_lowercase)
    start, this, following, end = name[:at], name[at], name[at + 1], name[at + 2 :]
    middle = rng.choice((following, this + letter + following, letter + following, following + this))
    typo = start + middle + end
    return typo if typo.lower() != name.lower() else mistype(rng, name)

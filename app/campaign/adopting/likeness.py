"""What sort of page a page reads like, by the sentence model and the pages in examples.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from app.campaign.adopting.clues import Clue
from app.campaign.adopting.sorts import Sort
from search_index.meaning import Model, Vector

MOST_PAGES = 500
"""That are compared in one survey. A count, and not a time, so that a wiki always gets the same proposal."""
IN_DOUBT = 3.0
"""A page whose other clues lead by this much is not compared."""
_WEIGHT = 4.5
_LETTERS = 240
_SORTS = (Sort.CHARACTER, Sort.PLACE, Sort.FACTION, Sort.THING, Sort.SESSION, Sort.NOTE)
_KINDS = np.array([[sort.kind == other.kind for other in _SORTS] for sort in _SORTS], dtype=np.float32)
_SMOOTHING = 0.5
_SHARPNESS = 6
_BY_CHANCE = 0.15
_PLAIN_WORD = re.compile(r"\b[a-zß-ÿ]{4,}\b")
_ENGLISH = 0.65
"""The share of a page's plain words that the model must know. Of other languages it would only guess."""


def of_meaning(model: Model, pages: Mapping[str, tuple[str, str]]) -> Iterator[tuple[str, Clue]]:
    """For pages given as their name and their opening, under any key."""
    known = {
        key: [*map(model.has_word, _PLAIN_WORD.findall(opening[:_LETTERS]))]
        for key, (_, opening) in pages.items()
    }
    usual = sum(map(sum, known.values())) / (sum(map(len, known.values())) or 1)
    for key, (name, opening) in pages.items():
        # A page of very few words is likely in the language of the others.
        if opening and (sum(known[key]) + 2 * usual) / (len(known[key]) + 2) >= _ENGLISH:
            scores = model.embed(f"{name}. {opening[:_LETTERS]}") @ _directions(model)
            by_kind = scores @ _KINDS
            odds = np.exp(_SHARPNESS * by_kind)
            shares = odds / (odds / _KINDS.sum(axis=0)).sum()
            likeliest = {_SORTS[at].kind: at for at in np.argsort(scores)}
            for at in likeliest.values():
                yield key, (_SORTS[at], _WEIGHT * max(float(shares[at]) - _BY_CHANCE, 0))


@lru_cache(maxsize=1)
def _directions(model: Model) -> Vector:
    """A column for each sort, fitted by ridge regression.

    The nearest example would share the page's subject, such as ships, more often than its sort.
    """
    listed = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    examples = [(sort, line) for sort in _SORTS for line in listed[sort.key].splitlines()]
    vectors = np.array([model.embed(line) for _, line in examples])
    wanted = np.array([[sort is each for each in _SORTS] for sort, _ in examples], dtype=np.float32)
    alike = vectors @ vectors.T + _SMOOTHING * np.eye(len(examples))
    directions: Vector = vectors.T @ np.linalg.solve(alike, wanted - wanted.mean(axis=0))
    return directions

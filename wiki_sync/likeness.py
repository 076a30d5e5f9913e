"""Whether a text is still the same page, where the wiki cannot say."""

import re
from collections import Counter

_WORD = re.compile(r"\w+")
_TELLING = 30  # Fewer words than this may be all that two pages from one template have.
_LINK = re.compile(r"\[\[[^\[\]]*\]\]|\{\{[^{}|]*\}\}")
_TITLE = re.compile(r"\s*={6}(.+?)=+\s*$", re.MULTILINE)


def overwrites(new: str, old: str) -> bool:
    """Most of the old words are gone."""
    before, after = (Counter(_WORD.findall(text)) for text in (old, new))
    return 2 * (before & after).total() < before.total()


def begins_differently(new: str, old: str) -> bool:
    return new.lstrip().partition("\n")[0].rstrip() != old.lstrip().partition("\n")[0].rstrip()


def traits_of(text: str) -> list[tuple[str, str]]:
    """What a copy may share with its original, the surest first. People retitle a page that they move."""
    title = _TITLE.match(text)
    words = _WORD.findall(_LINK.sub("", text[title.end() :] if title else text))
    traits = [("text", text)]
    if title:
        traits.append(("title", title[1].strip()))
    if len(words) >= _TELLING:
        traits.append(("words", " ".join(words)))
    return traits

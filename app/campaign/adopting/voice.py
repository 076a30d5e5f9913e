"""What the way a page is written says of its sort, whatever it is about.

A write-up tells what happened, a rule or a notice speaks to its reader, and a person is described by what
they do. None of this needs a noun that words.toml knows.
"""

import re
from collections.abc import Iterator

from app.campaign.adopting.clues import Clue
from app.campaign.adopting.sorts import Sort, group_named, noun, words_of

_PAST = (
    r"(?:[a-z]{2,}[a-df-z]ed|agreed|freed|fled|met|went|found|fought|took|left|got|ran|came|saw|told|made|gave"
    r"|lost|won|stole|broke|rode|shot|slew|fell|spoke|sold|bought|paid|caught|woke|hid|drove|flew|sent|began"
    r"|spent|threw|brought|heard|slept|swam|sank|drank|ate|led|set|tried)\b"
)
_US = r"(?:we|the (?:party|group|crew|team|gang|company|pcs|players|characters|heroes|\w+(?:ers|ors)))"
_DEED = re.compile(
    rf"(?:\b(?i:{_US}|they|everyone|then)|\b[A-Z]\w*|,|\band|\bbut) (?:all |then |finally )?{_PAST}"
    r"(?! (?:by|in|of|with)\b|[.,]| and\b)"
    rf"|(?:^|\. )(?=[A-Z])(?i:{_PAST})(?= X| the | an? | to )"
)
_OPENS_WITH_US = re.compile(rf"(?i)(?:[^.,]{{1,40}}, )?(?:{_US} (?:\w+ )?{_PAST}|(?:wir|nous|wij|noi) )")
_AT_THE_TABLE = re.compile(
    r"(?i)\b(?:tonight|game night|(?:this|last) (?:week|session|time)|left off|cliffhanger|\d+ ?xp"
    r"|level+ed up|to be continued|ended (?:with|on|the)|next (?:morning|day)|meanwhile|afterwards)\b"
)
_TO_THE_READER = re.compile(
    r"(?i)\b(?:your?|please|rolls?|dice|\d?d(?:4|6|8|10|12|20|100)|players|rules?|wiki|campaign|page"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)days?)\b|\w\?(?!\?)"
)
_AS_A_PERSON = re.compile(
    r"(?:^|[.,] |\bwho )(?i:owes|wants|knows|likes|loves|hates|thinks|believes|claims|says|speaks|talks|wears"
    r"|carries|drinks|pays|trusts|fears|seeks|teaches|works|lives|sells|born|married|aged?)\b"
    r"|\b(?:years old|'s character|whose|who [a-z]+s)\b"
)
_AS_MANY = re.compile(r"(?:^|\. )(?:They (?:are|have|[a-z]+(?<!ed))|Their|Led by|Members)\b")
_AS_A_THING = re.compile(r"(?:^|\. )(?:Its?|Made|Built|Founded|Home (?:of|to)|Where)\b")
_A_TRADE = re.compile(
    r"(?!.*(?:water|winter|summer|corner|border|powder|matter|paper))[a-z]{3,}(?:er|[ty]or|ist|ian|ess|man|smith|wright)"
)
_HEAD = re.compile(
    r"(?:An? |Our |The )?((?:[\w'-]+ ){0,2}?[\w'-]+)(?:[.,;]|$| (?:who|at|of|from|for|and|in|with|we) )"
)
_SENTENCE_WORDS = frozenset(re.findall(r"\w+", "a an to at in on for from with and we what how up out off"))


def of_voice(name: str, prose: str) -> Iterator[Clue]:
    """`prose` has X for each link."""
    per_mention = 40 / max(prose.count(" "), 40)
    deeds = len(_DEED.findall(prose))
    # A life story is in the past too, but it is about the one whom the page is named for.
    own = (
        words_of(name).removeprefix("the ").split()[:1]
        == words_of(prose[:60]).removeprefix("the ").split()[:1]
    )
    told = (
        0
        if own
        else min(max(deeds * per_mention - 0.5, 0) * 1.1, 3) + 1.6 * bool(_OPENS_WITH_US.match(prose))
    )
    yield Sort.SESSION, told + min(len(_AT_THE_TABLE.findall(prose)) * 0.7, 1.4)
    yield Sort.NOTE, min(len(_TO_THE_READER.findall(prose)) * per_mention * 0.7, 2)
    yield Sort.CHARACTER, min(len(_AS_A_PERSON.findall(prose)) * per_mention * 0.9, 1.8)
    yield Sort.FACTION, 1.5 * bool(deeds < 2 and _AS_MANY.search(prose))
    yield Sort.THING, 0.8 * bool(deeds < 2 and _AS_A_THING.search(prose))
    if (head := _HEAD.match(prose)) and _A_TRADE.fullmatch(last := head[1].split()[-1].lower()):
        yield Sort.CHARACTER, 0 if noun(last) else 1.2


def of_a_subject(name: str, mentions: int) -> Iterator[Clue]:
    """Other pages name people and things in their sentences, as they seldom do a rule or a write-up."""
    words = words_of(name).split()
    if not words or _SENTENCE_WORDS.intersection(words) or group_named(name) is Sort.NOTE:
        return
    bare = len(words) < 4 and name.replace(" ", "").isalpha() and not {"the", "of"}.intersection(words)
    personal = bare and not words[-1].endswith("s") and all(word[0].isupper() for word in name.split()[1:])
    if not personal:
        yield Sort.THING, min(mentions, 1.5)
    elif not any(map(noun, words)):
        yield Sort.CHARACTER, min(mentions, 2) * 0.4 + 0.7 * (len(words) > 1)

"""One Markdown file as Obsidian reads it: front matter, tags and aliases, and then its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from app.rules.names import fold

LONGEST_FRONT_MATTER = 20_000

_FRONT_MATTER = re.compile(
    rf"---[ \t]*\n(.{{0,{LONGEST_FRONT_MATTER}}}?)\n?^(?:---|\.\.\.)[ \t]*$", re.S | re.M
)
_CODE = r"(?P<code>^```.*?^```|`[^`\n]++`)"
_TAG = re.compile(rf"{_CODE}|(?<!\S)#(?P<tag>[^\W\d][\w/-]*+)", re.S | re.M)
_OBSIDIANS = re.compile(
    rf"{_CODE}|(?P<comment>%%.*?%%|^%%.*)|^(?P<lead>[ \t>*-]*+)(?P<label>\w[\w -]{{0,39}}+)\**::[ \t]*+"
    r"|^(?P<quote>[> ]++)\[!(?P<callout>\w++)[^\]\n]*+\][+-]?[ \t]*+(?P<title>[^\n]*+)"
    r"|(?P<block> \^[a-z0-9-]{4,}+$)",
    re.S | re.M,
)
_TITLE = re.compile(r"\s*+# ++([^\n]++)")
_LEAD = re.compile(r"\A.*?(?=^(?:#+ |```|~~~)|\Z)", re.S | re.M)
_FIELD = r"^\*\*[^*\n]{1,40}(?::\*\*|\*\*:) .+"
_CROWDED_FIELDS = re.compile(rf"(?:{_FIELD}\n(?=.))+(?:{_FIELD})?|(?<=.\n){_FIELD}", re.M)
"""Those that share a paragraph, in which the first would take the rest for its value."""
_PICTURE = re.compile(r"!?\[*+([^\[\]|]+\.(?:jpe?g|png|gif|webp|svg))(?:\|[^\]]*+)?\]*+", re.I)
_TYPES = ("type", "kind", "category", "categories", "note type", "notetype", "fileclass", "typ", "tipo")
_PICTURES = ("image", "img", "picture", "portrait", "cover", "photo", "banner", "bild")
_LOOKS = ("cssclass", "cssclasses")


@dataclass(frozen=True)
class Note:
    fields: dict[str, Any]
    body: str

    @classmethod
    def read(cls, text: str) -> "Note":
        if not (found := _FRONT_MATTER.match(text)):
            return cls({}, text)
        try:
            # The base loader leaves every value as it was typed: `no` is a word, and `030` is not 24.
            fields = yaml.load(found[1], yaml.BaseLoader) or {}
        except (yaml.YAMLError, RecursionError):
            fields = None
        if not isinstance(fields, dict):  # Obsidian shows such front matter as it stands, too.
            return cls({}, f"{text[found.end() :]}\n\n```\n{found[1]}\n```\n")
        return cls(fields, text[found.end() :])

    @property
    def tags(self) -> list[str]:
        listed = (
            tag.lstrip("#") for each in self._named("tags", "tag") for tag in each.replace(",", " ").split()
        )
        return list(
            dict.fromkeys([*listed, *(each["tag"] for each in _TAG.finditer(self.body) if each["tag"])])
        )

    @property
    def comments(self) -> list[str]:
        found = (each["comment"] or "" for each in _OBSIDIANS.finditer(self.body))
        return list(filter(None, (each.removeprefix("%%").removesuffix("%%").strip() for each in found)))

    @property
    def aliases(self) -> list[str]:
        return [alias.strip() for each in self._named("aliases", "alias") for alias in each.split(",")]

    @property
    def types(self) -> list[str]:
        return [each.strip("[]") for each in self._named(*_TYPES)]

    def name(self, stem: str) -> str:
        heading = _TITLE.match(self.body)
        return heading[1].strip() if heading and self._is_headed else next(self._named("title", "name"), stem)

    @property
    def _is_headed(self) -> bool:
        """Where several headings are of the largest size, the first is a section like the rest."""
        return bool(_TITLE.match(self.body)) and len(re.findall(r"^# ", self.body, re.M)) == 1

    def markdown(self, stem: str, category: str = "") -> str:
        """The page in plain Markdown: its name, its picture, its fields as a list, and its text."""
        body = _TITLE.sub("", self.body, 1) if self._is_headed else re.sub(r"(?m)^(?=#+ )", "#", self.body)
        pictures, fields = [], []
        for label, value in self.fields.items():
            words = ", ".join(_values(value))
            if fold(label) in _PICTURES and (picture := _PICTURE.fullmatch(words)) and "://" not in words:
                pictures.append(f"![[{picture[1]}]]")
            elif words and fold(label) not in _LOOKS and words != self.name(stem):
                label = "Type" if category and fold(label) == "kind" else label.replace("_", " ")
                fields.append(f"- **{label[:1].upper()}{label[1:]}:** {words}")
        fields += [f"- **Kind:** {category}"] if category else []
        parts = (
            f"# {self.name(stem)}",
            *pictures,
            "\n".join(fields),
            _LEAD.sub(lambda lead: _CROWDED_FIELDS.sub(_as_list, lead[0]), plainer(body), 1),
        )
        return "\n\n".join(filter(None, parts))

    def _named(self, *labels: str) -> Iterator[str]:
        return (
            each for label, value in self.fields.items() if fold(label) in labels for each in _values(value)
        )


def _values(value: Any, depth: int = 0) -> Iterator[str]:
    """Anchors let a short text nest without end, so only the levels that people type are read."""
    match value:
        case str():
            yield from filter(None, [" ".join(value.split())])
        case [[str(page)]]:  # `[[Eastport]]` with no quotes around it
            yield f"[[{page}]]"
        case list() if depth < 2:
            yield from (words for each in value[:200] for words in _values(each, depth + 1))
        case dict() if depth < 2:
            yield from (
                f"{name} {' '.join(_values(each, depth + 1))}" for name, each in list(value.items())[:200]
            )


def _as_list(fields: re.Match[str]) -> str:
    return "\n" + "".join(f"- {line.rstrip()}\n" for line in fields[0].splitlines()) + "\n"


def plainer(text: str) -> str:
    """Without Obsidian's comments, and with its callouts and inline fields as ordinary Markdown."""
    return _OBSIDIANS.sub(_plainer, text).strip("\n")


def _plainer(found: re.Match[str]) -> str:
    if found["label"]:  # Dataview's `Player:: Ann`
        return f"{found['lead'].replace('**', '')}**{found['label']}:** "
    if found["callout"]:
        return f"{found['quote']}**{found['title'].strip() or found['callout'].capitalize()}**"
    # A comment is hidden from a vault's readers, so it must not appear to the players.
    return found["code"] or ""

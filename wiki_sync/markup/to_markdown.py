"""Blocks as Markdown, for editing in the app and for export.

The same blocks always give the same Markdown. A link's target is the page id, and a picture's is its file.
"""

import re
from collections.abc import Iterable
from itertools import zip_longest
from urllib.parse import quote

from wiki_sync.markup.blocks import (
    Block,
    Code,
    Emphasis,
    Gap,
    Heading,
    Image,
    Infobox,
    Inline,
    Inlines,
    Item,
    Line,
    Link,
    Marked,
    Opaque,
    Source,
    Strong,
    Table,
    Url,
    Verbatim,
)
from wiki_sync.markup.content import as_fields, grid, is_rule, normal, plain, stands_bare

ESCAPABLE = "\\`*_[]<>#+-.!|:()~"
SOURCE = "wiki"
"""The language of a code block that is wiki markup. Within a line, such code is followed by `{=wiki}`."""
# A backslash or underscore within a word and a star between spaces mean nothing, and stay bare. So
# does the star of a capped trait.
_SPECIAL = re.compile(
    rf"\\(?=[\s{re.escape(ESCAPABLE)}]|\Z)|[`\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!])|:(?=//)"
    r"|(?<![0-9 ])\*|(?<= )\*(?! )|\*(?=\*)|~(?=~|\Z)|(?<![^~])~"
)
_SPECIAL_OR_STAR = re.compile(rf"\*|{_SPECIAL.pattern}")
_LINE_MARKER = re.compile(
    r"^([^\S\n]*+)(?:(?=[-+*](?:\s|$)|[#>]|[ |:]*+-[ |:-]*+$)|([0-9]{1,9})(?=[.)](?:\s|$)))", re.MULTILINE
)
_RULES = {"right": "--:", "center": ":-:"}
_UNREMARKABLE = re.compile(r"[^\\`*_\[\]<:~\n]*")


def escape_markdown(text: str) -> str:
    """Markdown that shows the text as it is."""
    return _LINE_MARKER.sub(r"\1\2\\", _escaped(text))


def inline_to_markdown(content: Inlines) -> str:
    if len(content) == 1 and isinstance(content[0], str) and _UNREMARKABLE.fullmatch(content[0]):
        return content[0]
    return _inlines(normal(content), outermost=True)


def to_markdown(blocks: Iterable[Block]) -> str:
    """Markdown with no final line break. What shows no words on the wiki, such as a comment, is left out."""
    lines: list[str] = []
    numbers: list[int] = []
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, Gap):
            previous = None
        elif not isinstance(block, Opaque) or is_rule(block.source):
            lines += _between(previous, block)
            if not isinstance(previous, Item):
                numbers.clear()
            lines.append(_item(block, numbers) if isinstance(block, Item) else _block(block))
            previous = block
    return "\n".join(lines[1:])


def fenced(text: str, language: str = "") -> str:
    fence = _fence(text, shortest=3)
    return f"{fence}{language}\n{text}\n{fence}"


def _between(previous: Block | None, block: Block) -> list[str]:
    """The empty line that sets two blocks apart, within the quotations that both stand in."""
    if not (isinstance(previous, Line | Item) and isinstance(block, Line | Item)):
        return [""]
    depths = [each.quote if isinstance(each, Line) else 0 for each in (previous, block)]
    return [] if depths[0] == depths[1] else [("> " * min(depths)).rstrip()]


def _block(block: Heading | Line | Table | Infobox | Verbatim | Opaque) -> str:
    match block:
        case Opaque():
            return "---"
        case Line() if block.quote:
            lines = re.sub(r"(?m)^ *(?=[#>])", r"\\", inline_to_markdown(block.content).strip()).split("\n")
            return "\n".join(("> " * block.quote + line).rstrip() for line in lines)
        case Line():
            return _running(block.content)
        case Heading():
            return "#" * block.level + " " + re.sub(r" (?=#+\Z)", r" \\", _on_one_line(block.content))
        case Table():
            return _table(block)
        case Infobox():
            return to_markdown(as_fields(block))
        case Verbatim():
            return fenced(block.text)


def _on_one_line(content: Inlines) -> str:
    return inline_to_markdown(content).replace("\n", "<br>")


def _running(content: Inlines) -> str:
    text = re.sub(r"\n(?=\s*?\n)", "<br>", inline_to_markdown(content).strip())
    return _LINE_MARKER.sub(r"\1\2\\", text).replace("\n", "  \n")


def _item(item: Item, numbers: list[int]) -> str:
    """`numbers` counts the items so far at each depth."""
    numbers[:] = (numbers + [0] * item.depth)[: item.depth]
    numbers[-1] = numbers[-1] + 1 if item.ordered else 0
    return "    " * (item.depth - 1) + (f"{numbers[-1]}. " if item.ordered else "- ") + _running(item.content)


def _table(table: Table) -> str:
    cells = grid(table)
    width = max(map(len, cells), default=0)
    if not width:
        return ""
    rows = [[_on_one_line(cell.content).replace("|", r"\|") for cell in row] for row in cells]
    heads = rows.pop(0) if all(cell.header for cell in cells[0]) else []
    heads += [""] * (width - len(heads))
    aligns = ({cell.align for cell in column if cell and cell.content} for column in zip_longest(*cells))
    rules = [_RULES.get(each.pop() if len(each) == 1 else "", "---") for each in aligns]
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, rules, *rows])


def _inlines(content: Inlines, *, outermost: bool = False) -> str:
    parts = []
    for index, (before, node, after) in enumerate(
        zip(("", *content), content, (*content[1:], ""), strict=False)
    ):
        if isinstance(node, Strong | Emphasis):
            parts.append(_styled(node, before, after))
        elif isinstance(node, Marked):
            marks = ("~~", "~~") if node.tag == "del" else (f"<{node.tag}>", f"</{node.tag}>")
            parts.append(_enclosed(_inlines(node.children), *marks))
        elif isinstance(node, Code | Source):
            parts.append(_code(node.text) if isinstance(node, Code) else f"{_code(node.source)}{{={SOURCE}}}")
        elif isinstance(node, Url) and outermost and stands_bare(content, index):
            parts.append(node.href)
        elif isinstance(node, Link | Url | Image):
            parts.append(_reference(node))
        else:
            text = _escaped(plain((node,)), every_star=not outermost or isinstance(after, Strong | Emphasis))
            makes_a_picture = text.endswith("!") and isinstance(after, Link | Url)
            parts.append(text[:-1] + r"\!" if makes_a_picture else text)
    return "".join(parts)


def _code(text: str) -> str:
    fence = _fence(text, shortest=1)
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


def _reference(node: Link | Url | Image) -> str:
    if isinstance(node, Image):
        return f"![{_escaped(node.alt, every_star=True)}]({node.file})"
    if isinstance(node, Url):
        target = node.href.replace("(", r"\(").replace(")", r"\)")
    else:
        target = quote(node.page) + (f"#{quote(node.anchor)}" if node.anchor else "")
    return f"[{_escaped(node.label, every_star=True)}]({target})"


def _styled(node: Strong | Emphasis, before: Inline, after: Inline) -> str:
    mark = "**" if isinstance(node, Strong) else _italics_mark(node, before, after)
    return _enclosed(_inlines(node.children), mark, mark)


def _enclosed(inner: str, opener: str, closer: str) -> str:
    """Markdown wants the marks right against the words."""
    words = inner.strip()
    return inner.replace(words, f"{opener}{words}{closer}", 1) if words else inner


def _italics_mark(node: Emphasis, before: Inline, after: Inline) -> str:
    """A star is unclear beside bold or after a digit, and an underscore within a word; then no mark."""
    previous, following = plain((before,))[-1:], plain((after,))[:1]
    if not previous.isdigit() and not any(
        isinstance(other, Strong) for other in (before, after, *node.children)
    ):
        return "*"
    within_word = (isinstance(before, str) and previous.isalnum()) or (
        isinstance(after, str) and following.isalnum()
    )
    return "" if within_word else "_"


def _escaped(text: str, *, every_star: bool = False) -> str:
    if _UNREMARKABLE.fullmatch(text):
        return text
    return (_SPECIAL_OR_STAR if every_star else _SPECIAL).sub(r"\\\g<0>", text)


def _fence(text: str, *, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])

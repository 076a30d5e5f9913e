"""Looking into blocks and their inline content, and the normal form in which content is compared."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from wiki_sync.markup.blocks import (
    STYLES,
    Block,
    Code,
    Emphasis,
    Foreign,
    Image,
    Infobox,
    Inline,
    Inlines,
    Item,
    Link,
    Literal,
    Strong,
    Table,
    Url,
    Worded,
)

WEB_ADDRESS = re.compile(r"(?:https?|ftp)://\S", re.IGNORECASE)
_PLAIN_ADDRESS = re.compile(r"https?://[a-zA-Z0-9][a-zA-Z0-9/#:.?+=&%@_,-]*[a-zA-Z0-9/]")
_ENDS_ADDRESS = re.compile(r"[.,]?(?: |\Z)")
_UNSAFE_IN_ADDRESS = re.compile(r"""[\s\x00-\x1f\x7f\[\]{}|<>"`\\]|'(?=')|'\Z|~(?=~)|!(?=!)""")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def plain(content: Iterable[Inline]) -> str:
    """The words a reader sees. A link with no label shows its page id, and a picture shows no words."""
    return "".join([node if isinstance(node, str) else _words(node) for node in content])


def _words(node: Strong | Emphasis | Code | Literal | Link | Url | Image | Foreign) -> str:
    if isinstance(node, STYLES):
        return plain(node.children)
    if isinstance(node, Link):
        return node.label or node.page
    if isinstance(node, Url):
        return node.label or node.href
    return "" if isinstance(node, Image) else node.text


def worded(blocks: Iterable[Block]) -> Iterator[Worded]:
    """Every heading, line, item, cell and infobox parameter, in order."""
    for block in blocks:
        if isinstance(block, Worded):
            yield block
        elif isinstance(block, Table):
            for row in block.rows:
                yield from row.cells
        elif isinstance(block, Infobox):
            yield from block.parameters


def leaves(content: Iterable[Inline]) -> Iterator[Inline]:
    """The content with its bold and italics opened up."""
    for node in content:
        if isinstance(node, STYLES):
            yield from leaves(node.children)
        else:
            yield node


def links(blocks: Iterable[Block]) -> list[Link]:
    return [node for part in worded(blocks) for node in leaves(part.content) if isinstance(node, Link)]


def images(blocks: Iterable[Block]) -> list[Image]:
    return [node for part in worded(blocks) for node in leaves(part.content) if isinstance(node, Image)]


def as_fields(infobox: Infobox) -> list[Item]:
    """The infobox as a list of labelled fields, for where there are no templates."""
    return [
        Item((Strong((f"{parameter.name}:",)), " ", *parameter.content))
        for parameter in infobox.parameters
        if parameter.content
    ]


def normal(content: Iterable[Inline], *, keep_literals: bool = False) -> Inlines:
    """The one form of all content that looks the same. What is written parses back equal in this form.

    Shielded text is ordinary text; neighbours of one kind are joined and empty ones dropped; bold stands
    outside italics; labels are on one line; addresses are percent-encoded; and control characters, which
    neither wiki can hold, are U+FFFD. So any plain text is a single `str`.
    """
    return _joined(_cleaned(content, keep_literals, ()))


def _cleaned(content: Iterable[Inline], keep_literals: bool, styles: tuple[type, ...]) -> Iterator[Inline]:
    for node in content:
        if isinstance(node, str):
            yield printable(node)
        elif isinstance(node, STYLES):
            children = _cleaned(node.children, keep_literals, (*styles, type(node)))
            yield from children if type(node) in styles else _styled(type(node), _joined(children))
        elif isinstance(node, Literal | Code):
            text = printable(node.text)
            yield type(node)(text) if text and (keep_literals or isinstance(node, Code)) else text
        else:
            yield node if isinstance(node, Foreign) else _cleaned_reference(node)


def _styled(style: type[Strong | Emphasis], children: Inlines) -> Inlines:
    if style is Emphasis and len(children) == 1 and isinstance(children[0], Strong):
        return (Strong((Emphasis(children[0].children),)),)
    return (style(children),) if children else ()


def _cleaned_reference(node: Link | Url | Image) -> Inline:
    if isinstance(node, Image):
        return Image(node.file, one_line(node.alt), node.width)
    label = one_line(node.label)
    if isinstance(node, Link):
        return Link(node.page, label, node.anchor and one_line(re.sub(r"[^\w.-]", " ", node.anchor)))
    href = printable(node.href)
    if not WEB_ADDRESS.match(href):
        return label or href
    href = _UNSAFE_IN_ADDRESS.sub(lambda found: quote(found[0]).replace("~", "%7E"), href)
    return Url(href, "" if label == href else label)


def _joined(nodes: Iterable[Inline]) -> Inlines:
    runs: list[list[Inline]] = []
    for node in filter(None, nodes):
        if runs and type(node) is type(runs[-1][0]) and isinstance(node, str | Code | Strong | Emphasis):
            runs[-1].append(node)
        else:
            runs.append([node])
    return tuple(run[0] if len(run) == 1 else _as_one(run) for run in runs)


def _as_one(run: list[Inline]) -> Inline:
    styled = [node for node in run if isinstance(node, STYLES)]
    if styled:
        return type(styled[0])(_joined(child for node in styled for child in node.children))
    return Code(plain(run)) if isinstance(run[0], Code) else plain(run)


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def stands_bare(content: Inlines, index: int) -> bool:
    """Whether `content[index]` is an address that needs no brackets to show where it starts and ends."""
    node = content[index]
    if not isinstance(node, Url) or node.label or not _PLAIN_ADDRESS.fullmatch(node.href):
        return False
    before = content[index - 1] if index else " "
    after = "".join(part if isinstance(part, str) else "?" for part in content[index + 1 : index + 3])
    return isinstance(before, str) and before.endswith(" ") and bool(_ENDS_ADDRESS.match(after))


def is_rule(source: str) -> bool:
    """Whether the line is a horizontal rule, which both wikis write alike."""
    return "----" in source and not source.strip().strip("-")

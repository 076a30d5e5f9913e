"""Looking into blocks and their inline content, and the normal form in which content is compared."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote

from wiki_sync.markup.blocks import (
    STYLES,
    Block,
    Cell,
    Code,
    Elsewhere,
    Emphasis,
    Foreign,
    Image,
    Infobox,
    Inline,
    Inlines,
    Item,
    Link,
    Literal,
    Marked,
    Opaque,
    Strong,
    Table,
    Unshown,
    Url,
    Worded,
)

WEB_ADDRESS = re.compile(r"(?:https?|ftp)://\S|mailto:[\w.+-]+@[\w-]+\.", re.IGNORECASE)
RULE = "----"
_PLAIN_ADDRESS = re.compile(r"https?://[a-zA-Z0-9][a-zA-Z0-9/#:.?+=&%@_,-]*[a-zA-Z0-9/]")
_ENDS_ADDRESS = re.compile(r"[.,]?(?: |\Z)")
_UNSAFE_IN_ADDRESS = re.compile(r"""[\s\x00-\x1f\x7f\[\]{}|<>"`\\]|'(?=')|'\Z|~(?=~)|!(?=!)""")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def plain(content: Iterable[Inline]) -> str:
    """The words a reader sees. A link with no label shows its page id, and a picture shows no words."""
    return "".join([node if isinstance(node, str) else _words(node) for node in content])


def _words(node: Inline) -> str:
    if isinstance(node, (Strong, Emphasis, Marked)):
        return plain(node.children)
    if isinstance(node, str | Elsewhere):
        return node if isinstance(node, str) else node.label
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


def within(content: Iterable[Inline]) -> Iterator[Inline]:
    """Every node, however deep: in struck-out words, captions, footnotes and galleries too."""
    for node in content:
        yield node
        if isinstance(node, (Strong, Emphasis, Marked)):
            yield from within(node.children)
        elif isinstance(node, Foreign):
            yield from within(node.shown)
        elif isinstance(node, Image):
            yield from within((*node.caption, node.link or ""))


def nodes(blocks: Iterable[Block]) -> Iterator[Inline]:
    for block in blocks:
        if isinstance(block, Opaque | Table):
            yield from within(block.shown if isinstance(block, Opaque) else block.caption)
        for part in worded((block,)):
            cell_blocks = part.blocks if isinstance(part, Cell) else ()
            yield from nodes(cell_blocks) if cell_blocks else within(part.content)


def links(blocks: Iterable[Block]) -> list[Link]:
    return [node for node in nodes(blocks) if isinstance(node, Link)]


def images(blocks: Iterable[Block]) -> list[Image]:
    return [node for node in nodes(blocks) if isinstance(node, Image)]


Change = Callable[[Inline], Iterable[Inline]]


def changed(content: Inlines, change: Change) -> Inlines:
    """The content with other nodes in the place of each. Styles stay, around what their children become."""
    return tuple(
        new
        for node in content
        for new in (
            (replace(node, children=changed(node.children, change)),)
            if isinstance(node, (Strong, Emphasis, Marked))
            else change(node)
        )
    )


def changed_block(block: Block, change: Change) -> Block:
    if isinstance(block, Table):
        rows = (replace(row, cells=tuple(_changed_cell(c, change) for c in row.cells)) for row in block.rows)
        return replace(block, rows=tuple(rows), caption=changed(block.caption, change))
    if isinstance(block, Infobox):
        parameters = (replace(each, content=changed(each.content, change)) for each in block.parameters)
        return replace(block, parameters=tuple(parameters))
    return replace(block, content=changed(block.content, change)) if isinstance(block, Worded) else block


def _changed_cell(cell: Cell, change: Change) -> Cell:
    blocks = tuple(changed_block(block, change) for block in cell.blocks)
    return replace(cell, content=changed(cell.content, change), blocks=blocks)


def grid(table: Table) -> list[list[Cell]]:
    """Each cell in the column where it is seen, with an empty one wherever another spans."""
    rows: list[list[Cell]] = []
    spanned_until: dict[int, int] = {}
    for number, row in enumerate(table.rows):
        placed: list[Cell] = []
        rows.append(placed)
        for cell in (cell for cell in row.cells if cell.columns):
            while spanned_until.get(len(placed), 0) > number:
                placed.append(Cell((), cell.header))
            spanned_until |= dict.fromkeys(range(len(placed), len(placed) + cell.columns), number + cell.rows)
            placed += [cell, *[Cell((), cell.header)] * (cell.columns - 1)]
    return rows


def nested(blocks: Iterable[Block]) -> Iterator[Block]:
    """With each item told of the lists around it."""
    lists: tuple[bool, ...] = ()
    for block in blocks:
        if isinstance(block, Item):
            lists = (*(*lists, *[block.ordered] * block.depth)[: block.depth - 1], block.ordered)
            yield replace(block, above=lists[:-1])
        else:
            lists = ()
            yield block


def as_fields(infobox: Infobox) -> list[Item]:
    """The infobox as a list of labelled fields, for where there are no templates."""
    return [as_field(each.name, each.content) for each in infobox.parameters if each.content]


def as_field(label: str, value: Inlines) -> Item:
    return Item((Strong((f"{label}:",)), " ", *value))


def normal(content: Iterable[Inline], *, keep_literals: bool = False) -> Inlines:
    """The one form of all content that looks the same. What is written parses back equal in this form.

    Shielded text is ordinary text; neighbours of one kind are joined and empty ones dropped; bold stands
    outside italics; labels are on one line; addresses are percent-encoded; and control characters, which
    neither wiki can hold, are U+FFFD. So any plain text is a single `str`.
    """
    return _joined(_cleaned(content, keep_literals, ()))


def _cleaned(content: Iterable[Inline], keep_literals: bool, styles: tuple[object, ...]) -> Iterator[Inline]:
    for node in content:
        if isinstance(node, str):
            yield printable(node)
        elif isinstance(node, STYLES):
            children = _cleaned(node.children, keep_literals, (*styles, type(node)))
            yield from children if type(node) in styles else _styled(type(node), _joined(children))
        elif isinstance(node, Literal | Code):
            text = printable(node.text)
            yield type(node)(text) if text and (keep_literals or isinstance(node, Code)) else text
        elif isinstance(node, Marked):
            marked = _joined(_cleaned(node.children, keep_literals, (*styles, node.tag)))
            yield from marked if node.tag in styles or not marked else (Marked(node.tag, marked),)
        elif isinstance(node, Elsewhere | Unshown):
            yield printable(plain((node,)))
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

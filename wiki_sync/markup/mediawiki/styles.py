"""Bold and italics, as MediaWiki makes them of a line's apostrophes and tags."""

from typing import NamedTuple

from wiki_sync.markup.blocks import Emphasis, Inline, Inlines, Strong
from wiki_sync.markup.reading import joined

Style = type[Strong | Emphasis]
STYLE_TAGS: dict[str, Style] = {"b": Strong, "strong": Strong, "i": Emphasis, "em": Emphasis}


class Quotes(NamedTuple):
    """A run of apostrophes, and the two characters before it."""

    length: int
    before: str


def styled(nodes: list[Inline | Quotes | Style]) -> Inlines:
    styles, possessive = _Styles(), _possessive([node for node in nodes if isinstance(node, Quotes)])
    for node in nodes:
        if node is possessive:
            styles.nodes.append("'" * (node.length - 2))
            styles.toggle(Emphasis)
        elif isinstance(node, Quotes):
            styles.quotes(node.length)
        elif isinstance(node, type):
            styles.toggle(node)
        else:
            styles.nodes.append(node)
    return styles.content()


def _possessive(runs: list[Quotes]) -> Quotes | None:
    """If neither bold nor italics pair up, one mark of bold is an apostrophe and a mark of italics.

    The wiki looks for it after a word of one letter, then after any word, then after a space.
    """
    bold = [run for run in runs if run.length in (3, 4)]
    both = sum(run.length > 4 for run in runs)
    if not bold or not (len(bold) + both) % 2 or not (len(runs) - len(bold)) % 2:
        return None
    return min(bold, key=lambda run: 2 if run.before.endswith(" ") else 0 if run.before[:1] == " " else 1)


class _Styles:
    """The content read so far, and the styles open in it. Styles may overlap, and all end with the line."""

    def __init__(self) -> None:
        self.nodes: list[Inline] = []
        self._open: list[tuple[type[Strong | Emphasis], int]] = []

    def quotes(self, count: int) -> None:
        self.nodes.append("'" * (1 if count == 4 else count - 5))
        if count < 5:
            self.toggle(Emphasis if count == 2 else Strong)
        else:
            first = self._open[-1][0] if self._open else Strong
            self.toggle(first)
            self.toggle(Emphasis if first is Strong else Strong)

    def toggle(self, style: type[Strong | Emphasis]) -> None:
        if all(opened is not style for opened, _ in self._open):
            self._open.append((style, len(self.nodes)))
        elif self._open[-1][0] is style:
            self._close()
        else:
            (_, outer_start), (inner, inner_start) = self._open
            if any(self.nodes[outer_start:inner_start]):
                self._close()
                self._close()
                self.toggle(inner)
            else:
                self._open = [(inner, outer_start), (style, inner_start)]
                self._close()

    def content(self) -> Inlines:
        while self._open:
            self._close()
        return joined(self.nodes)

    def _close(self) -> None:
        style, start = self._open.pop()
        children = joined(self.nodes[start:])
        self.nodes[start:] = [style(children)] if children else []

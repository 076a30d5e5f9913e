"""All that was learnt of one page on the wiki, and what it makes of the page's row."""

from dataclasses import dataclass, field, replace

from wiki_sync import reconcile
from wiki_sync.backends.base import Page
from wiki_sync.backends.journal import Entry
from wiki_sync.errors import PageTrouble
from wiki_sync.lineage import Step, Story
from wiki_sync.reconcile import Merge
from wiki_sync.rows import LOOK_AGAIN, Incoming, Row


@dataclass(frozen=True)
class News:
    page_id: str
    page: Page | PageTrouble | None
    """None if the wiki has it no longer."""
    story: Story = field(default_factory=Story)
    steps: list[Step] = field(default_factory=list)
    unreadable_rev: str | None = None


def apply(news: News, row: Row, merge: Merge, *, put_back: bool) -> tuple[Row, list[Incoming]]:
    """With `put_back`, what the wiki has lost is sent again. Only what was edited after a restore is kept."""
    page, last, changes = news.page, news.story.last, []

    def become(new: Row, entry: Entry | None) -> Row:
        ours = entry.summary if entry and entry.ours else None
        author = entry.author if entry else None
        upkeep = entry is not None and entry.is_upkeep
        changes.append(replace(Incoming.between(row, new), author=author, recovered=ours, upkeep=upkeep))
        return new

    if isinstance(page, PageTrouble):
        return replace(row, unreadable_rev=news.unreadable_rev, vanished=False, reason=str(page)), []
    if put_back:
        return become(reconcile.put_back(row, page, news.story.restored, merge), last), changes
    for step in news.steps:
        if step.text is not None:
            row = become(reconcile.receive(row, Page(step.text, LOOK_AGAIN), merge), step.entry)
        elif row.local_text is None:
            row = Row(row.id)  # Our deletion had been sent.
    if page is not None:
        return become(reconcile.receive(row, page, merge), last), changes
    undone = last is not None and last.ours and row.local_text == row.base_text
    return become(Row(row.id) if undone else reconcile.lose(row), last), changes

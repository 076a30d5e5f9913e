"""Whichever step a sync dies at, and whatever people do before the restart, the pages end up the same."""

import itertools
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.wiki_sync.sync.table import Crash, FolderPlace, Table, sheet, traits
from wiki_sync import durable

START = {"a": {"Strong": "1", "Big": "1"}, "b": {"Strong": "1", "Big": "2"}}

# The app and the hand editor keep to their own fields, so there is one right outcome and no conflict.
values = st.sampled_from(["1", "2", None])
moves = st.lists(
    st.tuples(st.just("app"), st.sampled_from(["a", "b", "new"]), st.just("Brave"), values)
    | st.tuples(st.just("hand"), st.sampled_from(["a", "b", "note"]), st.just("Wise"), values),
    min_size=1,
    max_size=3,
)


class Fuse:
    """Counts the moments before and after each thing that lasts, and dies from one of them on."""

    def __init__(self):
        self.left = None

    def tick(self):
        if self.left is not None:
            self.left -= 1
            if self.left < 0:
                raise Crash

    def around(self, function):
        def step(*arguments, **options):
            self.tick()
            result = function(*arguments, **options)
            self.tick()
            return result

        return step


def play(moves, table, place, expected):
    for who, page_id, key, value in moves:

        def changed(fields, key=key, value=value):
            return {name: figure for name, figure in {**fields, key: value}.items() if figure}

        if who == "app":
            table.save(page_id, sheet(**changed(traits(table.world.get(page_id, "")))) or None)
        elif text := sheet(**changed(traits(place.text(page_id) or ""))):
            place.edit(page_id, text)
        else:
            continue  # A deletion by hand waits for a person's choice.
        expected[page_id] = changed(expected.get(page_id, {}))


def survives_crash(step, before, after, path, fuse):
    """False once the sync has fewer steps than this."""
    place, expected = FolderPlace(path), dict(START)
    for page_id, fields in START.items():
        place.edit(page_id, sheet(**fields))
    table = Table(place.backend())
    table.sync()
    play(before, table, place, expected)
    table.store.put = fuse.around(table.store.put)
    fuse.left, finished = step, False
    with suppress(Crash):
        finished = table.sync().complete
    fuse.left = None
    table.restart(place.backend())
    play(after, table, place, expected)
    assert table.sync().complete
    assert table.world == place.backend().texts()[0]
    assert {page_id: traits(text) for page_id, text in table.world.items()} == {
        page_id: fields for page_id, fields in expected.items() if fields
    }
    table.database.close()
    return not finished


@settings(max_examples=12)
@given(before=moves, after=moves)
@example(
    before=[("app", "a", "Brave", "2"), ("hand", "a", "Wise", "1"), ("app", "new", "Brave", "1")],
    after=[("app", "a", "Brave", None), ("hand", "a", "Wise", "2"), ("app", "new", "Brave", None)],
)
def test_a_crash_at_any_step_converges_to_the_same_pages(before, after):
    fuse = Fuse()
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as root:
        patch.setattr("os.fsync", lambda descriptor: None)
        for owner, name in ((durable, "write_draft"), (Path, "replace"), (Path, "unlink")):
            patch.setattr(owner, name, fuse.around(getattr(owner, name)))
        for step in itertools.count():
            if not survives_crash(step, before, after, Path(root, str(step)), fuse):
                break


@pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)
def test_a_crash_around_any_call_to_a_real_wiki_saves_the_edit_exactly_once(place, table):
    fuse, web = Fuse(), table.backend._api.web
    web.fetch = fuse.around(web.fetch)
    table.start_with({f"p{step}": sheet(Strong=10) for step in range(30)})
    for step in range(30):
        page_id = f"p{step}"
        table.save(page_id, sheet(Strong=10, Big=5))
        fuse.left, finished = step, False
        with suppress(Crash):
            finished = table.sync().complete
        fuse.left = None
        table.restart(table.backend)
        assert table.sync().complete
        assert (place.text(page_id), place.revisions(page_id)) == ("Strong 10\nBig 5\n", 2)
        if finished:
            break
    assert (finished, table.changes) == (True, [])

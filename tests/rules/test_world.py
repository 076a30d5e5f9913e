"""Derived data follows every change, and is worked out again only where it must be."""

from hypothesis import given
from hypothesis import strategies as st

from app.rules.record import Note, Page, Ref
from app.rules.world import World, backlinks, index

IDS = "abcde"
filed = []


@index(Page)
def titles_linked(world, page):
    filed.append(page.id)
    for target in page.links:
        if found := world.find(target, Page):
            yield found.title, page.id


@index(Page)
def popularity(world, page):
    yield world.summary(titles_linked, page.title, len), page.id


def contents(world, of):
    return {key: sorted(world.values(of, key)) for key in list(world.keys(of))}


pages = st.builds(
    dict,
    title=st.sampled_from("XYZ"),
    links=st.lists(st.sampled_from(IDS), unique=True).map(tuple),
    merged_into=st.sampled_from([None, None, None, Ref("a"), Ref("b")]),
)


@given(st.lists(st.tuples(st.sampled_from(IDS), st.none() | pages, st.booleans()), max_size=15))
def test_indexes_kept_up_to_date_equal_those_made_afresh(changes):
    world = World()
    for page_id, page, look in changes:
        world.put(page_id, page and Note(id=page_id, **page))
        world.work_ahead(1)
        if look:
            contents(world, popularity)
    for each in (popularity, titles_linked, backlinks):
        assert contents(world, each) == contents(World(world), each)


def test_a_change_files_again_only_the_page_and_those_that_read_it():
    world = World([Note(id="a", links=("b",)), Note(id="b"), Note(id="c"), Note(id="d", links=("c",))])
    world.keys(titles_linked)
    filed.clear()
    world.put("b", Note(id="b", title="New"))
    assert world.values(titles_linked, "New") == ["a"]
    assert sorted(filed) == ["a", "b"]


def test_work_done_ahead_is_not_done_again():
    world = World([Note(id="a", links=("b",)), Note(id="b", title="B")])
    while world.work_ahead(1):
        pass
    filed.clear()
    assert world.values(titles_linked, "B") == ["a"]
    assert filed == []

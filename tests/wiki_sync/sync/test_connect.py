import pytest

from tests.wiki_sync.sync.table import MIRA, Crash, FolderPlace, Table, fail, once, picture, record_calls
from wiki_sync.connect import Occupied, connect
from wiki_sync.errors import CannotConnect, Down, RateLimited, Spam
from wiki_sync.rows import Status

PAGES = {MIRA: "Picture mira.png\n", "note": "Text one\n", "start": "Game Panorama\n"}


@pytest.fixture
def table(folder_place):
    table = Table(folder_place.backend())
    table.album["mira.png"] = picture()
    return table.start_with(PAGES)


@pytest.fixture
def new(tmp_path):
    return FolderPlace(tmp_path / "new")


@pytest.fixture
def move(tmp_path):
    def move(table, backend, **options):
        table.restart(backend)
        options.setdefault("on_switch", table.reload)
        return connect(table.syncer, tmp_path / "staging", **options)

    return move


def everything(table):
    return [table.database.run(f"SELECT * FROM {name}") for name in ("pages", "page_pictures", "page_home")]


@pytest.mark.parametrize("place", ["dokuwiki", "mediawiki"], indirect=True)
def test_a_campaign_goes_to_a_wiki_through_a_crash_and_is_taken_up_from_it(place, table, move):
    options = {"convert": lambda page_id, text: f"{text}Converted yes\n"}
    backend = place.backend()
    once(backend, "write", after=fail(Crash()), when=lambda edit: edit.page_id == "note")
    with pytest.raises(Crash):
        move(table, backend, **options)
    assert move(table, place.backend(), **options).complete
    assert table.world["note"] == place.text("note") == "Text one\nConverted yes\n"
    assert [place.revisions(page_id) for page_id in PAGES] == [1, 1, 1]
    fresh = Table(place.backend())
    assert move(fresh, place.backend()).complete
    assert (fresh.world, fresh.album) == (table.world, table.album)


def test_an_interruption_leaves_the_store_whole_and_play_meanwhile_is_carried_over(
    table, new, move, tmp_path
):
    backend, before = new.backend(), everything(table)
    once(backend, "write", before=fail(Down()), when=lambda edit: edit.page_id == "start")
    with pytest.raises(Down):
        move(table, backend)
    assert everything(table) == before
    table.save(MIRA, "Picture mira.png\nStrong 10\n")
    table.save("note", None)
    new.edit(MIRA, "Picture mira.png\nBig 5\n")
    assert move(table, new.backend()).complete
    expected = {MIRA: "Picture mira.png\nBig 5\nStrong 10\n", "start": "Game Panorama\n"}
    assert table.world == new.backend().texts()[0] == expected
    assert list(tmp_path.glob("staging*")) == []


def test_an_action_during_the_move_is_kept(table, new, move):
    backend = new.backend()
    once(backend, "write", after=lambda: table.save(MIRA, "Strong 10\n"))
    assert move(table, backend, convert=lambda page_id, text: text.upper()).complete
    assert new.text(MIRA) == table.world[MIRA] == "STRONG 10\n"


def test_the_switch_can_be_called_off(table, new, move):
    before = everything(table)
    with pytest.raises(KeyError):
        move(table, new.backend(), on_switch=fail(KeyError()))
    assert everything(table) == before


def test_our_own_pages_are_adopted_and_others_taken_up(table, new, move):
    new.edit("start", "Game Panorama")
    new.edit("note", "Text one\n")
    new.edit("theirs", "Text\n")
    new.edit(MIRA, PAGES[MIRA])
    table.save("note", "Text two\n")
    backend = new.backend()
    calls = record_calls(backend, "write")
    assert move(table, backend).complete
    assert (calls, new.text("note"), table.world["theirs"]) == (["write"], "Text two\n", "Text\n")
    assert backend.download("mira.png") == picture()


def test_a_different_page_is_refused_before_anything_is_written_or_kept_as_a_conflict(table, new, move):
    new.edit("start", "Game Chess\n")
    for _ in range(2):
        with pytest.raises(Occupied, match="already there: start"):
            move(table, new.backend())
    assert new.backend().texts()[0] == {"start": "Game Chess\n"}
    assert move(table, new.backend(), keep_both=True).waiting == {Status.CONFLICT: 1}
    assert (table.store.state("start").theirs, new.text("start")) == ("Game Chess\n", "Game Chess\n")


def test_connecting_again_to_the_same_home_only_syncs(table, new, move):
    move(table, new.backend())
    new.edit("note", "Text two\n")
    assert move(table, new.backend()).complete
    assert table.world["note"] == "Text two\n"


def test_the_rate_limit_is_waited_out(table, new, move, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    backend, stages = new.backend(), []
    once(backend, "write", before=fail(RateLimited()), when=lambda edit: edit.page_id == "start")
    assert move(table, backend, progress=lambda *stage: stages.append(stage)).complete
    assert ("Waiting for the wiki's rate limit", 2, 3) in stages


def test_a_refused_page_does_not_stop_the_move(table, new, move):
    backend = new.backend()
    write = backend.write
    backend.write = lambda edit: fail(Spam())() if edit.page_id == "note" else write(edit)
    assert move(table, backend).waiting == {Status.STUCK: 1}
    assert table.world == PAGES


def test_an_open_conflict_must_be_settled_first(table, folder_place, new, move):
    folder_place.edit("note", "Text theirs\n")
    table.save("note", "Text ours\n")
    table.sync()
    with pytest.raises(CannotConnect, match="in conflict"):
        move(table, new.backend())


def test_a_campaign_that_is_nowhere_is_refused(new, move):
    with pytest.raises(CannotConnect, match="Check its spelling"):
        move(Table(new.backend()), new.backend())

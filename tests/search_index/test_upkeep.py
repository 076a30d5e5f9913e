import shutil
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from search_index import Document, Passage, SearchIndex, engine, shelf
from tests.search_index.generated import FACETS, Library


def page(id, text):
    return Document(id, id.title(), (), [Passage("", text)])


def found(index, query):
    return [hit.id for hit in index.search(query).hits]


@pytest.fixture
def library():
    return Library(page("mira", "sails"), page("harl", "rows"), page("guild", "trades"))


def test_additions_changes_and_removals_become_searchable(open_index, library):
    index = open_index(library)
    library.update(mira=page("mira", "swims"), zoe=page("zoe", "swims"))
    del library["harl"]
    index.changed(["mira", "zoe", "harl"])
    index.flush()
    assert [found(index, query) for query in ("swims", "sails", "harl")] == [["mira", "zoe"], [], []]


@pytest.mark.parametrize("in_bulk", [False, True])
@pytest.mark.slow
def test_changes_become_searchable_with_nobody_waiting_for_them(open_index, library, in_bulk):
    index = open_index(library)
    for id in ("ann", "bo"):
        library[id] = page(id, "swims")
        index.changed([id], in_bulk=in_bulk)
    deadline = time.monotonic() + 30
    while len(found(index, "swims")) < 2 and time.monotonic() < deadline:
        time.sleep(0.02)
    assert found(index, "swims") == ["ann", "bo"]


def test_a_restart_reads_only_what_changed_meanwhile(open_index, library, tmp_path):
    library["zoe"] = page("zoe", "prays")
    open_index(library, tmp_path).close()
    library["mira"] = page("mira", "swims")
    del library["harl"]
    library.reads.clear()
    index = open_index(library, tmp_path)
    assert library.reads == ["mira"]
    assert [found(index, query) for query in ("swims", "sails", "rows", "trades")] == [
        ["mira"],
        [],
        [],
        ["guild"],
    ]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"sail", b"soil"),
        lambda data: data.removesuffix(shelf.FORMAT) + b"0",
    ],
    ids=["emptied", "cut short", "altered", "another format"],
)
def test_an_unusable_index_is_rebuilt(open_index, library, tmp_path, damage):
    open_index(library, tmp_path).close()
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    library.reads.clear()
    assert found(open_index(library, tmp_path), "sails") == ["mira"]
    assert library.reads == ["mira", "harl", "guild"]


def test_losing_the_folder_while_open_loses_no_hits(open_index, library, tmp_path):
    open_index(library, tmp_path / "index").close()
    index = open_index(library, tmp_path / "index")
    shutil.rmtree(tmp_path / "index")
    (tmp_path / "index").write_text("a file in its way")
    library["zoe"] = page("zoe", "sails")
    index.changed(["zoe"])
    index.flush()
    assert found(index, "sails") == ["mira", "zoe"]
    index.close()


def test_a_change_during_a_build_is_not_undone_by_it(library):
    reached, release = threading.Event(), threading.Event()

    def document(id):
        if id == "guild":
            reached.set()
            release.wait(30)
        return library[id]

    library.document = document
    index = SearchIndex(None, library, FACETS)
    assert reached.wait(30)
    library["mira"] = page("mira", "swims")
    index.changed(["mira"])
    assert index.search("swims").building
    release.set()
    index.flush()
    assert (found(index, "swims"), found(index, "sails"), index.search("").building) == (["mira"], [], False)
    index.close()


def test_many_small_changes_leave_each_document_once_and_the_index_small(open_index, library, tmp_path):
    index = open_index(library, tmp_path)
    for number in range(60):
        library[f"gull{number % 3}"] = page(f"gull{number % 3}", f"flies {number}")
        index.changed([f"gull{number % 3}"])
        index.flush()
    assert (index.search("flies").total, found(index, "59"), found(index, "56")) == (3, ["gull2"], [])
    index.close()
    assert len(shelf.read(tmp_path)) < 100


def test_a_document_that_cannot_be_read_does_not_stop_the_rest(open_index, library, caplog):
    library.document = {"mira": library["mira"], "guild": library["guild"]}.__getitem__
    assert found(open_index(library), "trades") == ["guild"]
    assert caplog.messages == ["harl could not be read, and is left out of searches."]


def test_indexes_in_memory_share_nothing_and_need_no_disk(open_index, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with ThreadPoolExecutor(10) as pool:
        indexes = list(pool.map(open_index, [Library(page(f"s{n}", "secret")) for n in range(10)]))
    assert [found(index, "secret") for index in indexes] == [[f"s{n}"] for n in range(10)]
    assert list(tmp_path.iterdir()) == []


def test_compiling_whoosh_prints_no_warning(tmp_path):
    # Whoosh alone is compiled afresh: whatever was imported before keeps its cached bytecode.
    script = (
        f"import sys, anyascii, rapidfuzz; sys.pycache_prefix = {str(tmp_path)!r};"
        "import search_index, whoosh.codec.whoosh3, whoosh.writing"
    )
    run = subprocess.run([sys.executable, "-Walways", "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


def test_a_change_overtakes_the_rest_of_a_bulk(open_index, library):
    index, read = open_index(library), []

    def document(id):
        read.append(id)
        if read == ["gull0"]:
            library["mira"] = page("mira", "swims")
            index.changed(["mira"])
        return library[id]

    gulls = [f"gull{number}" for number in range(5)]
    library.document = document
    library.update({id: page(id, "flies") for id in gulls})
    index.changed(gulls, in_bulk=True)
    index.flush()
    assert read == ["gull0", "mira", *gulls[1:]]
    assert (found(index, "flies"), found(index, "swims"), found(index, "sails")) == (gulls, ["mira"], [])


@pytest.mark.parametrize(("rows", "merged"), [(9, True), (10, False)])
def test_only_small_segments_are_merged(monkeypatch, rows, merged):
    monkeypatch.setattr(engine, "_SMALL", 10)
    files = engine.empty()
    for _ in range(10):
        files = engine.write(files, [[{"text": ["eel"], "stored": 0}]] * rows, ())

    sizes = [size for _, _, size in engine.Reader(files).segments()]
    assert (sum(sizes), len(sizes) < 10) == (10 * rows, merged)

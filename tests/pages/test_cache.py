import pickle
from dataclasses import asdict
from pathlib import Path

import pytest

from app.pages import Codec, cache
from app.pages.cache import read_all
from tests.support.tables import SAMPLES
from wiki_sync.backends.folder import Folder
from wiki_sync.markup import markup_for

TEXTS = Folder(SAMPLES / "saltmarch").texts()[0] | Folder(SAMPLES / "great-city").texts()[0]


class Watched(Codec):
    def __init__(self, dialect="dokuwiki", campaign="saltmarch"):
        super().__init__(markup_for(dialect, campaign))
        self.reads = []

    def read(self, page_id, text):
        self.reads.append(page_id)
        return super().read(page_id, text)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "WORTH_KEEPING", 2)
    read_all(Watched(), TEXTS, tmp_path / "kept")
    return tmp_path / "kept"


def reads(texts, file, **markup):
    """The pages that had to be read afresh. Every page must be right, down to its line numbers."""
    codec, fresh = Watched(**markup), Watched(**markup)
    pages = read_all(codec, texts, file)
    assert list(map(asdict, pages)) == [asdict(fresh.read(*each)) for each in texts.items()]
    return codec.reads


def test_pages_that_were_read_before_are_not_read_again(file):
    assert reads(TEXTS, file) == []


def test_a_changed_or_copied_text_is_read_again_and_then_kept(file):
    texts = TEXTS | {"session/1": "====== Another ======", "session/2": TEXTS["session/1"]}
    assert reads(texts, file) == ["session/1", "session/2"]
    assert reads(texts, file) == []


@pytest.mark.parametrize("markup", [{"dialect": "mediawiki"}, {"campaign": "elsewhere"}])
def test_nothing_is_kept_across_a_change_of_markup_or_name(file, markup):
    assert reads(TEXTS, file, **markup) == list(TEXTS)


def test_nothing_is_kept_across_a_change_of_code(file, monkeypatch):
    monkeypatch.setattr(cache, "_CODE", "the next release")
    assert reads(TEXTS, file) == list(TEXTS)


@pytest.mark.parametrize("damage", [lambda data: data[:999], lambda data: data.replace(b"Mira", b"Myra")])
def test_a_damaged_file_is_replaced(file, damage):
    file.write_bytes(damage(file.read_bytes()))
    assert reads(TEXTS, file) == list(TEXTS)
    assert reads(TEXTS, file) == []


def test_a_file_that_cannot_be_written_is_done_without(file):
    assert reads(TEXTS, file / "under-a-file") == list(TEXTS)


def test_a_file_that_names_anything_but_records_is_not_used(file):
    class Touching:
        def __reduce__(self):
            return Path.touch, (file.with_name("touched"),)

    data = pickle.dumps({b"": Touching()})
    file.write_bytes(cache._seal(Watched(), data) + data)
    assert reads(TEXTS, file) == list(TEXTS)
    assert not file.with_name("touched").exists()

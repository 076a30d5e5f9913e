"""Search with the real model, which is fetched on the first run."""

from collections import Counter

import pytest

from app.campaign.search import searching
from search_index import Document, Model, Passage, SearchIndex, meaning
from tests.campaign.search import everyday
from tests.campaign.search.real_record import RealRecord, sessions_in
from tests.search_index.generated import FACETS, Library
from tests.support.shared import shared
from tests.support.tables import Table

pytestmark = pytest.mark.slow
MIRA, HARL = "character/mira-voss", "character/old-harl"


@pytest.fixture(scope="session")
def loaded():
    model = Model()
    model.start()
    model.wait()
    assert model.ready
    return model


@pytest.fixture(autouse=True)
def model(loaded, monkeypatch):
    monkeypatch.setattr(searching, "MODEL", loaded)
    return loaded


def ask(person, query):
    return person.json("search", q=query, wait=1)


def pages(person, query):
    return [hit["page"] for hit in ask(person, query)["results"]]


def test_a_page_is_found_by_other_words_and_nonsense_finds_nothing(saltmarch, write):
    write({"wake": "The wake\nMourners carried the coffin to the graveyard, weeping."})
    ann = saltmarch["Ann"]
    assert pages(ann, "sad people at a funeral")[0] == "wake"
    assert HARL in pages(ann, "ships")
    assert "Navigation" in ask(ann, "who knows about ships?")["answer"]
    assert [pages(ann, each) for each in ("xqzvk plomf", "blorf", "quarterly tax spreadsheet")] == [
        [],
        [],
        [],
    ]
    assert "words alone" not in ann.html("search", q="ships")


def test_a_secret_is_found_by_meaning_and_changes_nothing_for_another_seat(saltmarch):
    queries = ("a striped horse", "Harl murdered someone", "zebra", "who knows about ships?")
    before = [ask(saltmarch["Ann"], each) for each in queries]
    saltmarch["Gita"].do("keep-secret", page=HARL, text="He killed his brother, and rides a zebra.")
    assert ask(saltmarch["Gita"], "a murder in the family")["secrets"]["total"] == 1
    assert [ask(saltmarch["Ann"], each) for each in queries] == before


@pytest.mark.parametrize("private", ["", "secrets"])
def test_a_restart_embeds_only_what_changed_and_survives_a_damaged_file(
    model, monkeypatch, tmp_path, private
):
    library = Library(Document("wake", "Wake", (), [Passage("", "Mourners carried the coffin.")]))
    embedded, embed = [], model.embed
    monkeypatch.setattr(model, "embed", lambda text: embedded.append(text) or embed(text))

    def restart():
        embedded.clear()
        index = SearchIndex(tmp_path, library, FACETS, model, private=private)
        index.flush()
        assert [hit.id for hit in index.search("funeral").hits] == ["wake"]
        index.close()
        return sorted(embedded)

    first = restart()
    assert ("mourners carried the coffin." in first, restart()) == (True, [])
    assert any(b"coffin" in file.read_bytes() for file in tmp_path.iterdir()) != bool(private)
    for file in tmp_path.glob("*.sqlite"):
        file.write_bytes(b"damaged" * 999)
    assert restart() == first
    library["gull"] = Document("gull", "Gull", (), [])
    assert set(restart()) == {"gull"}


def test_where_the_model_cannot_be_fetched_search_works_on_words_and_says_so(monkeypatch, import_sample):
    def offline():
        raise OSError("no network")

    monkeypatch.setattr(meaning, "_open", offline)
    monkeypatch.setattr(searching, "MODEL", Model())
    searching.start_model()
    ann = import_sample("saltmarch")["Ann"]
    assert (pages(ann, "ships"), ask(ann, "ships")["meaning"]) == ([MIRA], "unavailable")
    assert "could not be fetched" in ann.html("search", q="ships")


def test_everyday_questions_are_answered_and_none_wrongly(tmp_path):
    judged = everyday.judge(tmp_path, meaning=True)
    assert [each for each in judged if each[0] == "wrong"] == []
    assert Counter(verdict for verdict, *_ in judged)["right"] >= 0.95 * len(judged)


def test_the_right_session_of_a_real_record_is_found(app, library, tmp_path):
    record = RealRecord(shared("real-record"))
    host = Table(app, library.import_folder(record.write(tmp_path))).host
    assert record.score(lambda query: sessions_in(ask(host, query))).total() >= 74

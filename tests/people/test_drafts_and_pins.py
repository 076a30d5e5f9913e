"""What the GM keeps about a draft stays with it, and no move on it names it to the table."""

import pytest

from tests.support.tables import picture

MAP = "map/coast"


@pytest.fixture
def gita(saltmarch):
    gita = saltmarch["Gita"]
    gita.do("make-map", name="Coast", picture=gita.upload(picture("coast")))
    gita.do("write-note", title="Lair", hidden=True)
    gita.do("hide-pin", map=MAP, page="note/lair", across=1, down=2)
    return gita


def test_a_hidden_pin_stays_on_its_draft_when_a_player_takes_the_id(saltmarch, gita):
    saltmarch["Ann"].do("write-note", title="Lair")
    assert [each["card"]["id"] for each in gita.json(MAP)["markers"]] == ["note/lair-draft"]


def test_a_pin_is_revealed_without_the_name_that_its_draft_once_had(saltmarch, gita):
    gita.do("rename", page="note/lair", title="Old mill")
    page = gita.do("reveal-draft", page="note/lair")["page"]
    gita.do("pin-page", map=MAP, page=page, across=1, down=2)
    assert [(each["card"]["id"], each["hidden"]) for each in gita.json(MAP)["markers"]] == [(page, False)]
    assert "lair" not in saltmarch.text(MAP).lower()


@pytest.mark.parametrize("page", ["note/lair", "Lair"])
def test_a_move_that_changes_no_page_does_not_name_a_draft(saltmarch, gita, page):
    gita.attempt("dismiss-notice", page=page)
    assert "lair" not in saltmarch["Ann"].html("changes").lower()

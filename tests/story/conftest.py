import pytest

from app.campaign.people.founding import Founding
from tests.support.inbox import serving
from tests.support.tables import Table


@pytest.fixture
def fen(app, library):
    """Any, with a scene in play. Ann plays Mira, and Gita is the GM."""
    table = Table(app, library.found(Founding(title="Fen", game="Any", gm="Gita", players="Ann, Bo")))
    table["Ann"].do("create-character", name="Mira")
    table["Ann"].do("play-character", character="Mira")
    table.opening = table["Gita"].do("open-scene", name="The Quay", cast=["Mira"])["change"]
    return table


@pytest.fixture
def inbox():
    with serving() as server:
        yield server

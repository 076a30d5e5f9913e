from contextlib import closing

import pytest

from app.campaign.library import Library
from app.settings import Settings
from app.web import create_app
from tests.durability.homes import connect
from tests.support.tables import Table


@pytest.fixture
def install(wiki, tmp_path):
    """`install(name)` takes the campaign up from the wiki, in a fresh data folder."""
    with closing(Library(tmp_path / "other")) as library:

        def take_up(name):
            connect(library, wiki, name)
            return Table(create_app(library, Settings(data=library.data)), library.find(name))

        yield take_up

import pytest

from tests.durability.homes import Home


@pytest.fixture
def table(import_sample, campaign_name):
    """Saltmarch in its folder, under a name that is free on the wikis."""
    return import_sample("saltmarch", campaign_name)


@pytest.fixture(params=["folder", "dokuwiki", "mediawiki"])
def place(request, table):
    """Where the table's record is kept."""
    home = Home(table, None if request.param == "folder" else request.getfixturevalue(request.param))
    if home.wiki:
        home.connect()
    return home

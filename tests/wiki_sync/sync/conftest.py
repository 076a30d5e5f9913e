import pytest

from tests.wiki_sync.sync.table import FolderPlace, Table, WikiPlace


@pytest.fixture
def folder_place(tmp_path):
    return FolderPlace(tmp_path / "pages")


@pytest.fixture(params=["folder", "dokuwiki", "mediawiki"])
def place(request, folder_place, campaign_name):
    if request.param == "folder":
        return folder_place
    return WikiPlace(request.getfixturevalue(request.param), campaign_name)


@pytest.fixture
def table(place):
    table = Table(place.backend())
    yield table
    table.backend.close()
    table.database.close()

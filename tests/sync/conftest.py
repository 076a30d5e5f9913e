import pytest

from tests.sync.table import FolderPlace, Table, WikiPlace


@pytest.fixture(params=["folder", "dokuwiki", "mediawiki"])
def place(request, tmp_path, campaign_name):
    if request.param == "folder":
        return FolderPlace(tmp_path / "pages")
    return WikiPlace(request.getfixturevalue(request.param), campaign_name)


@pytest.fixture
def table(place):
    table = Table(place.backend())
    yield table
    table.backend.close()
    table.database.close()

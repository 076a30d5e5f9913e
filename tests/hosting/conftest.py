import pytest

from tests.hosting.servers import Servers


@pytest.fixture
def servers(tmp_path):
    started = Servers(tmp_path)
    yield started
    started.stop_all()


@pytest.fixture(params=["saltmarch", "great-city"])
def table_of_each_game(request, import_sample):
    return import_sample(request.param)

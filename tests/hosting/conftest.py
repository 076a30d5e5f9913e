import pytest

from tests.hosting.servers import Servers


@pytest.fixture
def servers(tmp_path):
    started = Servers(tmp_path)
    yield started
    started.stop_all()

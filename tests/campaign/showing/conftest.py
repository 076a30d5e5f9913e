import pytest

from tests.durability.homes import Home


@pytest.fixture
def home(import_sample, campaign_name, wiki):
    """Saltmarch on a real wiki."""
    home = Home(import_sample("saltmarch", campaign_name), wiki)
    job = home.try_to_connect()
    assert job["result"]["complete"], job
    return home

import pytest

from tests.wiki_sync.markup.strategies import MARKUPS


@pytest.fixture(params=MARKUPS, ids=lambda markup: markup.dialect, scope="session")
def markup(request):
    return request.param

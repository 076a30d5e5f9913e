import pytest

from search_index import SearchIndex
from tests.search_index.generated import FACETS


@pytest.fixture(scope="module")
def open_index():
    """Opens an index and waits for it to catch up."""
    opened = []

    def open_index(library, folder=None):
        index = SearchIndex(folder, library, FACETS)
        opened.append(index)
        index.flush()
        return index

    yield open_index
    for index in opened:
        index.close()

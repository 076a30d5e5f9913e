import pytest

from app.rules.element import plain


@pytest.fixture
def told():
    """`told(table, "session/2")` is that page's recap as it is read aloud: the lines under each heading."""

    def read(table, page_id):
        sections = table.campaign.world.page(page_id).sections
        return {
            each.heading: [plain(line).removeprefix("- ").strip() for line in each.text.splitlines() if line]
            for each in sections
        }

    return read

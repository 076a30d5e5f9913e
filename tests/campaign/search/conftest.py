import re

import pytest


@pytest.fixture
def write(saltmarch):
    """Puts a page into Saltmarch as if it were typed on the wiki. `@kind/slug` is a link."""

    def write(pages):
        for page_id, text in pages.items():
            file = saltmarch.file(page_id)
            file.parent.mkdir(exist_ok=True)
            file.write_text(typed(text), encoding="utf-8")
        saltmarch.sync()
        saltmarch.campaign.search.flush()

    return write


def typed(text):
    title, *lines = re.sub(r"@(\w+)/([\w-]+)", r"[[saltmarch:\1:\2|\2]]", text).split("\n")
    return "\n".join([f"====== {title} ======", "", *lines, ""])

"""What Windows would trip over, as far as Linux can show it."""

import pytest


@pytest.mark.parametrize("title", ["Con", "NUL", "Com1"])
def test_no_file_of_the_record_is_named_like_a_device(saltmarch, title):
    page_id = saltmarch["Ann"].do("write-note", title=title, text="Low water.")["page"]
    saltmarch.sync()
    assert not saltmarch.file(page_id).exists()
    saltmarch.file(f"{page_id}_").write_text(saltmarch.text(page_id).replace("Low", "High"), encoding="utf-8")
    saltmarch.sync()
    assert saltmarch.campaign.world.page(page_id).description == "High water."

"""Markdown as it is read aloud, in a list's excerpts and in answers."""

import pytest

from app.rules.element import plain


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("We met [](character/old-harl#Debts).", "We met Old Harl."),
        ("We met [him](character/old-harl).![](harl)", "We met him."),
    ],
)
def test_a_link_with_no_label_is_its_pages_name(markdown, words):
    assert plain(markdown) == words

"""Whatever is typed as a description is written as the preview showed it."""

import random
import re
from dataclasses import replace

import pytest

from app.pages.codec import codec_for
from app.pages.typed_prose import write_typed
from app.rules.character import Character, Trait
from app.rules.record import Note
from app.rules.world import World
from wiki_sync.markup import Resolver, from_markdown, to_html

HOB = Character(
    id="character/hob",
    title="Hob",
    old_names=("The Miller",),
    traits=(Trait(name="Sly", rating=5, reputation=0),),
)
PIECES = [
    *("Plain words.", "Two\nlines", "See [[the miller]].", "**Bold** and ~~gone~~", "Created by: nobody"),
    *("# Top", "## Middle", "### Low", "- One\n    - Two", "1. First\n2. Second", "> Said\n> twice"),
    *(
        "| A | B |\n|---|---|\n| 1 | [[Hob]] |",
        "```\n## code [[Hob]]\n```",
        "Ruled\n\n---\n\n## Off",
        "Above\n\n---",
        "![](a.jpg)",
    ),
    *("`{{Coins}}`{=wiki}", "```wiki\n{{Navbox}}\n```", "\\# Not a heading"),
]
ANYWHERE = Resolver(lambda link: link.page, lambda image: image.file)


def shown(blocks):
    """But for spacing, and the size of a heading."""
    return re.sub(r"[\s\u200b]|(?<=h)\d", "", to_html(blocks, ANYWHERE))


@pytest.mark.parametrize("dialect", ["dokuwiki", "mediawiki"])
@pytest.mark.parametrize("page", [HOB, Note(id="note/cargo", title="Cargo")], ids=["character", "note"])
def test_a_new_page_says_what_was_typed_and_gains_no_fact(dialect, page):
    codec, chance = codec_for(dialect, "fen"), random.Random(17)
    for _ in range(60):
        typed = "\n\n".join(chance.sample(PIECES, chance.randint(1, 5)))
        text = write_typed(codec, World([HOB]), replace(page, description=typed), None)
        meant = from_markdown(
            typed, headings=True, breaks=True, target=lambda name, is_picture: None if is_picture else HOB.id
        )
        assert shown(codec.prose(page.id, text)) == shown(meant), typed
        assert replace(codec.read(page.id, text), description="", sections=()) == page, typed

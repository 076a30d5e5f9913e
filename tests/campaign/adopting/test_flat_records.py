"""Records in which little but a page's own words tells what it is."""

import re

import pytest

from app.campaign.adopting import likeness
from app.campaign.adopting.grouping import holders, propose
from search_index import Model
from tests.campaign.adopting import layouts
from tests.campaign.adopting.test_whole_records import record
from wiki_sync.places.survey import Survey
from wiki_sync.places.table import WikiPage

RIGHT = [  # How many pages without the model, and with it.
    ("deep-water.dokuwiki", 26, 26),
    ("dust-county.mediawiki", 26, 27),
    ("neon.vault", 26, 27),
    ("zoutkust.mediawiki", 26, 26),
]


@pytest.fixture(scope="module")
def model():
    model = Model()
    model.start()
    model.wait()
    assert model.ready
    return model


def kinds_in(survey, model):
    table = propose(survey, model)
    return {title: table[group].kind for title, group in holders(table, survey.pages).items()}


def count_right(name, model):
    right, texts = ({t.removesuffix(".md"): v for t, v in each.items()} for each in record(name))
    pages = [WikiPage(t, "1", tuple(re.findall(r"\[\[Category:(.*?)\]\]", texts[t]))) for t in texts]
    got = kinds_in(Survey("mediawiki", tuple(pages), texts), model)
    return sum(got[title] == kind for title, kind in right.items())


@pytest.mark.parametrize(("name", "least", "_"), RIGHT)
def test_without_the_model(name, least, _):
    assert count_right(name, Model()) >= least


@pytest.mark.slow
@pytest.mark.parametrize(("name", "_", "least"), RIGHT)
def test_with_the_model(model, name, _, least):
    assert count_right(name, model) >= least


@pytest.mark.slow
def test_the_model_reads_only_so_many_pages(model, monkeypatch):
    layout = (
        "character | Ruk | | Big. Quiet. Good with an axe.\ncharacter | Gus | | Bald, gruff and very loyal."
    )
    survey, right = layouts.survey_of(layout, "mediawiki")
    assert kinds_in(survey, model) == right
    monkeypatch.setattr(likeness, "MOST_PAGES", 1)
    assert sorted(kinds_in(survey, model).values()) == ["character", "note"]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["NESTED", "GERMAN"])
def test_the_model_leaves_lore_and_other_languages_alone(model, layout):
    survey, _ = layouts.survey_of(getattr(layouts, layout), "dokuwiki", layouts.PARENTS)
    assert kinds_in(survey, model) == kinds_in(survey, None)

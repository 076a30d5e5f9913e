import pytest

from wiki_sync.markup.naming import DokuWikiNaming, MediaWikiNaming

DOKUWIKI, MEDIAWIKI = DokuWikiNaming("great-city"), MediaWikiNaming("great-city")


def test_titles_and_media_names():
    assert (DOKUWIKI.title("denizen/zoe"), DOKUWIKI.media("a.jpg")) == (
        "great-city:denizen:zoe",
        "great-city:art:a.jpg",
    )
    assert (MEDIAWIKI.title("denizen/zoe"), MEDIAWIKI.media("a.jpg")) == (
        "Great-city/denizen/zoe",
        "Great-city-a.jpg",
    )


@pytest.mark.parametrize(
    ("naming", "title", "page_id"),
    [
        (DOKUWIKI, "great-city:notes:house_rules", "notes/house-rules"),
        (DOKUWIKI, "great-city2:start", None),
        (DOKUWIKI, "great-city", None),
        (MEDIAWIKI, "Great-city/Notes/House rules", "notes/house-rules"),
        (MEDIAWIKI, "Talk:Great-city/start", None),
        (MEDIAWIKI, "Great-city/", None),
    ],
)
def test_page_ids(naming, title, page_id):
    assert naming.page_id(title) == page_id


@pytest.mark.parametrize(
    ("naming", "other", "media"),
    [(DOKUWIKI, MEDIAWIKI, "wiki:χάρτης_1.png"), (MEDIAWIKI, DOKUWIKI, "Great-city-Old_map_(2).JPG")],
)
def test_a_guest_picture_keeps_its_media_name_and_is_ours_on_the_other_wiki(naming, other, media):
    file = naming.file(media)
    assert (naming.is_guest(file), naming.media(file)) == (True, media)
    assert (other.is_guest(file), other.file(other.media(file))) == (False, file)

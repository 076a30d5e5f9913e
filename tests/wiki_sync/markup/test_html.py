from tests.wiki_sync.markup.strategies import DOKUWIKI, PAGE
from wiki_sync.markup import Resolver, inline_to_html, to_html
from wiki_sync.markup.blocks import Code, Foreign, Image, Link, Url

RESOLVER = Resolver(
    link=lambda link: "/start" if link.page == "start" else None,
    picture=lambda image: "/a.png" if image.file == "a.png" else None,
)


def test_every_kind_of_block_is_shown():
    text = (
        "== A ==\na\nb\\\\ c\n\nd\n  * e\n    - f\n  * g\n  - h\n"
        "^ i ^\n| j |\n----\n~~NOTOC~~\n<code><k></code>"
    )
    assert to_html(DOKUWIKI.parse(text, PAGE), RESOLVER) == (
        '<h5 id="a">A</h5><p>a\nb<br>c</p><p>d</p>'
        "<ul><li>e<ol><li>f</li></ol></li><li>g</li></ul><ol><li>h</li></ol>"
        '<div class="table"><table><tbody><tr><th>i</th></tr><tr><td>j</td></tr></tbody></table></div>'
        "<hr><pre><code>&lt;k&gt;</code></pre>"
    )


def test_links_and_pictures_go_where_the_resolver_says():
    content = (Link("start", "a"), Link("gone"), Image("a.png", '"b', 20), Image("gone.png", "c"))
    assert inline_to_html(content, RESOLVER) == (
        '<a href="/start" rel="noopener noreferrer">a</a><span class="missing">gone</span>'
        '<img src="/a.png" alt="&quot;b" width="20" loading="lazy"><span class="missing">c</span>'
    )


def test_text_stays_text():
    content = ("<b>", Code("<i>"), Foreign("x", "<script>"), Url("javascript:alert(1)", "a"))
    assert inline_to_html(content, RESOLVER) == "&lt;b&gt;<code>&lt;i&gt;</code>&lt;script&gt;a"


def test_an_unsafe_address_from_the_resolver_is_filtered_out():
    careless = Resolver(link=lambda link: link.page, picture=lambda image: None)
    assert (
        inline_to_html((Link("javascript:alert(1)", "a"),), careless) == '<a rel="noopener noreferrer">a</a>'
    )

"""Text and content thick with the punctuation that means something to a wiki or to Markdown."""

from hypothesis import strategies as st

from wiki_sync.markup import DokuWikiMarkup, MediaWikiMarkup
from wiki_sync.markup.blocks import Code, Emphasis, Image, Link, Literal, Strong, Url

DOKUWIKI, MEDIAWIKI = MARKUPS = DokuWikiMarkup("saltmarch"), MediaWikiMarkup("saltmarch")
PAGE = "character/mira-voss"

FRAGMENTS = [
    *"*/_'%[]{}()<>|^\\~=-:;#!&`.,+ \t\n",
    *("a", "Z", "é", "龍", "30", "1. ", "  ", "\xa0", "\u2060", "\ufeff", "**", "//", "''", "'''", "%%"),
    *("__",),
    *("[[", "]]", "{{", "}}", "((", "))", "{|", "|}", "|-", "||", "!!", "==", "----", ":::", "\\\\ ", "~~~~"),
    *("<nowiki>", "</nowiki>", "<nowiki/>", "<code>", "</code>", "<pre>", "</pre>", "<!--", "-->", "<br>"),
    *("<b>",),
    *("<ref>", "</ref>", "<del>", "</del>", "<script>", "&amp;", "&#91;", "{{subst:x}}", "~~NOTOC~~"),
    *("__TOC__",),
    *("http://", "http:", "https://example.org", "www.example.org", "a@example.org", "mailto:a", "file://"),
    *("File:", "x.png", "saltmarch:", "Saltmarch/", "../", "thumb", "9px", ":-)", "8-)", "m(", "LOL", "(c)"),
]
SOURCE_FRAGMENTS = [
    *FRAGMENTS,
    "\r\n",
    "\r",
    "\x00",
    "\n  * ",
    "\n* ",
    "\n| ",
    "\n! ",
    "\n^ ",
    "\n{|\n",
    "\n\n",
]


def _runs_of(fragments, most):
    return st.lists(st.sampled_from(fragments), max_size=most).map("".join)


texts = _runs_of(FRAGMENTS, 8) | st.text(max_size=8)
sources = _runs_of(SOURCE_FRAGMENTS, 40)
_labels = _runs_of(FRAGMENTS, 3)
_leaves = st.one_of(
    _labels,
    st.builds(Literal, _labels),
    st.builds(Code, _labels),
    st.builds(Link, st.sampled_from(["start", "element/tide-guild"]), _labels, _labels),
    st.builds(Url, _labels.map("https://example.org/{}".format), _labels),
    st.builds(Image, st.just("mira.jpg"), _labels, st.sampled_from([None, 320])),
)


def _styled(children):
    runs = st.lists(children, max_size=3).map(tuple)
    return st.builds(Strong, runs) | st.builds(Emphasis, runs)


contents = st.lists(_leaves | _styled(_leaves | _styled(_leaves)), max_size=4).map(tuple)

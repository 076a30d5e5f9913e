"""What is pasted keeps its structure. The samples have the shape of each program's clipboard."""

import pytest

from wiki_sync.markup import to_markdown
from wiki_sync.markup.from_clipboard import from_clipboard


def word_item(level, marker, words):
    return f"""<p class=MsoListParagraphCxSpMiddle style='text-indent:-18.0pt;mso-list:l0 level{level} lfo1'>
<![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:Ignore'>{marker}<span
style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp; </span></span></span><![endif]>{words}<o:p></o:p></p>\n\n"""


WORD = f"""<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><title>Notes</title>
<style><!-- p.MsoNormal {{margin:0cm}} --></style></head><body lang=EN-GB><!--StartFragment-->
<h2>The <span lang=EN-US>ford</span><o:p></o:p></h2>
<p class=MsoNormal>We crossed\r\nat <b style='mso-bidi-font-weight:normal'>dusk</b>.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
{word_item(1, "·", "Rope")}{word_item(2, "o", "Frayed")}{word_item(1, "·", "Lamp")}
<p class=MsoQuote>Mind the eels.</p>{word_item(1, "1.", "Wade")}{word_item(1, "2.", "Dry off")}
<table class=MsoTableGrid><tr><td><p class=MsoNormal>Toll</p></td><td><p class=MsoNormal>3</p></td></tr>
</table><!--EndFragment--></body></html>"""
SPAN = '<span style="font-weight:{};font-style:{};white-space:pre;white-space:pre-wrap;">{}</span>'.format
DOCS = f"""<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><h2 dir="ltr">\
{SPAN(700, "normal", "The ford")}</h2><p>{SPAN(400, "normal", "At ")}{SPAN(700, "normal", "dusk")}\
{SPAN(400, "normal", ", ")}{SPAN(400, "italic", "slowly")}</p><br>\
<ul><li><p>{SPAN(400, "normal", "Rope")}</p>\
</li><ul><li><p>{SPAN(400, "normal", "Frayed")}</p></li></ul></ul></b>\
<br class="Apple-interchange-newline">"""
CHAT = """<div style="white-space: break-spaces"><span>One
two </span><img alt="🐟" src="/assets/1.svg"><blockquote><span>Mind *the* eels</span></blockquote>\
<s>Three</s> <a href="https://example.org/map">map</a> <a href="javascript:alert(1)">here</a></div>"""
OBSIDIAN = """<p>Met <a data-href="Hob" href="Hob" class="internal-link">the miller</a> and \
<a href="Nobody" class="internal-link">Nobody</a>.</p><div class="callout"><div class="callout-content">\
<p>Careful</p></div></div><table><thead><tr><th>Who</th></tr></thead><tbody><tr><td>Hob</td></tr></tbody>\
</table><script>alert(1)</script>"""


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            WORD,
            "## The ford\n\nWe crossed at **dusk**.\n\n- Rope\n    - Frayed\n- Lamp\n\n> Mind the eels.\n\n"
            "1. Wade\n2. Dry off\n\n|  |  |\n| --- | --- |\n| Toll | 3 |",
        ),
        (DOCS, "## The ford\n\nAt **dusk**, *slowly*\n\n- Rope\n    - Frayed"),
        (CHAT, "One  \ntwo 🐟\n\n> Mind \\*the\\* eels\n\n~~Three~~ [map](https://example.org/map) here"),
        (OBSIDIAN, "Met [the miller](character/hob) and Nobody.\n\n> Careful\n\n| Who |\n| --- |\n| Hob |"),
    ],
    ids=["word", "docs", "chat", "obsidian"],
)
def test_pasted_html_keeps_its_structure(html, markdown):
    known = {"Hob": "character/hob"}
    assert to_markdown(from_clipboard(html, lambda name, is_picture: known.get(name))) == markdown

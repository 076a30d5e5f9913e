"""What DokuWiki does to plain words as it shows them, and where its shortcuts to other sites lead."""

import re
from urllib.parse import quote

from wiki_sync.markup.blocks import Inline, Inlines, Url

EMAIL = r"[\w.+-]++@[\w-]++(?:\.[\w-]++)++"
_ADDRESS = re.compile(rf"<({EMAIL})>|\b(?i:www?)\.[\w-]++\.[\w/#~:.?+=&%@!;,-]*[\w/]")
_SIGNS = {"<->": "↔", "->": "→", "<-": "←", "<=>": "⇔", "=>": "⇒", "<=": "⇐", ">>": "»", "<<": "«"}
_SIGNS |= {"---": "—", "--": "–", "(c)": "©", "(tm)": "™", "(r)": "®", "...": "…"}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_TIMES = re.compile(r"\b([1-9]|\d{2,}+)[xX](?=\d++\b)")
_OPENING_QUOTE = re.compile(r"""(?<![^\s/(\[{<>-])"(?![\s.,;:?!)])""")
_SITES = {
    "wp": "https://en.wikipedia.org/wiki/",
    **{f"wp{code}": f"https://{code}.wikipedia.org/wiki/" for code in ("de", "es", "fr", "pl", "ru")},
    "doku": "https://www.dokuwiki.org/",
}


def with_links(text: str) -> Inlines:
    content: list[Inline] = []
    done = 0
    for found in _ADDRESS.finditer(text):
        link = Url(f"mailto:{found[1]}", found[1]) if found[1] else Url(f"http://{found[0]}", found[0])
        content += text[done : found.start()], link
        done = found.end()
    return (*content, text[done:])


def typeset(text: str) -> str:
    text = _TIMES.sub(r"\1×", _OPENING_QUOTE.sub("“", text).replace('"', "”"))
    return _SIGN.sub(lambda sign: _SIGNS[sign[0]], text)


def interwiki(site: str, name: str) -> str | None:
    """The address, for the shortcuts that every DokuWiki comes with."""
    return _SITES[site.lower()] + quote(name, safe="/:#") if site.lower() in _SITES else None

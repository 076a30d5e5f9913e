import re
from dataclasses import replace

import pytest

from app.pages import Codec
from wiki_sync.markup import markup_for

RESPELLINGS = [
    (r"\*\*", "'''"),
    (r"//(\w[^/\n]*)//", r"''\1''"),
    (r"(?m)^((?:  )+)([*-])", lambda m: ("*" if m[2] == "*" else "#") * (len(m[1]) // 2)),
    (
        r"(?m)^(\ufeff?)(=+)(.*?)(=+)(?=\r?$)",
        lambda m: f"{m[1]}{'=' * (7 - len(m[2]))}{m[3]}{'=' * (7 - len(m[4]))}",
    ),
    (r"\[\[saltmarch:([\w:-]+)", lambda m: "[[Saltmarch/" + m[1].replace(":", "/")),
    (r"\{\{saltmarch:art:([\w.]+)\?(\d+)\|?(.*?)\}\}", r"[[File:Saltmarch-\1|\2px|\3]]"),
    (r"\(\((.*?)\)\)", r"<ref>\1</ref>"),
    (r"(</?)code>", r"\1pre>"),
    (r"\\\\", "<br>"),
    (
        r"(?m)(?:^[|^].*\n)+",
        lambda m: '{| class="wikitable"\n' + "".join(map(_row, m[0].splitlines())) + "|}\n",
    ),
]


def _row(line):
    mark = "!" if line[0] == "^" else "|"
    cells = re.split(r"[|^](?![^\[]*\]\])", line)[1:-1]
    return f"|-\n{mark}{(mark * 2).join(cells).rstrip()}\n"


class Wiki:
    """Tests type their pages in DokuWiki's markup, which `typed` respells for MediaWiki, slips and all."""

    def __init__(self, dialect):
        self.dialect = dialect
        self.codec = Codec(markup_for(dialect, "saltmarch"))

    def typed(self, text):
        for pattern, respelling in RESPELLINGS if self.dialect == "mediawiki" else ():
            text = re.sub(pattern, respelling, text)
        return text

    def read(self, page_id, text):
        return self.codec.read(page_id, self.typed(text))

    def change(self, page_id, text, **values):
        """The page after a write. A value may be a function of the old one."""
        page = self.read(page_id, text)
        new = {name: each(getattr(page, name)) if callable(each) else each for name, each in values.items()}
        return self.codec.write(replace(page, **new), self.typed(text))

    def merge(self, page_id, *texts):
        return self.codec.merge(page_id, *map(self.typed, texts))


# With the real wikis' names as its parameters, these tests would be taken to need those wikis.
@pytest.fixture(params=["DokuWiki markup", "MediaWiki markup"], scope="session")
def wiki(request):
    return Wiki(request.param.split()[0].lower())

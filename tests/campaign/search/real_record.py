"""A real record of play, as a folder of session pages, and how often a search finds the right session."""

import json
from collections import Counter

NAME = "real-record"


class RealRecord:
    def __init__(self, folder):
        self.name, self.pictures = NAME, []
        self.sessions = json.loads((folder / "sessions.json").read_text(encoding="utf-8"))
        lines = (folder / "queries.jsonl").read_text(encoding="utf-8").splitlines()
        self.queries = [json.loads(line) for line in lines]
        self.texts = {f"session/{each['session']}": _page(each) for each in self.sessions}
        self.texts["start"] = "====== Real record ======\n\n  * **Game:** Any\n"

    def write(self, parent):
        folder = parent / self.name
        for kind in ("session", "art"):
            (folder / kind).mkdir(parents=True)
        for page_id, text in self.texts.items():
            (folder / f"{page_id}.txt").write_text(text, encoding="utf-8")
        return folder

    def score(self, search):
        """By style, the queries for which `search` gives the right session's number among its first three."""
        return Counter(
            each["style"] for each in self.queries if set(search(each["query"])[:3]) & set(each["sessions"])
        )


def _page(session):
    parts = [f"====== Session {session['session']}: {session['title']} ======"]
    for section in session["sections"]:
        parts += [f"===== {section['heading']} =====", *section["paragraphs"]]
    return "\n\n".join(parts) + "\n"


def sessions_in(reply):
    return [
        int(hit["page"].removeprefix("session/")) if hit["kind"] == "session" else 0
        for hit in reply["results"]
    ]

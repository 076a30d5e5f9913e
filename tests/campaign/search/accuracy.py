"""How often a name finds its page, asked through the app on a generated campaign.

python -m tests.campaign.search.accuracy [PAGES] [SHAPE] [SEED]
"""

import random
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from app.campaign.library import Library
from app.settings import Settings
from app.web import create_app
from tests.benchmarks.campaigns import SHAPES
from tests.search_index.generated import mistype
from tests.support.tables import Table

NAMES = 2_000


def measure(person, titles, rng):
    """The shares of names that come first as typed, and among the first three with a typo.

    Where pages share a name, nothing could tell which was meant, so those names are left out.
    """

    def found(query):
        return [hit["page"] for hit in person.json("search", q=query, wait=1)["results"]]

    bearers = Counter(titles.values())
    unique = [(page_id, title) for page_id, title in titles.items() if bearers[title] == 1 and title[1:]]
    asked = rng.sample(unique, min(NAMES, len(unique)))
    exact = sum(found(title)[:1] == [page_id] for page_id, title in asked)
    mistyped = sum(page_id in found(mistype(rng, title))[:3] for page_id, title in asked)
    return exact / len(asked), mistyped / len(asked)


def main(pages="10000", shape="usual", seed="1"):
    made = SHAPES[shape]("generated", int(pages), int(seed))
    with TemporaryDirectory() as folder, closing(Library(Path(folder, "data"))) as library:
        app = create_app(library, Settings(data=library.data, requests_per_minute=1_000_000, meaning=False))
        table = Table(app, library.import_folder(made.write(Path(folder))))
        exact, mistyped = measure(table["Ann"], made.titles, random.Random(seed))
    print(f"Exact name first: {exact:.2%}. With one typo, in the first three: {mistyped:.2%}.")
    return exact < 0.99 or mistyped < 0.95


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

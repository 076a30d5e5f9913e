"""How many everyday questions about the samples are answered rightly.

python -m tests.campaign.search.everyday [FILE] [--words-alone]

Each line of the file is a JSON object: `query`, `campaign` (`the-ebb` or `nine-storeys`), `seat`, and the
strings that the answer `must` and `must_not` hold, in any case. With no `must`, there must be no answer.
"""

import json
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from app.campaign.library import Library
from app.demo import open_samples
from app.settings import Settings
from app.web import create_app
from tests.support.tables import Table

QUESTIONS = Path(__file__).with_name("questions.jsonl")


def verdict(question, answer):
    must, must_not = question.get("must") or [], question.get("must_not") or []
    if answer is None:
        return "unanswered" if must else "right"
    held = [each.casefold() in answer.casefold() for each in (*must, *must_not)]
    return "right" if must and all(held[: len(must)]) and not any(held[len(must) :]) else "wrong"


def judge(folder, file=QUESTIONS, *, meaning):
    """The verdict on each question, with its query and the answer that it got."""
    with closing(Library(Path(folder, "data"))) as library:
        app = create_app(library, Settings(data=library.data, meaning=meaning))
        tables = {campaign.name: Table(app, campaign) for campaign in open_samples(library)}
        questions = [
            json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line.strip()
        ]
        replies = [
            tables[each["campaign"]][each["seat"]].json("search", q=each["query"], wait=1)
            for each in questions
        ]
    assert {reply["meaning"] for reply in replies} == {"ready" if meaning else "off"}
    return [
        (verdict(question, reply["answer"]), question["query"], reply["answer"])
        for question, reply in zip(questions, replies, strict=True)
    ]


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path), default=QUESTIONS)
@click.option("--words-alone", is_flag=True)
@click.option("--all", "everything", is_flag=True, help="Print the right answers too.")
def main(file, words_alone, everything):
    with TemporaryDirectory() as folder:
        judged = judge(folder, file, meaning=not words_alone)
    for outcome, query, answer in judged:
        if everything or outcome != "right":
            print(f"{outcome}: {query} → {answer!r}")
    print(dict(Counter(outcome for outcome, *_ in judged)))


if __name__ == "__main__":
    main()

"""`tablekeep adopt`, and the API beneath it."""

import json
import time

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.support.wikis import free_port

PAGES = {
    "folk/oda": "Sells eels.",
    "folk/renn": "Wants the seal.",
    "haunts/varn": "Cold.",
    "snacks": "Bring some.",
}


@pytest.fixture
def place(wiki, campaign_name):
    """Where the group keeps its pages, on the wiki that all tests share."""
    for page, text in PAGES.items():
        wiki.edit_by_hand(f"{campaign_name}old", page, text)
    return wiki.title(f"{campaign_name}old", "")


@pytest.fixture
def run(wiki, tmp_path):
    def invoke(*words, status=0):
        settings = {"TABLEKEEP_DATA": str(tmp_path / "cli"), "TABLEKEEP_WIKI_PASSWORD": wiki.password}
        result = CliRunner().invoke(main, words, env=settings, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in words else result.output

    return invoke


def test_it_surveys_and_only_with_yes_adopts(run, wiki, place, campaign_name):
    adopt = ("adopt", campaign_name, wiki.url, "--user", wiki.user, "--from", place)
    assert "Nothing was written" in run(*adopt)
    groups = run(*adopt, "--json")["groups"]
    assert [(each["kind"], each["count"]) for each in groups] == [
        ("character", 2),
        ("element", 1),
        ("note", 1),
    ]
    assert wiki.text(campaign_name, "start") is None
    run("pages", campaign_name, status=2)

    assert "with 5 pages" in run(*adopt, "--game", "panorama", "--gm", "Gita", "--yes")
    assert run("status", campaign_name, "--json")["balances"] == {"Gita": None}
    pages = run("pages", campaign_name, "--json")["pages"]
    title = wiki.title(f"{campaign_name}old", "folk/oda")
    assert {
        "page": "character/oda",
        "title": "Oda",
        "kind": "character",
        "wiki_title": title,
        "links": [],
    } in pages

    for more in ((), ("--yes",)):
        again = run("adopt", f"{campaign_name}b", *adopt[2:], *more, status=1)
        assert f"“{campaign_name}” already has 4 pages" in again
    assert wiki.text(f"{campaign_name}b", "start") is None


def test_bad_input_gets_a_message_and_leaves_nothing(run, wiki, campaign_name, tmp_path):
    nowhere = f"http://127.0.0.1:{free_port()}/"
    assert "wiki" in run("adopt", campaign_name, nowhere, "--user", wiki.user, "--yes", status=2)
    assert (
        "nosuchplace"
        in run(
            "adopt", campaign_name, wiki.url, "--user", wiki.user, "--from", "nosuchplace", "--yes", status=2
        ).lower()
    )
    assert not list((tmp_path / "cli/campaigns").iterdir())


def test_the_host_changes_a_row_and_a_page(app, library, wiki, place, campaign_name):
    client, headers = app.test_client(), {"Authorization": f"Bearer {library.key.token()}"}

    def finished(job):
        while not job["finished"]:
            time.sleep(0.02)
            job = client.get(f"/api/jobs/{job['id']}", headers=headers).json
        assert not job["error"]
        return job

    asked = {"campaign": campaign_name, "url": wiki.url, "user": wiki.user, "password": wiki.password}
    survey = finished(client.post("/api/adopt", json=asked | {"within": place}, headers=headers).json)
    folk, haunts, _ = survey["result"]["groups"]
    url = f"/api/adopt/{survey['id']}"
    refused = client.post(url, json={"pages": {"Nobody": "note"}}, headers=headers)
    assert "no page “Nobody”" in refused.json["error"]["message"]
    choices = {"rows": {haunts["row"]: "left_out"}, "pages": {folk["pages"][1]: "faction"}}
    finished(client.post(url, json=choices, headers=headers).json)
    ids = {page.id for page in library.find(campaign_name).world}
    assert ids == {"start", "character/oda", "element/renn", "note/snacks"}


@pytest.mark.parametrize("wiki", ["dokuwiki"], indirect=True)
def test_the_campaigns_page_names_no_closed_page(run, wiki, place, campaign_name):
    wiki.edit_by_hand(f"{campaign_name}old", "folk/traitor", "Traits: Poison 40")
    wiki.edit_by_hand(f"{campaign_name}old", "queen_ida", "She is behind it all.")
    acl = wiki.folder / "conf/acl.auth.php"
    usual = acl.read_text()
    closing = (
        f"{place}{page} {who}\n"
        for page in ("folk:traitor", "queen_ida")
        for who in ("@ALL 0", "@user 0", f"{wiki.user} 16")
    )
    try:
        acl.write_text(f"{usual}\n{''.join(closing)}")
        assert "queen_ida" in run(
            "adopt", campaign_name, wiki.url, "--user", wiki.user, "--from", place, "--yes"
        )
    finally:
        acl.write_text(usual)
    own = wiki.text(campaign_name, "start").lower()
    assert not any(word in own for word in ("traitor", "poison", "queen"))

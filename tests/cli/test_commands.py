"""The command line, with no server running."""

import json

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.support.tables import SAMPLES, picture, sample_folder

REPORT = {
    "balances": {"Ann": 45, "Bo": 54, "Gita": None},
    "experts": {
        "Navigation": ["character/old-harl"],
        "Swordsmanship": ["character/mira-voss"],
        "Big": ["character/mira-voss"],
        "Tide lore": ["character/old-harl"],
    },
    "mysteries": [
        {
            "page": "element/drowned-light",
            "asked_by": "Ann",
            "question": "Who keeps the lamp burning under the water?",
        }
    ],
    "conflicts": {"conflict/the-bar-at-night": {"Mira": 27, "The bar": 26}},
    "findings": [],
}
RAISE = ["do", "saltmarch", "raise-trait", "--as", "Ann", "character=character/mira-voss", "trait=Navigation"]


@pytest.fixture
def run(tmp_path):
    def invoke(*words, data="data", status=0, **env):
        env["TABLEKEEP_DATA"] = str(tmp_path / data)
        result = CliRunner().invoke(main, list(map(str, words)), env=env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in words else result.output

    return invoke


@pytest.fixture
def imported(run, tmp_path):
    run("import", sample_folder("saltmarch", tmp_path))


def test_check_reports_on_each_sample(run):
    assert run("check", SAMPLES / "saltmarch", "--json") == REPORT
    assert run("check", SAMPLES / "great-city", "--json") == {
        "denizens": {"denizen/zoe": {"net_energy": 5}},
        "findings": [],
    }


def test_a_copied_folder_under_another_name_gives_the_same_report(run, tmp_path):
    folder = sample_folder("saltmarch", tmp_path, "Saltmarch (copy)")
    assert run("check", folder, "--json") == REPORT
    assert "saltmarch-copy" in run("import", folder)
    assert run("status", "saltmarch-copy", "--json") == REPORT


def test_a_line_or_file_that_cannot_be_read_is_reported_and_the_rest_works(run, tmp_path):
    folder = sample_folder("saltmarch", tmp_path)
    page = folder / "character/mira-voss.txt"
    page.write_text(page.read_text().replace("Big 10", "Big 1O"))
    (folder / "element/reef.txt").write_bytes(b"\xff\xfe")
    report = run("check", folder, "--json", status=1)
    assert [(each["page"], each["line"]) for each in report["findings"]] == [
        ("character/mira-voss", 14),
        ("element/reef", 1),
    ]
    assert report["balances"]["Bo"] == 54
    assert "element/reef" in run("import", folder, status=1)


def test_what_cannot_run_exits_with_2(run, tmp_path):
    assert "no start.txt" in run("check", tmp_path, status=2)
    assert "There is no campaign" in run("status", "nowhere", status=2)
    assert "“port”" in run("serve", TABLEKEEP_PORT="eighty", status=2)


@pytest.mark.usefixtures("imported")
def test_do_takes_an_action_or_exits_with_1(run):
    assert run(*RAISE, "from=18", "to=25") == "Ann raised Mira Voss's Navigation from 18 to 25.\n"
    assert run(*RAISE, "to=99", "--json", status=1)["error"]["field"] == "to"
    assert run("status", "saltmarch", "--json")["balances"]["Ann"] == 38


@pytest.mark.usefixtures("imported")
def test_do_takes_rows_and_a_picture_file_and_search_finds_the_page(run, tmp_path):
    (tmp_path / "kit.jpg").write_bytes(picture())
    inputs = [
        "name=Kit Sparrow",
        f"picture=@{tmp_path / 'kit.jpg'}",
        "traits.0.trait=Sly",
        "traits.0.rating=5",
    ]
    run("do", "saltmarch", "create-character", "--as", "Bo", *inputs)
    best = run("search", "saltmarch", "sparow", "--json")["results"][0]
    assert (best["page"], best["title"]) == ("character/kit-sparrow", "Kit Sparrow")


@pytest.mark.usefixtures("imported")
def test_sync_exits_with_0_only_when_nothing_waits(run, tmp_path):
    run("sync", "saltmarch")
    page = tmp_path / "data/campaigns/saltmarch/pages/character/mira-voss.txt"
    page.write_text(page.read_text().replace("Navigation 18", "Navigation 20"))
    run(*RAISE, "to=25")
    assert "character/mira-voss: conflict" in run("sync", "saltmarch", status=1)


@pytest.mark.usefixtures("imported")
def test_invite_prints_a_link_with_its_token(run):
    link = run("invite", "saltmarch", "Ann", "--json")
    assert link["url"] == f"http://127.0.0.1:8420/join/saltmarch/{link['token']}"


@pytest.mark.wiki
def test_the_wiki_alone_brings_the_whole_campaign_back(run, tmp_path, wiki, campaign_name):
    folder = sample_folder("saltmarch", tmp_path, campaign_name)
    connect = ("connect", campaign_name, wiki.page_url(campaign_name, "start"), "--user", wiki.user)
    run("import", folder)
    assert "does not accept" in run(*connect, TABLEKEEP_WIKI_PASSWORD="wrong", status=2)
    run(*connect, TABLEKEEP_WIKI_PASSWORD=wiki.password)
    run(*connect, TABLEKEEP_WIKI_PASSWORD=wiki.password, data="empty")
    assert run("status", campaign_name, "--json", data="empty") == REPORT
    kept = tmp_path / "empty/campaigns" / campaign_name
    assert {path.read_bytes() for path in (kept / "pictures").iterdir() if path.is_file()} == {
        path.read_bytes() for path in (folder / "art").iterdir()
    }
    assert (kept / "wiki-password.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.usefixtures("imported")
def test_search_prints_the_expert_before_the_pages(run):
    assert run("search", "saltmarch", "navigation").startswith("Expert in Navigation: Old Harl 25\n")

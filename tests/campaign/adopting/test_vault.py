"""Importing a folder of Markdown."""

import json
import os

import pytest

from app.campaign.adopting.vault_notes import Note
from app.campaign.backups.export import to_folder
from tests.support.tables import Table, picture

VAULT = {
    ".obsidian/app.json": "{}",
    ".trash/Old.md": "Gone.",
    "Home.md": "Our Panorama game. GM: Gita\n\n- [[Mira]]\n- [the town](World/Places/East%20Port.md)\n",
    "Templates/NPC.md": "---\ncreated: {{date}}\n---\n# {{title}}\n",
    "Party/Mira Voss.md": "---\naliases: [Mira, The Envoy]\nplayer: Ann\nimage: '[[mira face.jpg]]'\n"
    "faction: [[Tide Guild]]\ntraits:\n  Navigation: 18\n  Sly: 30\n---\n"
    "Owes [[Old Harl#Debts|Harl]] a boat. %%She is the heir.%%\n",
    "Loose/Old Harl.md": "---\ntags: [npc]\n---\n![[harl.jpg|200]]\n\nKeeps the ferry at [[east port]].\n\n"
    "> [!quote] His word\n> Never.\n\n## Stats\n- Navigation 40\n\n"
    "## Reputation\nFeared. [[Nobody]] knows why.\n",
    "Loose/Tide Guild.md": "---\ntype: faction\nstatus: Feuding\n---\nSeat:: [[East Port]]\n",
    "World/Places/East Port.md": "# East Port\nOn stilts.\n\n| Who | What |\n|---|---|\n"
    "| [[Old Harl\\|Harl]] | ferry |\n",
    "Journal/Session 02 - The Feast.md": "---\ndate: 2019-03-14\n---\nWe ate.\n",
    "Journal/Session 01.md": "We met.\n",
}


@pytest.fixture
def vault(tmp_path):
    folder = tmp_path / "Salt Marsh"
    pictures = {"Attachments/harl.jpg": picture(1), "Attachments/mira face.jpg": picture(2)}
    for path, content in (VAULT | pictures).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def bring(app, library):
    def post(folder, **more):
        headers = {"Authorization": f"Bearer {library.key.token()}"}
        reply = app.test_client().post("/api/import", json={"folder": str(folder), **more}, headers=headers)
        return (
            Table(app, library.find(reply.json["campaign"]))
            if reply.status_code == 201
            else reply.json["error"]
        )

    return post


def pages_of(table):
    return {each["page"]: each for each in table.host.json("pages")["pages"]}


def test_a_vault_comes_in_with_its_kinds_links_and_pictures(vault, bring):
    table = bring(vault)
    pages, world = pages_of(table), table.campaign.world
    assert {page: each["links"] for page, each in pages.items() if page != "start"} == {
        "note/home": ["character/mira-voss", "element/east-port"],
        "character/mira-voss": ["element/tide-guild", "character/old-harl"],
        "character/old-harl": ["element/east-port"],
        "element/tide-guild": ["element/east-port"],
        "element/east-port": ["character/old-harl"],
        "session/1": [],
        "session/2": [],
    }
    mira, harl = world.page("character/mira-voss"), world.page("character/old-harl")
    assert mira.old_names == ("Mira", "The Envoy")
    assert [table.campaign.pictures.read(each.picture) for each in (harl, mira)] == [picture(1), picture(2)]
    assert world.page("element/tide-guild").category == "Faction"
    assert str(world.page("session/2").date) == "2019-03-14"
    assert "heir" not in table.text(mira.id)
    assert ["She is the heir." in table[name].html(mira.id) for name in ("Gita", "Ann")] == [True, False]
    assert all(words in table.host.html(harl.id) for words in ("Feared.", "Nobody", "His word"))


def test_a_vault_is_in_play_and_its_traits_cost_nothing(vault, bring):
    table = bring(vault)
    report = table.report()
    assert (report["balances"], report["findings"]) == ({"Ann": 100, "Gita": None}, [])
    assert report["experts"]["Navigation"] == ["character/old-harl"]
    table["Ann"].do("raise-trait", character="character/mira-voss", trait="Navigation", to=25)
    assert table.report()["balances"]["Ann"] == 93


@pytest.mark.parametrize("game", ["Any", "Byzantine"])
def test_the_game_and_the_gm_may_be_given(vault, bring, game):
    table = bring(vault, game=game, gm="Dev")
    start = table.campaign.start
    assert (start.title, start.game, start.gm) == ("Salt Marsh", game, "Dev")
    assert table.report()["findings"] == []
    assert table["Ann"].get().status_code == 200
    assert "Navigation" in table["Ann"].html("character/mira-voss")


def test_files_saved_on_windows_read_the_same(vault, bring, tmp_path):
    clean = bring(vault)
    for file in vault.rglob("*.md"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    again = bring(vault.rename(tmp_path / "again"))
    assert [each for each in again.campaign.world if each.id != "start"] == [
        each for each in clean.campaign.world if each.id != "start"
    ]


def test_a_file_that_is_no_text_is_named_and_nothing_is_imported(vault, bring, library):
    (vault / "Loose/Björn.md").write_bytes("Björn".encode("latin-1"))
    assert "Loose/Björn.md: It is not UTF-8" in bring(vault)["message"]
    assert library.names() == []


def test_a_name_that_is_no_text_is_refused(vault, bring):
    (vault / os.fsdecode("Björn.md".encode("latin-1"))).write_text("A smith.")
    assert "Bj?rn.md: Its name is not UTF-8" in bring(vault)["message"]


def test_fields_on_lines_of_one_paragraph_are_each_read(vault, bring):
    text = "A spy.\nRace:: Elf\n**Faction**: [[Tide Guild]]\n**Traits:** Sly 9\nHe limps.\n\n**Note:** Rich."
    (vault / "Party/Kit.md").write_text(text)

    kit = bring(vault).campaign.world.page("character/kit")

    assert (kit.other_fields, kit.factions[0].id) == ((("Race", "Elf"),), "element/tide-guild")
    assert (kit.traits[0].rating, kit.description) == (9, "A spy.\n\nHe limps.\n\n**Note:** Rich.")


def test_a_folder_with_no_pages_is_refused(bring, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "has no pages" in bring(tmp_path / "empty")["message"]


@pytest.mark.parametrize("sample", ["saltmarch", "great-city"])
def test_our_own_export_comes_back_as_it_was(sample, import_sample, bring, tmp_path):
    table = import_sample(sample)
    to_folder(table.campaign, tmp_path / "copy", lambda *progress: None)
    copy = bring(tmp_path / "copy")

    def by_name(one):
        """An export names its files, and so keeps no ids."""
        pages = pages_of(one)
        text = json.dumps([one.report(), {page: each["kind"] for page, each in pages.items()}])
        for page, each in pages.items():
            text = text.replace(f'"{page}":', f'"{each["title"]}":').replace(
                f': "{page}"', f': "{each["title"]}"'
            )
            text = text.replace(f'["{page}"', f'["{each["title"]}"')
        return json.loads(text)

    assert by_name(copy) == by_name(table)


def test_the_first_recap_tells_only_what_has_happened_since(vault, bring):
    table = bring(vault)
    assert table["Gita"].do("open-session")["page"] == "session/3"
    table["Ann"].do("raise-trait", character="character/mira-voss", trait="Navigation", to=25)
    recap = table["Gita"].html("recap")
    assert "raised Navigation from 18 to 25" in recap
    assert "Old Harl" not in recap


def test_a_comment_that_is_never_closed_runs_to_the_end_only_from_the_start_of_a_line():
    assert Note.read("Seen.\n%%\nThe heir.\n").comments == ["The heir."]
    assert Note.read("All 50%% of it.\nSeen.\n").comments == []

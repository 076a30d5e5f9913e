"""The export: whole, closed under its links, and with nothing hidden in it."""

import io
import posixpath
import re
import zipfile
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from app.campaign.backups.export_markdown import MarkdownFile
from app.cli import main
from app.demo import open_samples
from tests.support.tables import Table, sample_folder
from wiki_sync.markup.blocks import Line


def exported(person):
    with zipfile.ZipFile(io.BytesIO(person.get("export.zip").data)) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def targets(files, path):
    found = re.findall(r"(?<!\\)\]\(([^)]+)\)", files[path].decode()) if path.endswith(".md") else []
    return {posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(each))) for each in found}


def test_every_link_and_picture_resolves_and_nothing_hidden_is_there(app, library):
    ebb, city = (exported(Table(app, each)["Gita"]) for each in open_samples(library))

    for files, start in ((ebb, "The Ebb.md"), (city, "Nine Storeys.md")):
        reached, waiting = set(), {start}
        while waiting:
            reached |= waiting
            assert waiting <= files.keys()
            waiting = {each for path in waiting for each in targets(files, path)} - reached
        assert reached == files.keys()
    everything = b"".join([*ebb.values(), *city.values()])
    assert b"Who chained the moon?" in everything
    for secret in (b"padlock", b"recognises the third key", b"burning streets"):
        assert secret not in everything
    assert "Pictures/great-cistern.jpg" not in ebb  # It lies in the GM's tray.
    assert ebb["Pictures/captain.jpg"] == library.find("the-ebb").pictures.read("captain.jpg")


def test_any_title_makes_a_safe_file_name(saltmarch):
    for title in ("../../x", "CON", "a:b|c#d", "A B C D", "龍" * 100, "???"):
        saltmarch["Ann"].do("write-note", title=title, text="See [nothing](element/none).")

    files = exported(saltmarch["Dev"])

    notes = {path.removeprefix("Notes/") for path in files if path.startswith("Notes/")}
    assert notes == {"x.md", "CON (1).md", "a b c d.md", "A B C D (2).md", "龍" * 33 + ".md", "Untitled.md"}
    assert files["Notes/x.md"] == b"# ../../x\n\nSee nothing.\n"
    assert targets(files, "Index/Notes.md") == {"Saltmarch.md", *(f"Notes/{each}" for each in notes)}


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Strong 30*, Big 10*", r"Strong 30\*, Big 10\*"),
        ("#tag $5 and $6 ^id", r"\#tag \$5 and \$6 \^id"),
        ("==a== %%b%% ~~c~~", r"\=\=a\=\= \%\%b\%\% \~\~c\~\~"),
        ("<script> [[x]] &amp;", r"\<script> \[\[x\]\] \&amp;"),
        ("---", r"\-\-\-"),
        ("Salt & tar, 5% off, well-worn", "Salt & tar, 5% off, well-worn"),
    ],
)
def test_text_stays_text(typed, written):
    assert MarkdownFile("a.md", {}.get, {}.get).text([Line((typed,))]) == f"{written}\n"


def test_the_command_fills_a_new_folder_and_refuses_one_with_files(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(tmp_path / "data")])

    run("import", sample_folder("saltmarch", tmp_path))
    vault = tmp_path / "vault"

    assert run("export", "saltmarch", vault).output == f"Wrote 15 pages and 4 pictures to {vault}.\n"
    (vault / "Saltmarch.md").write_text("Mine.", encoding="utf-8")
    again = run("export", "saltmarch", vault)

    assert again.exit_code == 1
    assert "is not empty, and an export overwrites nothing" in again.output
    assert (vault / "Saltmarch.md").read_text(encoding="utf-8") == "Mine."


def test_only_the_host_writes_to_the_servers_disk(saltmarch, tmp_path):
    assert saltmarch["Gita"].post("export", {"folder": str(tmp_path / "out")}).status_code == 403
    assert not (tmp_path / "out").exists()

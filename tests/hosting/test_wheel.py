"""The built wheel, installed alone and run from another folder. `make test-wheel` runs this."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.hosting.servers import Servers
from tests.support.tables import sample_folder

pytestmark = pytest.mark.wheel


@pytest.fixture
def installed(tmp_path):
    """TABLEKEEP_INSTALLED names a command that was installed some other way, to be tried instead."""
    command = os.environ.get("TABLEKEEP_INSTALLED")
    if not command:
        programs = tmp_path / "venv/bin"
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        pip = [programs / "python", "-m", "pip", "--quiet"]
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, Path(__file__).parents[2]], check=True)
        # Compiling at the first run, as uv leaves it, is when a library's warnings would show.
        subprocess.run([*pip, "install", "--no-compile", *tmp_path.glob("*.whl")], check=True)
        command = programs / "tablekeep"
    servers = Servers(tmp_path, command)
    yield servers
    servers.stop_all()


def test_it_serves_the_demo_and_syncs_with_a_wiki_and_prints_no_warning(
    installed, tmp_path, wiki, campaign_name
):
    server = installed.start("demo")
    host = requests.Session()
    assert "the-ebb" in host.get(server.sign_in).text
    for campaign in ("the-ebb", "nine-storeys"):
        screens = "".join(host.get(f"{server.url}/c/{campaign}/{each}").text for each in ("", "gallery"))
        addresses = re.findall(r'(?:href|src)="(/[^"#?]*)', screens)
        kinds = {host.get(server.url + each).headers["Content-Type"].split(";")[0] for each in addresses}
        assert kinds >= {"text/html", "text/css", "text/javascript", "image/webp"}

    def run(*words):
        status, output, errors = installed.run(*words, wiki_password=wiki.password)
        assert (status, errors) == (0, "")
        return output

    run("import", sample_folder("saltmarch", tmp_path, campaign_name))
    run("connect", campaign_name, wiki.url, "--user", wiki.user)
    wiki.edit_by_hand(
        campaign_name, "character/mira-voss", lambda text: text.replace("Navigation 18", "Navigation 20")
    )
    run("sync", campaign_name)
    assert json.loads(run("status", campaign_name, "--json"))["balances"]["Ann"] == 43
    assert "mira-voss" in run("search", campaign_name, "mirra")

    for page, text in {
        "folk/oda": "Sells eels.",
        "folk/renn": "Wants the seal.",
        "haunts/varn": "Cold.",
    }.items():
        wiki.edit_by_hand(f"{campaign_name}old", page, text)
    run(
        "adopt",
        "fen",
        wiki.url,
        "--user",
        wiki.user,
        "--from",
        wiki.title(f"{campaign_name}old", ""),
        "--yes",
    )
    assert "character/oda" in run("search", "fen", "eels")
    assert (server.stop(), server.log()) == (0, "")

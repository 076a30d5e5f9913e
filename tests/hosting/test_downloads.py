"""Downloads that stall, and pages that are too large, hold up nobody."""

import io
import random
import socket
import zipfile
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import requests
from PIL import Image

from app.web.http.downloads import MOST_EACH
from tests.support.tables import sample_folder

HARL = "character/old-harl"


@pytest.mark.slow
def test_stalled_downloads_leave_the_server_free(servers, tmp_path):
    folder, server = sample_folder("saltmarch", tmp_path), servers.start()
    for name in ("mira.jpg", "harl.jpg"):  # More than the server and the system would buffer.
        noise = Image.frombytes("RGB", (2200, 2200), random.Random(name).randbytes(3 * 2200**2))
        noise.save(folder / "art" / name, "PNG", compress_level=0)

    def post(path, **body):
        return requests.post(f"{server.url}/api/{path}", json=body, headers=server.as_host, timeout=60).json()

    post("import", folder=str(folder))
    tokens = [post("c/saltmarch/invite", name=name)["token"] for name in ("Ann", "Bo", "Gita", "Dev")]
    statuses = []
    with ExitStack() as stalled:
        for token in [*tokens * MOST_EACH, tokens[0]]:
            reader = stalled.enter_context(
                socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 60)
            )
            request = (
                f"GET /c/saltmarch/export.zip HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}"
            )
            reader.sendall(f"{request}\r\n\r\n".encode())
            statuses.append(int(reader.recv(12).split()[1]))
        assert statuses == [200] * 8 + [429]
        whole = requests.get(f"{server.url}/c/saltmarch/export.zip", headers=server.as_host, timeout=60)
        assert zipfile.ZipFile(io.BytesIO(whole.content)).testzip() is None


def test_a_page_past_the_limit_is_not_copied_into_the_history(saltmarch):
    before = saltmarch.text(HARL)
    saltmarch.edit_by_hand(HARL, "===== Traits", "Spam. " * 200_000 + "\n\n===== Traits")
    [(longest,)] = saltmarch.campaign.database.run("SELECT max(length(after)) FROM revisions")
    assert longest < 1000
    [row] = saltmarch["Bo"].json("review")["edits"]["entries"]
    saltmarch["Bo"].do("undo", change=row["change"]["id"])
    assert saltmarch.text(HARL) == before


def test_traits_past_the_limit_are_reported_and_never_dropped(saltmarch):
    many = "".join(f"  * Knack{chr(97 + n % 26)}{chr(97 + n // 26)} 1\n" for n in range(600))
    saltmarch.edit_by_hand(HARL, "  * Navigation 25/10\n", many)
    assert len(saltmarch.campaign.world.page(HARL).traits) == 500
    assert any("can hold 500 entries" in each["message"] for each in saltmarch.report()["findings"])
    refusal = saltmarch["Gita"].refused("cap-trait", character=HARL, trait="Knackaa", override="Yes")
    assert (refusal["rule"], many in saltmarch.text(HARL)) == ("too-many", True)

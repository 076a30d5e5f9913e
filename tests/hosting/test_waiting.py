"""Screens wait on a held request, and that holds up nobody."""

import resource
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import requests

from app.web.http import waiting
from tests.support.tables import sample_folder


def poll(person, **query):
    return person.client.get(f"/api{person.base}poll", query_string=query, headers=person.headers)


def test_a_held_request_ends_with_a_move_or_in_its_own_time(saltmarch):
    ann, bo = saltmarch["Ann"], saltmarch["Bo"]
    version = poll(ann).json["version"]
    assert poll(ann, version=version, wait=0.05).status_code == 204
    assert poll(ann, version="older", wait=50).json == {"version": version}
    with ThreadPoolExecutor() as pool:
        held = pool.submit(poll, ann, version=version, wait=50)
        assert not wait([held], 0.2).done
        bo.do("write-note", title="Tides")
        assert held.result(30).json["version"] != version


@pytest.mark.parametrize("seconds", ["soon", "-1", "nan"])
def test_a_wait_that_is_no_time_is_refused(saltmarch, seconds):
    assert poll(saltmarch["Ann"], wait=seconds).json["error"]["field"] == "wait"


def test_with_no_place_to_wait_the_reply_comes_at_once(saltmarch, monkeypatch):
    monkeypatch.setattr(waiting, "MOST_WAITING", 0)
    monkeypatch.setattr(saltmarch.campaign.record, "await_change", None)
    assert poll(saltmarch["Ann"], version=saltmarch.campaign.record.version, wait=50).status_code == 204


@pytest.mark.slow
def test_a_move_gets_past_more_screens_than_may_wait_with_a_macs_open_files(servers, tmp_path):
    assert servers.run("import", sample_folder("saltmarch", tmp_path))[0] == 0
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        server = servers.start()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    api, as_ann = f"{server.url}/api/c/saltmarch", server.as_host | {"Tablekeep-Seat": "Ann"}
    requests.post(f"{api}/sync", headers=as_ann | {"Tablekeep-Seat": "Bo"})
    version = requests.get(f"{api}/poll", headers=as_ann).json()["version"]
    asking = (
        f"GET /api/c/saltmarch/poll?version={version}&wait=50 HTTP/1.1\r\n"
        f"Host: localhost\r\nAuthorization: Bearer {server.token}\r\n\r\n"
    )
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(server.url).port)
        screens = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(260)]
        for screen in screens:
            screen.sendall(asking.encode())

        moved = requests.post(
            f"{api}/actions/write-note", json={"title": "Tides"}, headers=as_ann, timeout=30
        )

        assert moved.status_code == 200
        assert {screen.recv(12)[-3:] for screen in screens} <= {b"200", b"204"}
    assert server.stop() == 0


@pytest.mark.slow
def test_a_greek_title_is_printed_under_a_windows_code_page(servers, tmp_path, monkeypatch):
    folder = sample_folder("saltmarch", tmp_path)
    (folder / "theodora.txt").write_text("====== Θεοδώρα ======\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert servers.run("import", folder)[0] == 0
    status, output, _ = servers.run("search", "saltmarch", "theodora")
    assert (status, "Θεοδώρα" in output) == (0, True)

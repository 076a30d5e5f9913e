"""A real server process: its commands, its log, its stop, and what it refuses under a cap on memory."""

import json
import os
import socket
import struct
import time
import zlib

import pytest
import requests
from click.testing import CliRunner

from app.cli import main
from tests.support.tables import sample_folder

RAISE = ["do", "saltmarch", "raise-trait", "--as", "Ann", "character=character/mira-voss", "trait=Navigation"]


def command(servers, *words, status=0):
    result = CliRunner().invoke(main, ["--data", str(servers.data), *map(str, words)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output if status else result.stdout


@pytest.mark.slow
def test_commands_go_through_a_running_server_which_logs_no_token_and_stops_cleanly(servers, tmp_path):
    server = servers.start(log_requests=True)
    command(servers, "import", sample_folder("saltmarch", tmp_path))
    command(servers, *RAISE, "to=25")
    assert "Ann has 38" in command(servers, *RAISE, "to=99", status=1)
    assert "tide-guild" in command(servers, "search", "saltmarch", "guild")
    link = json.loads(command(servers, "invite", "saltmarch", "Ann", "--json"))
    assert "<h1>Ann</h1>" in requests.get(link["url"]).text
    assert "Saltmarch" in requests.get(command(servers, "signin").strip()).text
    assert (
        requests.get(f"{server.url}/health", headers={"X-Forwarded-For": "192.0.2.7"}).text
        == '{"status":"ok"}'
    )

    assert server.stop() == 0
    log = server.log()
    assert "127.0.0.1 POST /api/c/saltmarch/actions/raise-trait 200" in log
    assert "GET /join/saltmarch/... 303" in log
    assert "GET /host/... 303" in log
    for unwanted in (link["token"], "host.", "guild", "192.0.2.7", "WARNING", "ERROR"):
        assert unwanted not in log
    assert [*servers.data.rglob("*-wal"), *servers.data.glob("server-address")] == []
    assert json.loads(command(servers, "status", "saltmarch", "--json"))["balances"]["Ann"] == 38
    assert "No server is running" in command(servers, "signin", status=2)


@pytest.mark.slow
def test_under_systemd_the_sign_in_link_is_not_printed(servers, tmp_path):
    journal = tmp_path / "journal"
    with journal.open("w") as file:
        stream = os.fstat(file.fileno())
        environment = servers.environment() | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        process = servers.spawn("serve", stdout=file, env=environment)
    while not journal.read_text() and process.poll() is None:
        time.sleep(0.05)
    assert "run `tablekeep signin`" in journal.read_text()
    assert "/host/" not in journal.read_text()
    assert "/host/" in command(servers, "signin")


@pytest.mark.slow
def test_a_second_server_and_a_port_in_use_each_give_one_message(servers, tmp_path):
    first = servers.start()
    assert servers.run("serve") == (
        2,
        "",
        f"Error: Another Tablekeep is using {servers.data}. Stop it, or choose another folder with --data.\n",
    )
    port = first.url.rpartition(":")[2]
    assert servers.run("serve", data=tmp_path / "other", port=port) == (
        2,
        "",
        f"Error: Port {port} is in use. Choose another with --port.\n",
    )
    assert first.url in command(servers, "signin")


@pytest.mark.slow
def test_what_is_past_a_limit_is_refused_under_a_cap_on_memory_and_time(servers, tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("capping another process needs Linux")
    server = servers.start()
    command(servers, "import", sample_folder("saltmarch", tmp_path))
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (500_000_000,) * 2)
    resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (20,) * 2)
    api, headers = f"{server.url}/api/c/saltmarch", server.as_host | {"Tablekeep-Seat": "Ann"}

    def refusal(path, data, content_type="application/json"):
        reply = requests.post(f"{api}/{path}", data, headers=headers | {"Content-Type": content_type})
        return reply.status_code, reply.json()["error"]["message"]

    assert refusal("pictures", bytes(70_000_000), "image/png")[0] == 413
    assert refusal("pictures", bytes(64_500_000), "image/png")[0] == 422
    assert "pixels" in refusal("pictures", png_claiming(60_000, 60_000), "image/png")[1]
    assert refusal("actions/write-note", bytes(5_000_000))[0] == 413
    assert refusal("actions/write-note", b"[" * 3_000_000)[0] == 400
    assert refusal("actions/write-note", b'{"text": [' + b"[]," * 1_000_000 + b"[]]}")[0] == 422
    assert "250,000" in refusal("actions/write-note", json.dumps({"title": "A", "text": "*" * 10**6}))[1]
    assert requests.get(f"{api}/search", {"q": "a* " * 5_000}, headers=headers).status_code == 414
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as connection:
        connection.sendall(
            b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n\r\n"
        )
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert requests.get(f"{api}/status", headers=headers).json()["balances"]["Ann"] == 45
    assert server.log() == ""


def png_claiming(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(10**6)))

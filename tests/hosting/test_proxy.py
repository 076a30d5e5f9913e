"""The shipped nginx example and settings, with a real nginx on loopback: HTTPS, under a path prefix."""

import html
import re
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from tests.support.tables import picture
from tests.support.wikis import free_port

pytestmark = pytest.mark.slow
CONFIG = Path(__file__).parents[2] / "config"


@pytest.fixture
def proxy(tmp_path, servers):
    """Starts nginx, gives the data folder the example's two settings, and returns the public origin."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("needs nginx: apt-get install -y nginx-light openssl")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(f"{certify} {names}".split(), cwd=tmp_path, check=True, capture_output=True)
    https, app = free_port(), free_port()
    example = (CONFIG / "nginx.conf").read_text(encoding="utf-8")
    for theirs, ours in {
        "/etc/letsencrypt/live/games.example.org": tmp_path,
        "/var/log/nginx": tmp_path,
        "listen 443": f"listen 127.0.0.1:{https}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        ":8420": f":{app}",
        "https://games.example.org": f"https://localhost:{https}",
    }.items():
        example = example.replace(theirs, str(ours))
    servers.data.mkdir()
    settings = [f"port = {app}", *re.findall(r"^# +(\w+ = .*)", example, re.M)]
    (servers.data / "tablekeep.toml").write_text("\n".join(settings))
    buffers = "".join(
        f"{each}_temp_path {each};" for each in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    main = "daemon off; master_process off; pid nginx.pid; error_log errors.log; events {}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ {buffers}\n{example} }}")
    with subprocess.Popen(["nginx", "-p", tmp_path, "-e", "errors.log", "-c", "nginx.conf"]) as nginx:
        while not listening(https):
            assert nginx.poll() is None
            time.sleep(0.05)
        yield f"https://localhost:{https}"
        nginx.terminate()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def browser(tmp_path):
    session = requests.Session()
    session.trust_env, session.verify = False, tmp_path / "fullchain.pem"
    return session


def test_the_demo_is_played_through_the_proxy_and_no_log_holds_a_token(proxy, servers, tmp_path):
    server = servers.start("demo", port="", log_requests=True)
    base = f"{proxy}/tablekeep"
    assert server.url == base
    host, phone = browser(tmp_path), browser(tmp_path)
    signed_in = host.get(server.sign_in)
    assert signed_in.url == f"{base}/"
    assert signed_in.headers["Strict-Transport-Security"] == "max-age=31536000"
    cookie = signed_in.history[0].headers["Set-Cookie"]
    assert re.fullmatch(r"__Secure-tablekeep-.*; Secure; HttpOnly; Path=/tablekeep; SameSite=Lax", cookie)
    assert host.get(f"{base}/c/the-ebb").url == f"{base}/c/the-ebb/"
    assert host.get(base).url == f"{base}/"

    _, link, _ = servers.run("invite", "the-ebb", "Bo")
    assert link.startswith(f"{base}/join/the-ebb/")
    home = phone.get(link.strip())
    assert home.url == f"{base}/c/the-ebb/"
    screens = [
        home,
        phone.get(f"{base}/"),
        *(phone.get(home.url + each) for each in ("more", "gallery", "add")),
    ]
    addresses = {
        html.unescape(each)
        for screen in screens
        for each in re.findall(r'(?:href|src|data-poll)="(/[^"#]*)', screen.text)
    }
    assert len(addresses) > 20
    assert [each for each in addresses if not each.startswith("/tablekeep/")] == []
    assert [each for each in addresses if not phone.get(proxy + each).ok] == []

    note = {"title": "Tides", "text": "Twice a day.", "picture:url": ""}
    upload = {"picture:file": picture(size=(3000, 2000)) + bytes(2_000_000)}
    assert phone.post(f"{home.url}do/write-note", note).status_code == 400
    note["csrf_token"] = re.search(r'name="csrf_token" value="([^"]+)"', screens[2].text)[1]
    poll = f"{base}/api/c/the-ebb/poll"
    version = host.get(poll).json()["version"]
    with ThreadPoolExecutor() as pool:
        held = pool.submit(host.get, poll, params={"version": version, "wait": 50})
        written = phone.post(f"{home.url}do/write-note", note, files=upload)
        assert held.result().json()["version"] != version
    assert written.url.startswith(home.url)
    assert "Twice a day." in written.text
    phone.get(f"{base}/health", headers={"X-Forwarded-For": "192.0.2.7"})
    local = (servers.data / "server-address").read_text()
    requests.get(f"{local}/health", headers={"X-Forwarded-For": "192.0.2.8"})

    assert server.stop() == 0
    assert phone.get(link.strip()).status_code == 502
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert '"GET /tablekeep/c/the-ebb/" 200' in logs
    assert "192.0.2.8 GET /health 200" in logs
    for unwanted in (server.token, link.strip().rpartition("/")[2], "192.0.2.7"):
        assert unwanted not in logs

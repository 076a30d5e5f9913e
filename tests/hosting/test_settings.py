"""Where settings come from, and the address that phones are given."""

from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from app import settings
from app.cli import main, server
from app.settings import BadSetting, Settings
from tests.support.tables import sample_folder


@pytest.fixture
def interfaces(monkeypatch):
    def have(*addresses):
        adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in addresses]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    return have


def test_an_option_beats_a_variable_which_beats_the_file(tmp_path, monkeypatch):
    (tmp_path / "tablekeep.toml").write_text("port = 1\nlan = true")
    assert settings.load(data=tmp_path, port=None).port == 1
    monkeypatch.setenv("TABLEKEEP_PORT", "2")
    assert settings.load(data=tmp_path).port == 2
    loaded = settings.load(data=tmp_path, port=3)
    assert (loaded.port, loaded.lan) == (3, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("port = 99999", r"“port” in .*tablekeep.toml is wrong: .* 65535"),
        ("prot = 80", "no setting “prot”. Did you mean port?"),
        ('data = "elsewhere"', "no setting “data”. It takes: port, lan, url"),
        ('url = "games.example.org"', "“url” .* is wrong"),
        ('url = "https://games.example.org/?x=1"', "write it like https://games.example.org/tablekeep"),
        ('trusted_proxy = "*"', "“trusted_proxy” .* is wrong"),
        ("lan = yes", "tablekeep.toml cannot be read: .*line 1"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, line, message):
    (tmp_path / "tablekeep.toml").write_text(line)
    with pytest.raises(BadSetting, match=message):
        settings.load(data=tmp_path)


def test_lan_names_the_home_network_before_a_vpn_or_a_container(interfaces):
    interfaces("127.0.0.1", ("fe80::1", 0, 2), "172.17.0.1", "10.8.0.2", "169.254.3.3", "192.168.1.20")
    assert "reach it at http://192.168.1.20:8420." in server.greeting(Settings(lan=True), "token")
    assert "192.168" not in server.greeting(Settings(), "token")
    interfaces("127.0.0.1")
    assert "on no network" in server.greeting(Settings(lan=True), "token")


def test_invite_prints_a_link_for_phones_or_says_that_it_is_none(tmp_path, interfaces):
    def run(*words, **env):
        return CliRunner().invoke(main, ["--data", str(tmp_path / "data"), *map(str, words)], env=env)

    interfaces("127.0.0.1", "192.168.1.20")
    run("import", sample_folder("saltmarch", tmp_path))
    invite = ("invite", "saltmarch", "Ann")
    assert "serve --lan" in run(*invite).stderr
    in_the_room = run(*invite, TABLEKEEP_LAN="1")
    assert in_the_room.stdout.startswith("http://192.168.1.20:8420/join/saltmarch/")
    assert in_the_room.stderr == ""
    assert run(*invite, TABLEKEEP_URL="https://games.example.org/tk/").stdout.startswith(
        "https://games.example.org/tk/join/saltmarch/"
    )

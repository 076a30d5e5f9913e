"""Settings: a command's option, else `TABLEKEEP_<NAME>`, else `tablekeep.toml` in the data folder."""

import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, HttpUrl, IPvAnyAddress, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.rules.names import did_you_mean

FILE_NAME = "tablekeep.toml"


class BadSetting(Exception):
    """The message names the setting, and says what it takes."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TABLEKEEP_", env_ignore_empty=True, frozen=True, use_attribute_docstrings=True
    )

    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("tablekeep", appauthor=False))
    """The data folder."""
    port: int = Field(default=8420, ge=0, le=65535)
    """The port to serve on. 0 takes any free one."""
    lan: bool = False
    """Serve to the local network too, so that phones in the room can join."""
    url: HttpUrl | None = None
    """The address at which people reach Tablekeep through a reverse proxy, with its path if it has one."""
    trusted_proxy: IPvAnyAddress | None = None
    """The address of the one proxy whose X-Forwarded-For header is believed."""
    requests_per_minute: int = Field(default=12_000, ge=1)
    """How many requests one address may make in a minute."""
    log_requests: bool = False
    """Log a line for every request."""
    contact: str = Field(default="", max_length=200)
    """An e-mail or web address at which a wiki's host can reach you. Every request to a wiki names it."""
    meaning: bool = True
    """Search by meaning too, with a 23 MB model that is fetched once. Off, search works on words alone."""

    @field_validator("contact")
    @classmethod
    def _fit_for_a_header(cls, contact: str) -> str:
        if not (contact.isascii() and contact.isprintable()) or set(contact) & set("()\\"):
            raise ValueError("write it in ASCII and without brackets, like ann@example.org")
        return contact.strip()

    @field_validator("url")
    @classmethod
    def _plain(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.query or url.fragment or "%" in (url.path or "")):
            raise ValueError("write it like https://games.example.org/tablekeep")
        return url

    @property
    def https(self) -> bool:
        return self.url is not None and self.url.scheme == "https"

    @property
    def prefix(self) -> str:
        """The path under which the app is served, such as `/tablekeep`, or nothing."""
        return (self.url.path or "").rstrip("/") if self.url else ""

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}{self.prefix}"

    def public_origin(self) -> str | None:
        """The scheme, host and port at which other devices reach the server, if they can."""
        if self.url:
            return f"{self.url.scheme}://{urlsplit(str(self.url)).netloc}"
        address = _address_in_the_room() if self.lan else None
        return address and f"http://{address}:{self.port}"


def load(**options: object) -> Settings:
    """The settings, given a command's options. An option that is None was not given."""
    given = _checked({name: value for name, value in options.items() if value is not None}, "")
    path = given.data / FILE_NAME
    return _checked(_read(path) | given.model_dump(include=given.model_fields_set), f" in {path}")


def _read(path: Path) -> dict[str, object]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise BadSetting(f"{path} cannot be read: {error}.") from None
    known = [name for name in Settings.model_fields if name != "data"]  # The file lies in that folder.
    for name in sorted(values.keys() - known):
        advice = did_you_mean(name, known) or f" It takes: {', '.join(known)}."
        raise BadSetting(f"{path} has no setting “{name}”.{advice}")
    return values


def _checked(values: dict[str, object], where: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        reason = error["msg"].removeprefix("Value error, ")
        raise BadSetting(f"The setting “{error['loc'][0]}”{where} is wrong: {reason}.") from None


def _address_in_the_room() -> str | None:
    import ifaddr

    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    usable = [each for each in addresses if not each.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168 addresses, where VPNs and containers prefer the other private ranges.
    return min(
        usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")), default=None
    )

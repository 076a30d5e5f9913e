"""Settings: a command's option, else `TABLEKEEP_<NAME>`, else `tablekeep.toml` in the data folder."""

from pathlib import Path

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict, TomlConfigSettingsSource

FILE_NAME = "tablekeep.toml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLEKEEP_", frozen=True, use_attribute_docstrings=True)

    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("tablekeep", appauthor=False))
    """The data folder."""
    port: int = Field(default=8420, ge=0, le=65535)
    """The port to serve on. 0 takes any free one."""
    lan: bool = False
    """Serve to the local network too, so that phones in the room can join."""


def load(**options: object) -> Settings:
    """The settings, given a command's options. An option that is None was not given."""
    given = Settings.model_validate({name: value for name, value in options.items() if value is not None})
    from_file = TomlConfigSettingsSource(Settings, given.data / FILE_NAME)()
    return Settings.model_validate(from_file | given.model_dump(include=given.model_fields_set))

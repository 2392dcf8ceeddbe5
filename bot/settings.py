"""The host's settings. `.env.example` explains each one."""

import difflib
import logging
import os
import re
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, ValidationInfo, field_validator

from bot.envfile import read_env_file
from bot.errors import StartupError
from uttt_ai import LEVELS, ORLIN

log = logging.getLogger(__name__)

ADAPTIVE = "adaptive"
SOLO = "solo"
USUAL_BACKUPS = 7
MAX_HOST_LEVELS = 12  # with ours, within Discord's 25 choices
WHERE_TO_GET_A_TOKEN = (
    "Copy it from the Bot page of your application at https://discord.com/developers/applications"
)
_REFERENCE = re.compile(r"\$\{(\w+)\}")
_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}[.,]000")
_HOST_LEVEL = re.compile(r"([a-z][a-z0-9-]{0,19})\s*=\s*(\d+(?:\.\d+)?)")


def _variable(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else f"UTTT_{field.upper()}"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    token: SecretStr | None = None
    database: str = "uttt.db"
    backups: int = Field(default=USUAL_BACKUPS, ge=0, le=365)
    privacy_url: str | None = None
    think_ms: int = Field(default=1000, ge=1, le=60_000)
    threads: int = Field(default=1, ge=1, le=64)
    searches: int = Field(default=1, ge=1, le=64)
    table_mb: int = Field(default=16, ge=1, le=4096)
    levels: dict[str, float] = {}
    cache_dir: str | None = None
    idle_days: float = Field(default=7, gt=0, le=365)
    challenge_minutes: float | None = Field(default=None, gt=0, le=10_080)
    notice_minutes: float = Field(default=10, gt=0, le=10_080)
    heartbeat_seconds: float = Field(default=15, ge=1, le=3600)
    shards: int = Field(default=1, ge=0, le=4096)
    shard_ids: tuple[int, ...] = ()
    takeover_minutes: float = Field(default=60, gt=0, le=10_080)
    health_port: int | None = Field(default=None, ge=1, le=65_535)
    health_host: str = "127.0.0.1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def days_to_keep_copies(self) -> int:
        """An upgrade and a restore each leave a copy of the database, even where there are no backups."""
        return self.backups or USUAL_BACKUPS

    def export_cache_dir(self) -> None:
        """The engine reads it from the environment, and it may have come from `.env`."""
        if self.cache_dir:
            os.environ["UTTT_CACHE_DIR"] = self.cache_dir

    @field_validator("think_ms", "table_mb", mode="before")
    @classmethod
    def _is_unambiguous(cls, value: Any) -> Any:
        if isinstance(value, str) and _GROUPED_DIGITS.fullmatch(value):
            raise ValueError(f"{value} is ambiguous: write {value[:-4]} or {value[:-4]}000")
        return value

    @field_validator("database", "cache_dir")
    @classmethod
    def _is_not_a_dangling_reference(cls, value: str | None) -> str | None:
        if unknown := _REFERENCE.fullmatch(value or ""):
            raise ValueError(f"it refers to {unknown[1]}, which is not set")
        return value

    @field_validator("privacy_url")
    @classmethod
    def _fits_a_button(cls, value: str | None) -> str | None:
        """Discord would refuse the whole card for a bad link."""
        if value and not re.fullmatch(r"(?=.{,512}$)https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", value):
            raise ValueError("write an address that starts with https://, in at most 512 characters")
        return value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_numbers(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("shard_ids")
    @classmethod
    def _among_the_shards(cls, ids: tuple[int, ...], others: ValidationInfo) -> tuple[int, ...]:
        if not all(0 <= each < others.data.get("shards", 0) for each in ids):
            raise ValueError("each must be from 0 to one less than UTTT_SHARDS")
        return tuple(sorted(set(ids)))

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.lower()

    @field_validator("levels", mode="before")
    @classmethod
    def _read_levels(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        levels: dict[str, float] = {}
        for part in filter(None, map(str.strip, value.lower().split(","))):
            if not (found := _HOST_LEVEL.fullmatch(part)):
                raise ValueError("write name=strength with commas between, such as sprout=0.5,coach=3.5")
            name, strength = found[1], float(found[2])
            if name in (*LEVELS, ORLIN.name, ADAPTIVE, SOLO, *levels):
                raise ValueError(f"there already is a level named {name}")
            if strength > len(LEVELS) - 1:
                raise ValueError(f"the strength of {name} must be from 0 to {len(LEVELS) - 1}")
            levels[name] = strength
        if len(levels) > MAX_HOST_LEVELS:
            raise ValueError(f"Discord's list has room for {MAX_HOST_LEVELS} further levels")
        return levels


def load_settings() -> Settings:
    """Read the environment, then `.env`. Raises one `StartupError` that names every bad setting."""
    fields = {_variable(field): field for field in Settings.model_fields}
    given: dict[str, str] = {}
    for source in (read_env_file(Path(".env")), os.environ):
        # `docker run --env-file` passes quotes and spaces on as they are.
        given |= {name: value for name, raw in source.items() if (value := raw.strip().strip("\"'").strip())}
    for name in ("UTTT_DATABASE", "UTTT_CACHE_DIR"):
        if re.search(r"\s#", os.environ.get(name, "")):  # Docker passes a comment on too
            raise StartupError(f"bad setting. {name}: put the comment on a line of its own")
    given |= {
        name: given.get(found[1], value)
        for name, value in given.items()
        if (found := _REFERENCE.fullmatch(value))
    }
    for name in sorted(given.keys() - fields.keys()):
        if name.startswith("UTTT_"):
            likely = difflib.get_close_matches(name, fields, n=1, cutoff=0)[0]
            log.warning("%s is not a setting and is ignored. Did you mean %s?", name, likely)
    try:
        return Settings.model_validate({fields[name]: given[name] for name in given.keys() & fields.keys()})
    except ValidationError as error:
        problems = (
            f"{_variable(str(each['loc'][0]))}: {each['msg'].removeprefix('Value error, ')}"
            for each in error.errors()
        )
        raise StartupError("bad setting. " + "; ".join(problems)) from None

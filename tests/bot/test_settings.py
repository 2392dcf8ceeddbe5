import re
from pathlib import Path

import pytest

from bot.errors import StartupError
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
CLEAN = "DISCORD_TOKEN=abc.def-ghi\nUTTT_DATABASE=C:\\new\\uttt.db\nUTTT_THINK_MS=250\n"


@pytest.fixture(autouse=True)
def no_settings(environment, monkeypatch):
    monkeypatch.delenv("UTTT_CACHE_DIR", raising=False)  # other tests keep it, to share the compiled engine


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r").encode(),
        ("# café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("=", ' = "').replace("\n", '"  \n  ').replace("\\", "\\\\").encode(),
        CLEAN.replace("=", "=' ").replace("\n", " ' # note\n").encode(),
        CLEAN.replace("=", "=\u2018").replace("\n", "’\xa0\n").encode(),
        CLEAN.replace("UTTT_THINK_MS", "export uttt_think_ms").encode() + b"UTTT_THREADS=\n",
    ],
)
def test_a_env_file_reads_the_same_however_it_was_saved(saved):
    Path(".env").write_bytes(saved)
    assert load_settings() == Settings(token="abc.def-ghi", database="C:\\new\\uttt.db", think_ms=250)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("form", ["UTTT_DATABASE={}", "UTTT_DATABASE\xa0=\xa0“{}”\r\n"])
@pytest.mark.parametrize("path", ["é", "C:\\Users\\José\\uttt.db", "D:\\Søren Åå\\€.db"])
def test_a_path_keeps_its_accents_in_a_file_of_one_line(encoding, form, path):
    Path(".env").write_bytes(form.format(path).encode(encoding))
    assert load_settings().database == path


@pytest.mark.parametrize(
    "saved",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", CLEAN.encode("utf-16")[:-1], "UTTT_DATABASE=José.db".encode("cp1252")],
)
def test_a_file_that_cannot_be_decoded_is_refused_with_the_remedy(saved):
    Path(".env").write_bytes(saved)
    with pytest.raises(StartupError, match="save it as UTF-8"):
        load_settings()


def test_the_environment_beats_the_file(monkeypatch):
    Path(".env").write_text(CLEAN)
    monkeypatch.setenv("UTTT_THINK_MS", '"70"')
    assert load_settings().think_ms == 70


def test_a_broken_line_is_named_by_number_and_never_shown():
    Path(".env").write_text('UTTT_THINK_MS=5\nDISCORD_TOKEN="secret\n')
    with pytest.raises(StartupError, match="at line 2") as raised:
        load_settings()
    assert "secret" not in str(raised.value)


def test_every_bad_setting_is_named_at_once():
    Path(".env").write_text(
        "UTTT_THINK_MS=fast\nUTTT_IDLE_DAYS=nan\nUTTT_LEVELS=easy=2\nUTTT_SHARD_IDS=0,1\n"
    )
    with pytest.raises(StartupError) as raised:
        load_settings()
    assert re.findall(r"(UTTT_\w+):", str(raised.value)) == [
        "UTTT_THINK_MS",
        "UTTT_LEVELS",
        "UTTT_IDLE_DAYS",
        "UTTT_SHARD_IDS",
    ]


def test_a_misspelt_setting_gets_a_warning(caplog):
    Path(".env").write_text("UTTT_THINKMS=5\n")
    assert load_settings() == Settings()
    assert "Did you mean UTTT_THINK_MS?" in caplog.text


def test_the_example_has_every_setting_with_its_default():
    lines = re.findall(r"^#? ?((?:UTTT|DISCORD)_\w+=.*)", EXAMPLE.read_text(encoding="utf-8"), re.MULTILINE)
    Path(".env").write_text("\n".join(lines))
    assert (len(lines), load_settings()) == (len(Settings.model_fields), Settings())


def test_a_setting_can_refer_to_a_platforms_own_variable(monkeypatch):
    Path(".env").write_text("UTTT_DATABASE=${DATABASE_URL}\n")
    monkeypatch.setenv("DATABASE_URL", "postgresql://db/uttt")
    assert load_settings().database == "postgresql://db/uttt"


def test_a_windows_path_between_double_quotes_is_refused_rather_than_misread():
    Path(".env").write_text('UTTT_DATABASE="C:\\new\\uttt.db"\n')
    with pytest.raises(StartupError, match="Leave the quotes out"):
        load_settings()


@pytest.mark.parametrize("form", ["{}", '"{}"', "„{}“ # mine", "\u2018{}’"])
def test_a_curly_apostrophe_in_a_path_stays(form):
    Path(".env").write_text("UTTT_DATABASE=" + form.format("Léa’s bot.db"), encoding="utf-8")
    assert load_settings().database == "Léa’s bot.db"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"UTTT_DATABASE=x.db"', "before an ="),
        ('$env:UTTT_DATABASE="x.db"', "before an ="),
        (r'UTTT_DATABASE="\\srv\share\uttt.db"', "Leave the quotes out"),
    ],
)
def test_a_line_that_would_be_lost_or_misread_is_refused(line, cause):
    Path(".env").write_text(line)
    with pytest.raises(StartupError, match=cause):
        load_settings()

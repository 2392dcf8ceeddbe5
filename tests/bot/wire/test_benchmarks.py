"""The benchmarks that use the stand-in, made small and given a quick wire."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import pytest

from benchmarks import chat, day, events, life, process, restart, taps, votes
from benchmarks.__main__ import main
from benchmarks.standin import TOKEN, redirected
from bot.client import Bot
from bot.settings import Settings
from uttt_ai import warm_up


@asynccontextmanager
async def bot_in_this_process(standin, database):
    """A process takes seconds to start, so only one of the bot's lives here gets its own."""
    with redirected(standin.port):
        bot = Bot(Settings(database=str(database), think_ms=20, table_mb=1))
        running = asyncio.create_task(bot.start(TOKEN))
        try:
            await standin.until(lambda: standin.gateway.identified)
            yield life.peak_megabytes
        finally:
            running.cancel()
            await asyncio.wait([running])
            await bot.close()


def test_the_taps_benchmark_counts_the_calls_of_each_kind_of_game(environment, monkeypatch, capsys):
    monkeypatch.setattr(taps, "running_bot", bot_in_this_process)
    monkeypatch.setattr(taps, "taps", lambda most, show, real=taps.taps: real(2, show, latency=0.01))
    assert main(["taps"]) == 0
    printed = capsys.readouterr().out
    for games in ("between people", "levels below max", "easy", "max"):
        assert re.search(rf"^ +{games}: [1-9]\.\d\d calls a tap, median \d", printed, re.MULTILINE)
    assert list(Path().iterdir()) == []


def test_the_chat_benchmark_sees_boards_follow(environment, monkeypatch, capsys):
    monkeypatch.setattr(chat, "running_bot", bot_in_this_process)
    monkeypatch.setattr(chat, "CROWD", 2)
    monkeypatch.setattr(chat, "chat", lambda most, show, real=chat.chat: real(3, show, latency=0.01))
    assert main(["chat"]) == 0
    figures = r"1 in a channel: 3 moves.*1 boards moved, and 0 were left.*last 7 messages.*: 6 moves"
    assert re.search(figures, capsys.readouterr().out, re.DOTALL)


@pytest.mark.exhaustive
def test_the_restart_benchmark_makes_every_game_due_and_sees_the_ping(environment, monkeypatch, capsys):
    lives = iter([bot_in_this_process, process.running_bot])
    monkeypatch.setattr(restart, "running_bot", lambda *arguments: next(lives)(*arguments))
    monkeypatch.setattr(restart, "restart", partial(restart.restart, latency=0.01))
    monkeypatch.setattr(restart, "TAPPED_GAMES", 2)
    assert main(["restart", "--games", "20"]) == 0
    figures = r": 20 redrawn.*median \d.*ping: \d.* [1-9]\d+ MB at most"
    assert re.search(figures, capsys.readouterr().out, re.DOTALL)
    assert list(Path().iterdir()) == []


@pytest.mark.exhaustive
def test_the_events_benchmark_plays_an_arena_and_pairs_a_swiss(environment, monkeypatch, capsys):
    small = {"ARENA_PLAYERS": 4, "SWISS_PLAYERS": 4, "ARENA_GAMES": 2, "IDLE_TAPS": 2, "TAPS_A_GAME": (1, 1)}
    for name, value in (
        small | {"LATENCY": 0.005, "THINKING": (0, 0), "running_bot": bot_in_this_process}
    ).items():
        monkeypatch.setattr(events, name, value)
    assert main(["events"]) == 0
    figures = r"2 threads and 1 in the channel.*ping: median \d.*meanwhile: median \d"
    assert re.search(figures, capsys.readouterr().out, re.DOTALL)
    assert list(Path().iterdir()) == []


@pytest.mark.exhaustive
def test_the_day_benchmark_gives_the_size_after_each_part(environment, quick_coach, monkeypatch, capsys):
    warm_up()  # or the kernels would be compiled into the benchmark's empty cache
    monkeypatch.setattr(day, "running_bot", bot_in_this_process)
    monkeypatch.setattr(day, "PRESETS", ["standard"])
    assert main(["day", "--moves", "20"]) == 0
    parts = re.findall(r"[1-9]\d+ MB at most, after (?:a |the |\d+ )(\w+)", capsys.readouterr().out)
    assert parts == ["first", "moves", "review", "replay", "hint", "AI", "start", "start"]
    assert list(Path().iterdir()) == []


@pytest.mark.exhaustive
def test_the_votes_benchmark_sees_every_vote_counted(environment, monkeypatch, capsys):
    monkeypatch.setattr(votes, "running_bot", bot_in_this_process)
    monkeypatch.setattr(votes, "votes", partial(votes.votes, voters=10, seconds=1))
    main(["votes"])
    assert "10 acknowledged in time, and 10 counted" in capsys.readouterr().out

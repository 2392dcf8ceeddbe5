"""What `uttt run` does before it imports the bot, so as to fit a small host."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys

import pytest

from bot.cli import launch
from bot.settings import Settings
from uttt_ai import precompile, warm_up
from uttt_ai.kernel.cache import cache_folder
from uttt_ai.kernel.readiness import READY, mark_ready

LOADED = """
import sys
from bot.cli import launch, main
print(*{"discord", "numba", "sqlalchemy"} & set(sys.modules), end="")
"""


@pytest.fixture
def own_cache(monkeypatch, tmp_path):
    """A cache that is not marked as ready. It has the kernels all the same, which saves compiling them."""
    warm_up()
    folder = shutil.copytree(cache_folder(), tmp_path / cache_folder().name, ignore=lambda *_: [READY])
    monkeypatch.setenv("UTTT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(precompile, "cache_folder", lambda: folder)
    return folder


@pytest.fixture
def compilers(monkeypatch):
    """The processes that are started."""

    async def spawn(*arguments, **options):
        started.append(await real(*arguments, **options))
        return started[-1]

    started, real = [], asyncio.create_subprocess_exec
    monkeypatch.setattr(asyncio, "create_subprocess_exec", spawn)
    return started


def test_the_launcher_leaves_the_large_libraries_until_later():
    assert subprocess.check_output([sys.executable, "-c", LOADED]) == b""


def test_only_the_first_start_compiles_and_in_another_process(compilers, own_cache):
    assert [launch.prepare(Settings()) for _ in range(2)] == [True, True]
    assert [each.returncode for each in compilers] == [0]


def test_a_cache_that_has_changed_is_checked_in_another_process(compilers, own_cache):
    (other := own_cache / "other.kernel").touch()
    mark_ready(own_cache)
    assert not precompile.is_needed()
    other.unlink()  # a kernel that play needs would take too long to compile again
    assert launch.prepare(Settings())
    assert ([each.returncode for each in compilers], precompile.is_needed()) == ([0], False)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM")
def test_sigterm_meanwhile_ends_both_processes(compilers, own_cache, monkeypatch):
    async def interrupted(process):
        if not signals:
            signals.append(signal.raise_signal(signal.SIGTERM))
        return await wait(process)

    signals, wait = [], asyncio.subprocess.Process.wait
    monkeypatch.setattr(asyncio.subprocess.Process, "wait", interrupted)
    assert not launch.prepare(Settings())
    assert ([each.returncode for each in compilers], precompile.is_needed()) == ([-signal.SIGKILL], True)

"""Starting up, which only a new process shows."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from benchmarks.search import search_bench
from uttt_ai import warm_up
from uttt_ai.kernel import cache, compiling, readiness

ROOT = Path(__file__).parents[2]
BENCH = """
from benchmarks.search import search_bench
signature = search_bench(depth=5).signature
from uttt_ai.kernel.root import think
print(signature, sum(think.stats.cache_misses.values()))
"""
WARM = """
import sys, uttt_ai
uttt_ai.warm_up()
print("numba.np.linalg" in sys.modules)
"""
ASSEMBLY = """
import numba
from uttt_ai.kernel.thrift import compile_in_less_memory
compile_in_less_memory()
from uttt_ai.kernel.layout import WORKER
from uttt_ai.kernel.evaluate import evaluate_root
kernel = numba.njit((numba.from_dtype(WORKER),), _nrt=False)(evaluate_root.py_func)
print(kernel.inspect_asm(kernel.signatures[0]))
"""


def start(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.Popen(
        command, cwd=ROOT, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )


def output(process):
    printed, _ = process.communicate()
    assert process.returncode == 0
    return printed


def test_importing_the_package_leaves_numba_alone():
    assert (
        output(start("import sys, uttt_ai, bot.cli.commands.arena; print('numba' in sys.modules)"))
        == "False\n"
    )


@pytest.mark.exhaustive
def test_two_cold_starts_share_a_cache_and_a_plain_cpu_searches_the_same_nodes(tmp_path):
    plain = {"UTTT_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    signature = str(search_bench(depth=5).signature)
    cold = [output(process).split() for process in [start(BENCH, **plain), start(BENCH, **plain)]]
    assert [printed[0] for printed in cold] == [signature, signature]
    assert [signature, "1"] in cold
    assert output(start(BENCH, **plain)).split() == [signature, "0"]


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="names x86 instructions")
def test_the_network_compiles_to_vector_instructions():
    assembly = output(start(ASSEMBLY))
    assert "pmaddwd" in assembly or "vpdpwssd" in assembly
    assert "paddw" in assembly


def test_an_unwritable_cache_folder_falls_back_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("UTTT_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert cache.cache_folder.__wrapped__().parents[1] == tmp_path
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "file"))
    assert cache.cache_folder.__wrapped__() is None


def test_an_edit_to_any_kernel_file_moves_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UTTT_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "cache.py"))
    folders = set()
    for source in ("A = 1", "A = 2", "A = 1"):
        (tmp_path / "callee.py").write_text(source)
        folders.add(cache.cache_folder.__wrapped__())
    assert len(folders) == 2


def doubled(number):
    return 2 * number


def truncate(file):
    file.write_bytes(file.read_bytes()[:40])


def garble(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 4] ^= 0xFF
    file.write_bytes(data)


DAMAGE = pytest.mark.parametrize("damage", [truncate, garble, Path.unlink])


@DAMAGE
def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch, damage):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    compiling.entry(doubled)(1)
    (file,) = tmp_path.iterdir()
    damage(file)
    rebuilt, reloaded = compiling.entry(doubled), compiling.entry(doubled)
    assert (rebuilt(2), reloaded(3)) == (4, 6)
    assert [sum(each.stats.cache_hits.values()) for each in (rebuilt, reloaded)] == [0, 1]


def test_a_kernel_runs_though_it_cannot_be_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "gone")
    assert compiling.entry(doubled)(2) == 4


@pytest.fixture
def ready(tmp_path, monkeypatch):
    """A cache with one kernel, marked as ready."""
    monkeypatch.setattr(readiness, "_CPU_INFO", tmp_path / "cpuinfo")
    (tmp_path / "cpuinfo").write_text("model\t: 1\ncpu MHz\t: 2000\nflags\t: sse2 avx2\n")
    cache.write(tmp_path / "think.kernel", bytes(1000))
    readiness.mark_ready(tmp_path)
    assert readiness.is_ready(tmp_path)
    return tmp_path


@DAMAGE
@pytest.mark.parametrize("name", ["think.kernel", readiness.READY])
def test_a_damaged_cache_is_not_ready(ready, name, damage):
    damage(ready / name)
    assert not readiness.is_ready(ready)


@pytest.mark.parametrize(
    ("old", "new", "same"), [(" avx2", "", False), (": 1", ": 2", False), ("2000", "3500", True)]
)
def test_a_cache_is_ready_only_on_its_processor_at_whatever_speed(ready, old, new, same):
    (ready / "cpuinfo").write_text((ready / "cpuinfo").read_text().replace(old, new))
    assert readiness.is_ready(ready) == same


def test_a_cache_is_not_ready_once_numba_is_given_another_target(ready, monkeypatch):
    monkeypatch.setenv("NUMBA_CPU_NAME", "another")
    assert not readiness.is_ready(ready)


def test_a_warm_start_searches_without_the_parts_of_numba_that_compile():
    warm_up()
    assert output(start(WARM)) == "False\n"

import gc
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

import tests.offline.sitecustomize  # noqa: F401

TESTS = Path(__file__).parent

# The processes that tests start find the guard and this checkout, from whatever folder.
os.environ["PYTHONPATH"] = os.pathsep.join(map(str, (TESTS / "offline", TESTS.parent)))
# A proxy on loopback would be a way out.
for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[name]
# As in `uttt` itself: with every core busy, numpy's threads only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


COMPILER = pytest.StashKey()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config):
    """The engine is compiled once, while the workers collect."""
    config.stash[COMPILER] = subprocess.Popen([sys.executable, "-m", "uttt_ai.precompile"])


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_node_collection_finished(node):
    node.config.stash[COMPILER].wait()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_itemcollected(item):
    if item.get_closest_marker("sweep") and any(item.callspec.indices.values()):
        item.add_marker(pytest.mark.exhaustive)
    if "postgres" in item.fixturenames:
        item.add_marker(pytest.mark.needs("asyncpg"))
    for mark in list(item.iter_markers("needs")):
        (module,) = mark.args
        item.add_marker(pytest.mark.skipif(not find_spec(module), reason=f"needs {module}"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_collection_finish():
    # Otherwise each full collection walks every imported library.
    gc.freeze()
    # A test's threads take turns, and handing over between two cores costs a fifth of its time.
    if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, [cores[int(worker.removeprefix("gw")) % len(cores)]])

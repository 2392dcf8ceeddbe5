"""Making numba compile in less memory. The machine code is the same."""

from typing import Any

from llvmlite.binding import newpassmanagers as passes
from numba.core import event

from uttt_ai.libraries import release_libraries


class _AfterEachFunction(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: Any) -> None:
        pass

    def on_end(self, _event: Any) -> None:
        release_libraries()


def compile_in_less_memory() -> None:
    """This changes numba for the whole process, so it is for one that does nothing else."""
    # llvmlite never frees these, since they inherit an empty `_dispose` ahead of the real one. That is 30 MB.
    for manager in (passes.ModulePassManager, passes.FunctionPassManager):
        manager._dispose = passes.NewPassManager._dispose
    event.register("numba:compile", _AfterEachFunction())

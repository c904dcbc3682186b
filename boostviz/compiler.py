"""numba's compiler and cache, less the work that the kernels do not need.

It subclasses numba's internals, which is the reason for the upper bound on numba's version.
"""

from typing import Any

from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

_UNUSED_PASSES = InlineClosureLikes, NopythonRewrites


class _QuickFlags(Flags):
    """Typing one operator compares the flags dozens of times, and numba's own build two tables each time."""

    __slots__ = ()

    def __hash__(self) -> int:
        return len(self._values)

    def __eq__(self, other: Any) -> bool:
        return bool(self._values == other._values)


class _HelperCode(JITCodeLibrary):
    """Left as LLVM IR for the kernels that link it.

    numba would optimise it and emit machine code, and then again for each level of callers.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class KernelCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.flags = _QuickFlags(self.state.flags)
        return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        """Kernels have no closures and no expressions over whole arrays, so nothing looks for them."""
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]


class HelperCompiler(KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _HelperCode(self.state.targetctx.codegen(), function.__qualname__)
        # With no machine code there is no entry point, but numba files a function under one. It never
        # calls a helper's, so any built-in method of a new object will do.
        self.state.targetctx = self.state.targetctx.subtarget(get_executable=lambda *_: [].append)
        return super().compile_extra(function)


class KernelCache(FunctionCache):
    def load_overload(self, signature: Any, target: Any) -> Any:
        """numba would first import all that it can compile, scipy too, for a third of a second."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target)

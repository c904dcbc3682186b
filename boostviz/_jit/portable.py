"""The processor level that a bundle's kernels are compiled for."""

import platform

_IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
# The kernels rely on wide vectors, and x86 has had these since 2013. Every 64-bit Arm has its own.
LEVEL = "x86-64-v3" if _IS_X86 else "generic"
_V3_FEATURES = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"


def runs_here() -> bool:
    """numba does not ask: on an older processor, or under Rosetta, the code would kill the process."""
    if not _IS_X86:
        return True
    from llvmlite.binding import get_host_cpu_features

    features = get_host_cpu_features()
    return all(features.get(name) for name in _V3_FEATURES.split())

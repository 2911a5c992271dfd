"""The CPUs that a build knows by name."""

from __future__ import annotations

import re
from functools import cache

from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import PROBE, Build

ANY_CPU = "any"  # in a profile: one of them, drawn for each batch
# Most faults that show on a CPU need only one of its features. These stand in for it while a case is reduced.
COMMON_FEATURES = {
    "x86_64": (
        "+sse3",
        "+ssse3",
        "+sse4.1",
        "+sse4.2,+sse4a,+popcnt,+lzcnt,+bmi,+bmi2,+movbe",
        "+avx",
        "+avx2,+fma,+f16c",
        "+xop,+tbm",
        "+avx512f",
        "+avx512vl,+avx512bw,+avx512dq,+avx512cd",
        "+avx512vl,+avx512dq,+avx512vbmi,+avx512vbmi2,+avx512vpopcntdq,+avx512bitalg,+gfni,+avx512fp16",
    ),
    "aarch64": ("+lse,+rcpc,+fullfp16,+dotprod,+rdm,+sha3,+bf16,+i8mm", "+sve", "+sve2,+cssc"),
}

_SECONDS = 10


@cache
def cpus_of(build: Build, triple: Configuration) -> tuple[str, ...]:
    """Some may be for another mode of the target than the triple's."""
    emitted = build.emit(PROBE, triple._replace(cpu="help"), [], _SECONDS, assembly=True)
    return tuple(re.findall(r"(?m)^ +(\S+) +- Select the \S+ processor", emitted.log))

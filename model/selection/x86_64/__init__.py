"""x86-64, tuned as for the default CPU."""

from iseldiff.model.selection.backend import Backend, CallLowering
from iseldiff.model.selection.combines import COMBINES, FOLDS
from iseldiff.model.selection.emit import common
from iseldiff.model.selection.legalize import expansion, operations, widening
from iseldiff.model.selection.rules import RuleSet
from iseldiff.model.selection.x86_64 import (
    atomics,
    bmi,
    combines,
    control,
    floats,
    intrinsics,
    lowering,
    memory,
    scheduling,
    selection,
    sse2,
    vectors,
)
from iseldiff.model.selection.x86_64.opcodes import OPCODES, REGISTERS
from iseldiff.model.selection.x86_64.pseudos import expand_selects
from iseldiff.model.selection.x86_64.target import MODERN_TUNING, X86TargetLowering

_IDLE_FEATURES = "+cmov +cx8 +cx16 +fxsr +mmx +sse +sse2 +x87 +64bit +sahf +crc32 +xsave +aes +pclmul +f16c +sse4a"
_COMBINES = [*COMBINES, *combines.RULES, *floats.COMBINES, *intrinsics.COMBINES]
_LOWERING = [
    *sse2.LOWERING,
    *vectors.LOWERING,
    *floats.LOWERING,
    *intrinsics.LOWERING,
    *lowering.RULES,
    *control.LOWERING,
    *operations.RULES,
]

BACKEND = Backend(
    name="x86_64",
    target_lowering=X86TargetLowering,
    cpus={"": (), "generic": (MODERN_TUNING,), "x86-64": (MODERN_TUNING,)},
    features={
        **dict.fromkeys(("popcnt", "lzcnt", "bmi", "bmi2", "movbe", "sse3"), ()),
        "ssse3": ("sse3",),
        "sse4.1": ("ssse3",),
        "sse4.2": ("sse4.1",),
        "avx": ("sse4.2",),
        "avx2": ("avx",),
        "fma": ("avx",),
        "avx512f": ("avx2", "fma"),
        **dict.fromkeys(("avx512vl", "avx512bw", "avx512dq", "avx512cd"), ("avx512f",)),
    },
    idle_features=frozenset(_IDLE_FEATURES.split()),
    registers=REGISTERS,
    opcodes=OPCODES,
    calls=CallLowering(stack_pointer="$rsp", vector_count="$al", tail_calls_leave_stack=True, aligns_frame=True),
    folds=RuleSet(FOLDS),
    combines=RuleSet(_COMBINES),
    promotions=RuleSet(widening.RULES),
    expansions=RuleSet(intrinsics.EXPANSIONS, [each for each in expansion.RULES if each.roots != ["mul"]]),
    lowering=RuleSet(_LOWERING),
    late_combines=RuleSet(_LOWERING, _COMBINES),
    selection=RuleSet(
        common.RULES,
        sse2.RULES,
        vectors.RULES,
        floats.RULES,
        control.RULES,
        atomics.RULES,
        memory.RULES,
        intrinsics.RULES,
        bmi.RULES,
        selection.RULES,
    ),
    cluster_loads=scheduling.cluster_loads,
    unfold_load=scheduling.unfold_load,
    expand_pseudos=expand_selects,
)

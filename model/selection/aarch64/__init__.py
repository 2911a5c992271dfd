"""AArch64 with the default CPU."""

from iseldiff.model.selection.aarch64 import (
    atomics,
    combines,
    control,
    floats,
    indexing,
    lowering,
    memory,
    selection,
    vectors,
)
from iseldiff.model.selection.aarch64.opcodes import OPCODES, REGISTERS
from iseldiff.model.selection.aarch64.target import AArch64TargetLowering
from iseldiff.model.selection.backend import Backend, CallLowering
from iseldiff.model.selection.combines import COMBINES, FOLDS
from iseldiff.model.selection.emit import common
from iseldiff.model.selection.legalize import expansion, operations, widening
from iseldiff.model.selection.rules import RuleSet

_IDLE_FEATURES = "+fp-armv8 +neon +v8a +outline-atomics -fmv +lse +crc +aes +sha2 +dotprod +fullfp16"
_COMBINES = [*COMBINES, *combines.RULES, *vectors.COMBINES, *control.COMBINES, *memory.COMBINES, *indexing.RULES]
_LOWERING = [
    *vectors.LOWERING,
    *floats.LOWERING,
    *lowering.RULES,
    *control.LOWERING,
    *memory.LOWERING,
    *operations.RULES,
]

BACKEND = Backend(
    name="aarch64",
    target_lowering=AArch64TargetLowering,
    cpus={"": (), "generic": ()},
    features={},
    idle_features=frozenset(_IDLE_FEATURES.split()),
    registers=REGISTERS,
    opcodes=OPCODES,
    calls=CallLowering(
        stack_pointer="$sp",
        struct_return="$x8",
        bools_fill_a_byte=True,
        stores_narrow_arguments=True,
        passes_lanes_as_integers=True,
    ),
    folds=RuleSet(FOLDS),
    combines=RuleSet(_COMBINES),
    promotions=RuleSet(widening.RULES),
    expansions=RuleSet(vectors.EXPANSIONS, expansion.RULES),
    lowering=RuleSet(_LOWERING),
    late_combines=RuleSet(_LOWERING, _COMBINES),
    selection=RuleSet(
        common.RULES, vectors.RULES, floats.RULES, control.RULES, atomics.RULES, memory.RULES, selection.RULES
    ),
    drops_needless_moves=True,
)

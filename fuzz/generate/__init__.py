"""Hypothesis strategies for valid, typed functions, and the table of generators behind them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.core import core_function
from iseldiff.fuzz.generate.everyday import everyday_function
from iseldiff.fuzz.generate.extensions import extension_function
from iseldiff.fuzz.generate.idioms import idiom_function, odd_idiom_function, ordinary_function
from iseldiff.fuzz.generate.intrinsics import intrinsic_function
from iseldiff.fuzz.generate.jumps import jumping_function
from iseldiff.fuzz.generate.loops import loop_function
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.partly_known import partly_known_function
from iseldiff.fuzz.generate.programs import program_function
from iseldiff.fuzz.generate.relays import relay_function
from iseldiff.fuzz.generate.scalable import sve_function
from iseldiff.fuzz.generate.shuffles import shuffle_function
from iseldiff.fuzz.generate.singles import single_function
from iseldiff.fuzz.generate.systems import FOR_FUNCTIONS, FOR_PROGRAMS, System, system_function, system_program
from iseldiff.fuzz.generate.transfers import transfer_function
from iseldiff.fuzz.generate.unrun_intrinsics import unrun_function
from iseldiff.fuzz.generate.wide import wide_function
from iseldiff.model.ir.function import Function


class Generator(NamedTuple):
    build: Callable[[Choices, GeneratorOptions], Function]
    swarms: bool = False  # whether each batch leaves out most operations and types
    for_one_target: bool = (
        False  # whether each batch is made for one target, which `GeneratorOptions.target` then names
    )
    whole_programs: bool = False  # whether its functions have callees and globals, and so cost several times as much
    calls_intrinsics: bool = False  # whether each batch needs target intrinsics in its options, and their features
    only_target: str = ""  # if no other can compile its functions
    has_idioms: bool = False  # whether it uses operations and types beyond those of its options
    ordinary: bool = False  # whether it keeps to the types that front ends emit
    optimized: bool = False  # whether its functions go through LLVM's optimizer, and what comes out is tested
    small: bool = False  # whether its functions are so cheap to compile that a batch which samples tries two selectors
    batch_size: int = 0  # if not the usual
    compiled_only: bool = False  # whether its code cannot run, and so shows only crashes
    systems: Mapping[str, Sequence[System]] = {}  # by target, those that it writes for in the place of Linux

    @property
    def takes_mutants(self) -> bool:
        """Whether its batches have a plain machine, and room for the children of other functions."""
        return not (self.calls_intrinsics or self.only_target or self.systems or self.optimized)

    @property
    def repeats_swarms(self) -> bool:
        """A batch of intrinsics would only call the same ones again."""
        return self.swarms and not self.calls_intrinsics


GENERATORS = {
    "core": Generator(core_function),
    "everyday": Generator(everyday_function),
    "wide": Generator(wide_function, swarms=True),
    "idioms": Generator(idiom_function, has_idioms=True, ordinary=True, small=True),
    "odd-idioms": Generator(odd_idiom_function, has_idioms=True, small=True),
    "singles": Generator(single_function, has_idioms=True, small=True),
    "optimized": Generator(ordinary_function, has_idioms=True, ordinary=True, optimized=True),
    "loops": Generator(
        loop_function, has_idioms=True, for_one_target=True, ordinary=True, optimized=True, batch_size=16
    ),
    "jumps": Generator(jumping_function, ordinary=True, optimized=True, batch_size=24),
    "programs": Generator(program_function, for_one_target=True, whole_programs=True),
    "relays": Generator(relay_function, for_one_target=True, whole_programs=True, small=True, batch_size=24),
    "intrinsics": Generator(intrinsic_function, swarms=True, for_one_target=True, calls_intrinsics=True),
    "sve": Generator(sve_function, swarms=True, only_target="aarch64"),
    "unrun-intrinsics": Generator(
        unrun_function, for_one_target=True, calls_intrinsics=True, compiled_only=True, batch_size=40
    ),
    "systems": Generator(
        system_function, swarms=True, for_one_target=True, compiled_only=True, systems=FOR_FUNCTIONS, batch_size=32
    ),
    "system-programs": Generator(
        system_program, for_one_target=True, whole_programs=True, compiled_only=True, systems=FOR_PROGRAMS
    ),
    "partly-known": Generator(partly_known_function),
    "transfers": Generator(transfer_function),
    "extensions": Generator(extension_function, for_one_target=True),
    "shuffles": Generator(shuffle_function, for_one_target=True),
}

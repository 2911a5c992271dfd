"""What a hunt only compiles: other systems, and the intrinsics that cannot be run."""

import re

import pytest

from iseldiff.fuzz.batches.generated import GeneratedBatch
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.generate.systems import FOR_PROGRAMS
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import join_entities, print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.intrinsics.processor import calls_compile_alone
from iseldiff.oracles.llvm.units import compatible_groups, unit_of
from iseldiff.oracles.toolchain import toolchain_for

SHIFT = """declare <vscale x 4 x i32> @llvm.aarch64.sve.ssra.nxv4i32(<vscale x 4 x i32>, <vscale x 4 x i32>, i32)
define <vscale x 4 x i32> @f(<vscale x 4 x i32> %a) {
  %r = call <vscale x 4 x i32> @llvm.aarch64.sve.ssra.nxv4i32(<vscale x 4 x i32> %a, <vscale x 4 x i32> %a, i32 3)
  ret <vscale x 4 x i32> %r
}"""
ZERO = """declare void @llvm.aarch64.sme.zero(i32)
define void @f() "aarch64_pstate_sm_enabled" "aarch64_inout_za" "aarch64_inout_zt0" {
  call void @llvm.aarch64.sme.zero(i32 1)
  ret void
}"""


def workloads(toolchain, **options):
    return plan("hunt", load_profile("hunt"), from_options(options), toolchain.compiler, print)


@pytest.mark.parametrize(("spec", "llvm"), [("", 22), ("llvmlite==0.43.0", 14)])
def test_programs_for_other_systems_are_valid_and_can_be_read_back(spec, llvm):
    build, choices, words = toolchain_for(spec).build, seeded_choices("systems"), set()
    for target, systems in FOR_PROGRAMS.items():
        for system in systems:
            options = GeneratorOptions((1, 4), target=target, system=system.triple, llvm=llvm)
            programs = [GENERATORS["system-programs"].build(choices, options) for _ in range(20)]
            texts = [print_module([each]) for each in programs]
            words |= set(re.findall(r"\w+", "".join(texts)))
            units = [unit_of(parse_function(each), f"f{index}") for index, each in enumerate(texts)]
            for group in compatible_groups(units):
                build.normalize(
                    join_entities({name: text for at in group for name, text in units[at].items()}).encode()
                )
    assert words >= {"catchpad", "cleanuppad", "landingpad"}
    assert words & {"callbr", "statepoint"} == ({"callbr", "statepoint"} if llvm == 22 else set())


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_intrinsics_that_cannot_run_are_compiled_and_never_executed(toolchain, target):
    [workload] = workloads(toolchain, generator="unrun-intrinsics", target=target, selector="dag")
    functions, [(_, configuration)] = GeneratedBatch("", workload, "1/0", 0, 32).draw()
    trials = examine(toolchain, list(map(Subject, functions)), configuration, {"execution"})
    assert sum(bool(each.compiled) for each in trials) > 28 and not any(each.executed for each in trials)
    assert len({each.module.functions[-1].name for each in functions}) > 10


def test_a_reduction_keeps_the_features_immediates_and_attributes_that_they_need(toolchain):
    for text, features, is_sound in (
        (SHIFT, "+sve2", True),
        (SHIFT, "+sve", False),
        (SHIFT.replace("i32 3", "i32 0"), "+sve2", False),
        (ZERO, "+sme2", True),
        (ZERO.replace('"aarch64_inout_za" ', ""), "+sme2", False),
    ):
        configuration = Configuration("aarch64", features=features)
        assert calls_compile_alone(toolchain.build, toolchain.runner, parse_function(text), configuration) == is_sound


def test_they_get_a_small_share_and_none_of_a_narrowed_hunt(toolchain):
    def share(**options):
        every = workloads(toolchain, **options)
        return sum(each.weight for each in every if GENERATORS[each.generator].compiled_only) / sum(
            each.weight for each in every
        )

    assert 0 < share() < 0.12
    assert share(features="+avx2") == share(checks="execution") == share(types="i8") == 0

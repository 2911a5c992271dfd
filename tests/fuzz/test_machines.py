"""The machines that a hunt draws."""

from random import Random

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.plan.machines import draw_machine
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile


def test_a_hunt_draws_cpus_that_the_build_accepts(toolchain):
    workload = plan("hunt", load_profile("hunt"), from_options({}), toolchain.compiler, print)[0]
    choices = Choices(Random(1).randbytes(4096))
    for matrix in workload.matrices:
        drawn = [draw_machine(toolchain, matrix, choices, with_intrinsics=False)[0] for _ in range(30)]
        for each in drawn:
            toolchain.compiler.validate(each)
        assert len({each.cpu for each in drawn}) > 3 and any(not each.cpu for each in drawn)

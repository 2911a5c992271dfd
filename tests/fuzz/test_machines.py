"""The machines that a hunt draws."""

from random import Random

from iseldiff.fuzz.campaign.machines import draw_machine
from iseldiff.fuzz.campaign.plan import plan
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.profile import from_options, load_profile


def test_a_hunt_draws_cpus_that_the_build_accepts(bench):
    workload = plan("hunt", load_profile("hunt"), from_options({}), bench.compiler, print)[0]
    choices = Choices(Random(1).randbytes(4096))
    for matrix in workload.matrices:
        drawn = [draw_machine(bench, matrix, choices, with_intrinsics=False)[0] for _ in range(30)]
        for each in drawn:
            bench.compiler.validate(each)
        assert len({each.cpu for each in drawn}) > 3 and any(not each.cpu for each in drawn)

"""Which batch comes next."""

from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.campaign.yields import Yields
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile


def workloads(toolchain, **options):
    return plan("hunt", load_profile("hunt"), from_options(options), toolchain.compiler, print)


def test_generators_draw_machines_of_their_own_and_small_ones_a_second_selector(toolchain):
    schedule = Schedule(workloads(toolchain, generator="wide,idioms,singles", cpu=""), "", 1, None)
    wide, idioms, singles = ([own for _, own in schedule.next_batch()._replace(size=1).draw()[1]] for _ in range(3))
    assert len({tuple(each[:2]) for each in (wide, idioms, singles)}) == 3 and len(wide) == 2
    assert len({each[:2] for each in idioms}) == len({each[:2] for each in singles}) == 3


def test_mutants_are_held_against_the_new_functions_of_their_time(toolchain):
    [new], yields = workloads(toolchain, generator="wide"), Yields()
    for _ in range(20):
        yields.add(new, 1000, 1.0)
    yields.add(None, 200, 1.0)
    assert yields.share_of_families() < 0.05
    for _ in range(150):
        yields.add(new, 10, 1.0)
        yields.add(None, 20, 1.0)
    assert yields.share_of_families() > 0.7

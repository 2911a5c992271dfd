"""A hunt in this process that ends after so much CPU time, whatever else the machine does."""

import gc
import tempfile
import time
from pathlib import Path

from measuring import workers_cpu

from iseldiff.fuzz import GC_THRESHOLD
from iseldiff.fuzz.campaign.guidance import Guidance
from iseldiff.fuzz.campaign.loop import Campaign
from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.cli.session import open_triage
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import Profile, load_profile
from iseldiff.fuzz.workers.pool import InlinePool
from iseldiff.oracles.toolchain import toolchain_for


def cpu():
    return time.process_time() + workers_cpu()


class Hunt:
    def __init__(self, seed, aim=()):
        gc.set_threshold(GC_THRESHOLD)
        self._scratch = tempfile.TemporaryDirectory()
        self.folder, self.toolchain, self.profile = Path(self._scratch.name), toolchain_for(""), load_profile("hunt")
        workloads = plan("hunt", self.profile, Profile(), self.toolchain.compiler, print)
        self.guidance = Guidance(workloads, self.toolchain, self.folder / "corpus", seed, aim)
        self.schedule = Schedule(self.guidance.workloads, "", seed, None, parents=self.guidance.parents)

    def run(self, seconds, is_done=lambda: False):
        """Gives the faults that it has reduced."""
        triage = open_triage(self.folder, [], self.profile, thrifty=True)
        self.campaign, end = Campaign(self.schedule, triage, InlinePool(), ""), cpu() + seconds

        def tick():
            self.campaign.stopped_by = "time" * (is_done() or cpu() > end)

        groups = self.campaign.run(tick, lambda _: None)
        assert not self.campaign.errors, self.campaign.errors[0]
        return [each.case for each in groups if each.reduced]

"""How a function is compiled."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.targets import TARGETS

# Every switch is explicit, because the defaults differ by target and level. A selector that gives up must say so.
SELECTORS = {
    "dag": ("-global-isel=0", "-fast-isel=0"),
    "fast": ("-global-isel=0", "-fast-isel=1", "-fast-isel-report-on-fallback"),
    "global": ("-global-isel=1", "-global-isel-abort=2"),
}


class Configuration(NamedTuple):
    target: str
    selector: str = "dag"
    opt: int = 2
    cpu: str = ""
    features: str = ""  # "+avx2,+bmi"

    def __str__(self) -> str:
        return " ".join(filter(None, (self.target, self.selector, f"-O{self.opt}", self.cpu, self.features)))

    @property
    def triple(self) -> str:
        return TARGETS[self.target].triple

    @property
    def machine(self) -> tuple[str, str, str, int, str]:
        """The triple, CPU, features, level and relocation model, with the target's defaults filled in."""
        target = TARGETS[self.target]
        features = ",".join(filter(None, (target.features, self.features)))
        return target.triple, self.cpu or target.cpu, features, self.opt, target.relocation

    def llc_arguments(self) -> list[str]:
        triple, cpu, features, opt, relocation = self.machine
        return [
            f"-mtriple={triple}",
            f"-O{opt}",
            *([f"-mcpu={cpu}"] if cpu else []),
            *([f"-mattr={features}"] if features else []),
            f"-relocation-model={relocation}",
            *SELECTORS[self.selector],
        ]

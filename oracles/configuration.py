"""How a function is compiled."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.model.targets import target_named

# Every switch is explicit, because the defaults differ by target and level. A selector that gives up must say so.
SELECTORS = {
    "dag": ("-global-isel=0", "-fast-isel=0"),
    "fast": ("-global-isel=0", "-fast-isel=1", "-fast-isel-report-on-fallback"),
    "global": ("-global-isel=1", "-global-isel-abort=2"),
}
CODE_MODELS = ("small", "kernel", "medium", "large")
RELOCATION_MODELS = ("pic", "static", "dynamic-no-pic")
MAX_FEATURES_NAMED = 12


def brief_features(features: str) -> str:
    """Those of a real CPU would fill several lines."""
    count = features.count(",") + 1
    return (
        features
        if count <= MAX_FEATURES_NAMED
        else f"({features.count('+')} features on, {count - features.count('+')} off)"
    )


class Configuration(NamedTuple):
    target: str
    selector: str = "dag"
    opt: int = 2
    cpu: str = ""
    features: str = ""  # "+avx2,+bmi"
    code_model: str = ""  # unless small
    reloc: str = ""  # unless the target's own
    other_triple: str = ""  # for a system other than Linux, or a target outside the table: only compiled

    def __str__(self) -> str:
        machine = (self.cpu, brief_features(self.features), self.code_model and f"{self.code_model}-model", self.reloc)
        return " ".join(filter(None, (self.other_triple or self.target, self.selector, f"-O{self.opt}", *machine)))

    def with_models(self, code_model: str, reloc: str) -> Configuration:
        """Defaults stay empty, so that configurations which mean the same are equal."""
        own = target_named(self.target).relocation
        return self._replace(
            code_model="" if code_model == "small" else code_model, reloc="" if reloc == own else reloc
        )

    @property
    def triple(self) -> str:
        return self.other_triple or target_named(self.target).triple

    @property
    def machine(self) -> tuple[str, str, str, int, str]:
        """The triple, CPU, features, level and relocation model, with the target's defaults filled in."""
        target = target_named(self.target)
        features = ",".join(filter(None, (target.features, self.features)))
        return self.triple, self.cpu or target.cpu, features, self.opt, self.reloc or target.relocation

    def llc_arguments(self) -> list[str]:
        triple, cpu, features, opt, relocation = self.machine
        return [
            f"-mtriple={triple}",
            f"-O{opt}",
            *([f"-mcpu={cpu}"] if cpu else []),
            *([f"-mattr={features}"] if features else []),
            *([f"-relocation-model={relocation}"] if relocation else []),
            *([f"-code-model={self.code_model}"] if self.code_model else []),
            *SELECTORS[self.selector],
        ]

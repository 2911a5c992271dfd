"""The table of checks, in the order in which they run. A check turns a compiled function into findings."""

from iseldiff.oracles.checks.accesses import Accesses
from iseldiff.oracles.checks.base import Check
from iseldiff.oracles.checks.baseline import Change
from iseldiff.oracles.checks.crash import Crashes, Verifier
from iseldiff.oracles.checks.execution import Execution
from iseldiff.oracles.checks.hexagon import HexagonCombines
from iseldiff.oracles.checks.known_bits import KnownBitsCheck
from iseldiff.oracles.checks.prediction import Model
from iseldiff.oracles.checks.proof import Proof
from iseldiff.oracles.checks.shuffles import Shuffles
from iseldiff.oracles.checks.targets import OtherTargets
from iseldiff.oracles.checks.zext import ZeroExtensions

CHECKS: dict[str, Check] = {
    check.name: check
    for check in (
        Crashes(),
        Verifier(),
        Execution(),
        Accesses(),
        ZeroExtensions(),
        KnownBitsCheck(),
        HexagonCombines(),
        OtherTargets(),
        Shuffles(),
        Model(),
        Change(),
        Proof(),
    )
}

"""What one build of LLVM showed of a case's cause, and the rule by which two cases have the same one."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import abi_in
from iseldiff.fuzz.cases.store import TRAILS, digest
from iseldiff.fuzz.files import write_atomically
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.failures import is_noticed_late

# How much of each one's telling marks, by weight, the other must have.
TIE, SAME = 0.5, 0.85  # where the marks are decisive: with the same signature, and with any
SAME_ACROSS_TARGETS = 0.75  # each of which adds marks of its own
WEAK_TIE, WEAK_SAME = 0.9, 0.97  # where they are not
SAME_CRASH = 0.9  # unrelated ones share the way to their end
SAME_CONVENTION = 0.25  # if one has half. Most faults of a convention are code that LLVM lacks, which has no marks.
SAME_SYMPTOM = 0.8  # for floats that are wrong in the same way, under one target and selector
SAME_CURE = 0.7  # of those in each of its cures
WHOLE = 0.98  # a function with this much of another's decisive marks has that fault, in a larger form
SHARP, FEWEST_FAILURES = 0.8, 5  # below these the neighbours say too little
FRAMES = 2  # of a backtrace that must agree

_SELECTING = re.compile(r"Instruction ?Select|-isel\b")
_SELECTORS = re.compile(r"ISel|Select|IRTranslator|Legalizer|Combiner")  # by the names of their passes
_NOTES_A_RESULT = re.compile(r"DAGTypeLegalizer::(Set|Replace)\w+")  # whichever opcode's code has made it


class Trail(BaseModel):
    """A mark is a block of LLVM that a compile reaches. Where blocks cannot be watched, it is a selected opcode."""

    model_config = ConfigDict(frozen=True)

    build: str  # marks of different builds cannot be compared
    has_blocks: bool = False
    telling: Mapping[int, float] = {}  # the marks that set failing neighbours from passing ones, with their weights
    sharpness: float = 0.0  # how well the best of them does, from 0 to 1
    failures: int = 0  # how many neighbours fail, with the case
    marks: Mapping[str, frozenset[int]] = {}  # all, under each target and selector with which its function fails
    first_pass: str = ""  # the optional pass that it needs, or the pass after which the verifier complains
    frames: tuple[str, ...] = ()  # of a crash, innermost first, and then its pass
    node: str = ""  # that a crash is about, which then decides in the place of the marks
    operations: frozenset[str] = frozenset()  # of its function
    convention: str = ""  # what that needs of the ABI, if it needs an uncommon convention
    cures: Mapping[int, Mapping[int, float]] = {}  # functions of LLVM without which it passes, and their marks
    symptom: str = ""  # the way in which its float is wrong
    suspects: tuple[str, ...] = ()

    @property
    def is_decisive(self) -> bool:
        """A pass after selection may only expose a fault, and then its blocks are those of many."""
        return self.sharpness >= SHARP and self.failures >= FEWEST_FAILURES and not is_later(self.first_pass)


class Traced(NamedTuple):
    case: Case
    trail: Trail | None = None  # None if it has not been measured


GONE = Trail(build="")  # of a case that does not fail on the build


def is_later(optional_pass: str) -> bool:
    return bool(optional_pass) and not _SELECTING.search(optional_pass)


def name_of(case: Case) -> str:
    """Of the file that has its trail."""
    return f"{digest(f'{case.check} {case.cause} {tuple(case.configuration)} {case.ir}')}.json"


def load_trail(path: Path) -> Trail | None:
    """One that is missing or damaged is only not measured."""
    try:
        return Trail.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def save_trail(folder: Path, case: Case, trail: Trail | None) -> None:
    """Into a run's folder, where `merge` finds it without that build."""
    if trail and trail != GONE and trail != load_trail(path := folder / TRAILS / name_of(case)):
        write_atomically(path, trail.model_dump_json())


def place_of(configuration: Configuration) -> str:
    return f"{configuration.target} {configuration.selector}"


def needs_marks(case: Case) -> bool:
    """Whether unrelated faults may well have its verdict and cause."""
    return bool(case.shape) or CHECKS[case.check].runs_code or is_noticed_late(case.cause)


def is_told_by_callers(frames: Sequence[str]) -> bool:
    """Whether two crashes with a specific cause and these innermost frames are one fault, whatever their nodes."""
    return not (frames and _NOTES_A_RESULT.fullmatch(frames[0]))


def is_traced(case: Case) -> bool:
    """The other findings name the very rule or instruction."""
    return case.verdict == "crash" or needs_marks(case)


def may_share(first: Case, second: Case) -> bool:
    """By what their files say."""
    if (first.verdict, first.check) != (second.verdict, second.check) and first.signature != second.signature:
        return False
    if not needs_marks(first) and not needs_marks(second):
        return first.signature.looks == second.signature.looks
    keeps_cause = CHECKS[first.check].keeps_cause
    return keeps_cause(first.cause, second.cause) and keeps_cause(second.cause, first.cause)


def is_the_same_test(first: Case, second: Case) -> bool:
    return (first.ir, first.configuration) == (second.ir, second.configuration) and may_share(first, second)


def share_of(telling: Mapping[int, float], marks: Set[int]) -> float:
    """How much of their weight is among these marks."""
    return sum(weight for mark, weight in telling.items() if mark in marks) / (sum(telling.values()) or 1)


def are_comparable(first: Trail | None, second: Trail | None) -> bool:
    return bool(first and second and first.build and first.build == second.build)


def is_one_fault(first: Traced, second: Traced) -> bool:
    """For cases of which neither excuses the other. Without evidence, a signature is enough to join them."""
    is_undecided = not are_comparable(first.trail, second.trail)
    return bool(likeness(first, second)) or (is_undecided and first.case.id == second.case.id)


def index_keys(finding: Traced) -> list[Hashable]:
    """For finding a case's rivals among many: `is_one_fault` holds only for two that have a key in common."""
    case, trail = finding
    keys: list[Hashable] = [case.signature.looks, (case.ir, case.configuration)]
    if case.verdict == "crash":
        keys.append(case.cause.partition(" in ")[0])
    elif trail:
        keys.append((case.verdict, case.check))
    return keys


def targets_of(*findings: Traced) -> tuple[str, ...]:
    """On which they show, if that is more than one."""
    targets = {each for case, _ in findings for each in (case.configuration.target, *case.targets)}
    targets |= {place.partition(" ")[0] for _, trail in findings if trail for place in trail.marks}
    return tuple(sorted(targets)) if len(targets) > 1 else ()


def likeness(first: Traced, second: Traced) -> float:
    """0 for two faults, and up to 2 for one. In doubt they are two."""
    (one, own), (other, theirs) = first, second
    if is_the_same_test(one, other):
        return 2
    if not may_share(one, other) or GONE in (own, theirs):
        return 0
    if not (own and theirs and are_comparable(own, theirs)):
        return not needs_marks(one)
    if not needs_marks(one):
        return _is_one_place(own, theirs)
    if own.node and theirs.node:
        return own.node == theirs.node and _is_one_back_end(first, second)
    if own.node or theirs.node:  # a crash's trail from an earlier release has none
        return one.verdict == "crash" and _looks_alike(one, own, other, theirs)
    if not (own.telling or theirs.telling):
        return _looks_alike(one, own, other, theirs)
    if own.symptom and theirs.symptom and own.symptom != theirs.symptom:
        return 0
    shared, most = sorted((_share(one, own, other, theirs), _share(other, theirs, one, own)))
    by_marks = _likeness_of_marks(one, own, other, theirs, shared, most)
    if by_marks or not (is_told_by_cures(one) and is_told_by_cures(other)):
        return by_marks
    return _likeness_of_cures(own, theirs, shared)


def _looks_alike(one: Case, own: Trail, other: Case, theirs: Trail) -> bool:
    is_one_way = (own.first_pass, own.frames[:FRAMES]) == (theirs.first_pass, theirs.frames[:FRAMES])
    return is_one_way and one.signature.looks == other.signature.looks


def _likeness_of_marks(one: Case, own: Trail, other: Case, theirs: Trail, shared: float, most: float) -> float:
    """`shared` and `most` are the lesser and the greater share that one has of the other's telling marks."""
    is_alike = _looks_alike(one, own, other, theirs)
    is_one_way = own.first_pass == theirs.first_pass and place_of(one.configuration) == place_of(other.configuration)
    is_one_convention = own.has_blocks and own.convention and own.convention == theirs.convention
    if is_one_way and is_one_convention and shared >= SAME_CONVENTION and most >= TIE:
        return shared
    if is_one_way and own.has_blocks and own.symptom and theirs.symptom and shared >= SAME_SYMPTOM:
        return shared
    if one.verdict == "crash":
        is_alike = (own.operations, own.first_pass) == (theirs.operations, theirs.first_pass)
        tie, same = TIE if own.operations and own.has_blocks else SAME_CRASH, SAME_CRASH
    elif own.is_decisive and theirs.is_decisive:
        is_one_target = one.configuration.target == other.configuration.target
        tie, same = TIE, TIE if most >= WHOLE else SAME if is_one_target else SAME_ACROSS_TARGETS
    else:
        tie, same = WEAK_TIE, WEAK_SAME
    return shared if (own.has_blocks and shared >= same) or (is_alike and shared >= tie) else 0


def is_told_by_cures(case: Case) -> bool:
    """The few functions that set up every call and frame cure many unrelated faults of the ABI."""
    return not abi_in(case.shape)


def _likeness_of_cures(own: Trail, theirs: Trail, shared: float) -> float:
    """Both must pass without the same function of LLVM, and go through it in the same way.

    It may only expose them, so the rest of their trails or their operations must have something in common too.
    """
    common, share_an_operation = own.cures.keys() & theirs.cures.keys(), bool(own.operations & theirs.operations)
    if not common or not (share_an_operation or shared >= TIE / 2):
        return 0
    # Where one has a single cure, the other's further ones only prepare the ground for it.
    is_sole = share_an_operation and 1 in (len(own.cures), len(theirs.cures))

    def least_share(first: Trail, second: Trail) -> float:
        reached = frozenset[int]().union(*second.marks.values())
        return min(share_of(first.cures[each], reached) for each in (common if is_sole else first.cures))

    in_cures = min(least_share(own, theirs), least_share(theirs, own))
    return TIE * in_cures if in_cures >= SAME_CURE else 0


def _is_one_place(own: Trail, theirs: Trail) -> bool:
    """For two crashes with the same specific cause. One place may be reached by several ways."""
    has_nodes, is_one_way = own.node and theirs.node, own.frames[:FRAMES] == theirs.frames[:FRAMES]
    if is_one_way and (is_told_by_callers(own.frames) or not has_nodes):
        return True
    if has_nodes:
        return own.node == theirs.node
    # Any other pass than a selector has one job, so there the callers say nothing more.
    place, other = ((*each.frames[:1], *each.frames[-1:]) for each in (own, theirs))
    return place == other and place[-1].startswith("pass ") and not _SELECTORS.search(place[-1])


def _is_one_back_end(first: Traced, second: Traced) -> bool:
    """Whether two faults of the same node are in the same code. Each target has rules of its own."""
    if first.case.configuration.target == second.case.configuration.target:
        return True
    is_common_code = first.case.verdict != "crash" or "Do not know how to" in first.case.cause
    return is_common_code or () != targets_of(first) == targets_of(second)


def _share(one: Case, own: Trail, other: Case, theirs: Trail) -> float:
    """Of the first one's telling marks. Where a function fails under both targets, like is compared with like."""
    here, there = place_of(one.configuration), place_of(other.configuration)
    if here in theirs.marks:
        return share_of(own.telling, theirs.marks[here])
    moved = {mark: weight for mark, weight in own.telling.items() if mark in own.marks.get(there, ())}
    return share_of(moved or own.telling, theirs.marks.get(there, frozenset()))

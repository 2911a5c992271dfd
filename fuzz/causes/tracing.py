"""Measure a case's trail on a build. What has been measured is kept in the user's cache, by build and case."""

from __future__ import annotations

import contextlib
import copy
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import convention_of, operations_in, shape_of
from iseldiff.fuzz.cases.store import digest
from iseldiff.fuzz.causes.blame import first_pass
from iseldiff.fuzz.causes.crashes import node_of, plainest_node_of
from iseldiff.fuzz.causes.cures import cures_of
from iseldiff.fuzz.causes.neighbours import other_configurations
from iseldiff.fuzz.causes.spectrum import Experiment, spectrum_of
from iseldiff.fuzz.causes.suspects import suspects_of
from iseldiff.fuzz.causes.trail import GONE, TIE, Trail, load_trail, may_share, name_of, needs_marks, place_of, share_of
from iseldiff.fuzz.files import write_atomically
from iseldiff.fuzz.reduce import reduce
from iseldiff.oracles.cache import cache_folder
from iseldiff.oracles.checks.baseline import FIXED
from iseldiff.oracles.checks.crash import message_of
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution import differences
from iseldiff.oracles.llvm import failures, nodes
from iseldiff.oracles.llvm.builds import InvalidIR
from iseldiff.oracles.llvm.coverage.blocks import BlockMap
from iseldiff.oracles.llvm.failures import verified_pass
from iseldiff.oracles.toolchain import Toolchain

MOST_TELLING = 400  # marks
MOST_CACHED = 3000  # files, of some ten kilobytes each


def trace(toolchain: Toolchain, case: Case) -> Trail:
    """`GONE` if the case does not fail on the build."""
    return _cached(toolchain, case, "trail", _measure)


def trace_reduced(toolchain: Toolchain, case: Case) -> Trail:
    """Of what the reducer makes of it on this build."""

    def measure(experiment: Experiment) -> Trail:
        reduced = reduce(experiment.toolchain, experiment.case)
        return trace(experiment.toolchain, reduced) if reduced and may_share(case, reduced) else GONE

    return _cached(toolchain, case, "reduced", measure)


def glimpse(toolchain: Toolchain, case: Case) -> Trail:
    """Only its marks, which take one compile. It may not even fail."""
    return _cached(toolchain, case, "marks", _glimpse)


def crash_trail(toolchain: Toolchain, case: Case) -> Trail:
    """For a crash that has just been seen: its callers and its node, which take one compile at most."""
    if not (experiment := watch_for(toolchain, case)):
        return GONE
    return Trail(build=_identity(experiment.toolchain), frames=case.suspects, node=node_of(experiment, case))


def watch_for(toolchain: Toolchain, case: Case) -> Experiment | None:
    """On the one build that is said to show the case. None if that cannot read or compile it."""
    alone = copy.copy(toolchain.baseline if toolchain.baseline and case.label == FIXED else toolchain)
    alone.baseline = None
    try:
        alone.compiler.validate(case.configuration)
        return Experiment(alone, case.model_copy(update={"label": ""}))
    except (InvalidIR, InputError):
        return None


def _blocks(toolchain: Toolchain) -> BlockMap | None:
    return None if isinstance(blocks := toolchain.compiler.block_map, str) else blocks


def _identity(toolchain: Toolchain) -> str:
    blocks = _blocks(toolchain)
    return blocks.identity if blocks else str(toolchain.build)


def _glimpse(experiment: Experiment) -> Trail:
    configuration = experiment.case.configuration
    marks = frozenset(experiment.all_marks(configuration))
    return Trail(build=_identity(experiment.toolchain), marks={place_of(configuration): marks})


def _measure(experiment: Experiment) -> Trail:
    toolchain, case = experiment.toolchain, experiment.case
    [trial] = experiment.examine([experiment.subject.function])
    if not (finding := case.matching(trial.findings)):
        return GONE
    node = plainest_node_of(experiment, finding) if case.verdict == "crash" else ""
    if node or not needs_marks(case):
        places = map(place_of, _crashing_targets(experiment) if case.shape else ())
        return Trail(
            build=_identity(toolchain),
            marks=dict.fromkeys(places, frozenset()),
            frames=finding.suspects,
            node=node,
            suspects=finding.suspects,
        )
    own = experiment.all_marks(case.configuration)
    spectrum, marks = spectrum_of(experiment, own), {place_of(case.configuration): frozenset(own)}
    telling = spectrum.weights(spectrum.best(MOST_TELLING))
    for configuration in spectrum.elsewhere:
        if place_of(configuration) not in marks:
            marks[place_of(configuration)] = frozenset(experiment.all_marks(configuration))
    if case.verdict == "crash":
        needed, cures = verified_pass(message_of(finding.evidence)), {}
    else:
        needed, cures = first_pass(toolchain, case, experiment.subject), cures_of(experiment, spectrum)
    return Trail(
        build=_identity(toolchain),
        has_blocks=bool(_blocks(toolchain)),
        telling=telling,
        sharpness=max(map(spectrum.score, spectrum.marks), default=0),
        failures=spectrum.failures,
        marks={place: each for place, each in marks.items() if not telling or share_of(telling, each) >= TIE / 2},
        first_pass=needed,
        frames=finding.suspects,
        operations=operations_in(shape_of(experiment.subject.function)),
        convention=convention_of(experiment.subject.function),
        cures=cures,
        symptom=differences.symptom_of(finding.summary),
        suspects=suspects_of(_blocks(toolchain), spectrum, cures, needed, finding),
    )


def _crashing_targets(experiment: Experiment) -> list[Configuration]:
    """Apart from the case's own."""
    own, function = experiment.case.configuration, experiment.subject.function
    others = [each for each in other_configurations(own) if each.target != own.target and experiment.accepts(each)]
    return [each for each in others if experiment.fails(*experiment.examine([function], each))]


def _cached(toolchain: Toolchain, case: Case, kind: str, measure: Callable[[Experiment], Trail]) -> Trail:
    """Only the file that holds LLVM tells whether it has been rebuilt, so nothing is kept of a build without one."""
    blocks, path = _blocks(toolchain.baseline if toolchain.baseline and case.label == FIXED else toolchain), None
    if blocks:
        path = _folder() / f"{digest(f'{blocks.binary} {blocks.stamp} {_method()} {kind}')}-{name_of(case)}"
        if kept := load_trail(path):
            return kept
    experiment = watch_for(toolchain, case)
    trail = measure(experiment) if experiment else GONE
    if path and trail != GONE:
        with contextlib.suppress(OSError):
            write_atomically(path, trail.model_dump_json())
    return trail


@cache
def _method() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    sources += (Path(str(each.__file__)) for each in (failures, nodes, differences))
    return digest("".join(each.read_text() for each in sources))


@cache
def _folder() -> Path:
    folder = cache_folder() / "trails"
    with contextlib.suppress(OSError):
        for each in sorted(folder.iterdir(), key=os.path.getmtime)[:-MOST_CACHED]:
            each.unlink()
    return folder

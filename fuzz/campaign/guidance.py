"""Set a run's search up, and say what it has reached."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from iseldiff.fuzz.campaign.schedule import workload_for
from iseldiff.fuzz.plan.workloads import Workload
from iseldiff.fuzz.records.record import AimRecord, Record
from iseldiff.fuzz.search.aim import Aim, aim_of
from iseldiff.fuzz.search.corpus import Corpus
from iseldiff.fuzz.search.features import OPCODE, kind_of
from iseldiff.fuzz.search.parents import AimedParents, Parents
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.toolchain import Toolchain


class Guidance:
    def __init__(
        self,
        workloads: Sequence[Workload],
        toolchain: Toolchain,
        folder: Path,
        seed: int,
        patterns: tuple[str, ...] = (),
        given: Sequence[Function] = (),
    ) -> None:
        aim = aim_of(toolchain.compiler, patterns) if patterns else None
        self.workloads = _aimed(workloads, aim) if aim else list(workloads)
        block_map = toolchain.compiler.block_map if any(each.guided for each in self.workloads) else ""
        self.no_blocks = block_map if isinstance(block_map, str) else ""
        self.corpus = Corpus(folder, None if isinstance(block_map, str) else block_map)

        @cache
        def admits(shelf: str, configuration: Configuration) -> bool:
            return bool(workload_for(self.workloads, shelf, configuration))

        texts = [print_module([each]) for each in given]
        self.parents = (
            AimedParents(self.corpus, seed, admits, texts, aim) if aim else Parents(self.corpus, seed, admits, texts)
        )

    def describe(self, record: Record) -> None:
        record.coverage, record.no_blocks = dict(self.corpus.coverage), self.no_blocks
        if block_map := self.corpus.block_map:
            record.block_map, record.blocks_in_all = block_map.identity, len(block_map.blocks)
        if isinstance(parents := self.parents, AimedParents):
            aim, marks = parents.aim, parents.marks
            record.aim = AimRecord(
                patterns=list(aim.patterns),
                functions=len({each.name for each in aim.functions}),
                functions_reached=len({each.name for each in aim.functions if each.start in marks}),
                blocks=len(aim.blocks),
                blocks_reached=sum(each in aim.blocks for each in marks),
                opcodes_reached=sorted(each for each in marks if isinstance(each, str) and kind_of(each) == OPCODE),
                through=parents.through,
                executed_through=parents.executed_through,
            )

    def shortfalls(self) -> list[str]:
        """A run that never came to its aim has not tested what it was meant to."""
        if not isinstance(self.parents, AimedParents) or self.parents.through:
            return []
        why = f"; only opcodes can be seen, since {self.no_blocks}" if self.no_blocks else ""
        return [f"no function reached what --aim {','.join(self.parents.aim.patterns)} names{why}"]


def _aimed(workloads: Sequence[Workload], aim: Aim) -> list[Workload]:
    """Guided, and without the targets and selectors that cannot come to the aim, as long as something is left."""
    guided = [each for each in workloads if each.guided] or [each._replace(guided=True) for each in workloads]
    narrowed = []
    for workload in guided:
        matrices = (
            each._replace(selectors=tuple(own for own in each.selectors if aim.suits(each.target, own)))
            for each in workload.matrices
        )
        narrowed.append(workload._replace(matrices=tuple(each for each in matrices if each.selectors)))
    return [each for each in narrowed if each.matrices] or guided

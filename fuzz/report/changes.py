"""The kinds of changed code under `--baseline`, ranked by what they cost."""

from __future__ import annotations

from typing import NamedTuple

from iseldiff.fuzz.records.record import Record
from iseldiff.oracles.checks.baseline import COSTS, KINDS, RENAMINGS
from iseldiff.oracles.wording import plural


class KindOfChange(NamedTuple):
    name: str  # "TARGET: CHANGE"
    functions: int
    cost: int  # the instructions that it adds, in all its functions together
    is_renaming: bool

    def __str__(self) -> str:
        if self.is_renaming:
            return f"the same machine code in {plural(self.functions, 'function')}"
        instructions = plural(abs(self.cost), "instruction")
        cost = f"{instructions} {'more' if self.cost > 0 else 'fewer'}" if self.cost else "as many instructions"
        return f"{cost} in {plural(self.functions, 'function')}"


def kinds_of_change(record: Record) -> dict[str, KindOfChange]:
    """By name, the dearest first. A kind that adds nothing and mostly gives the same machine code goes last."""
    costs, renamings = (record.tables.get(each, {}) for each in (COSTS, RENAMINGS))
    kinds = [
        KindOfChange(name, count, costs.get(name, 0), costs.get(name, 0) <= 0 and 2 * renamings.get(name, 0) > count)
        for name, count in record.tables.get(KINDS, {}).items()
    ]
    return {each.name: each for each in sorted(kinds, key=lambda each: (each.is_renaming, -each.cost, -each.functions))}


def kind_name(target: str, signature: str) -> str:
    return f"{target}: {signature.partition(': ')[2]}"

"""What a run's summary says of its coverage and its aim."""

from __future__ import annotations

from collections.abc import Iterator

from iseldiff.fuzz.records.record import Record

_KINDS = {"opcode": "opcodes", "pair": "def-use pairs", "matcher": "matcher entries"}


def coverage_lines(record: Record) -> Iterator[str]:
    reached = [f"{record.coverage[kind]:,} {name}" for kind, name in _KINDS.items() if kind in record.coverage]
    if blocks := record.coverage.get("block"):
        reached.insert(
            0, f"{blocks:,} of {record.blocks_in_all:,} blocks of LLVM ({blocks / record.blocks_in_all:.1%})"
        )
    if reached:
        yield f"Reached {', '.join(reached)}."
    if record.no_blocks:
        yield f"Steered by opcodes, since LLVM's blocks cannot be seen: {record.no_blocks}."
    if record.aim:
        yield str(record.aim)

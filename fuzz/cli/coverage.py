"""`iseldiff coverage`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from iseldiff.fuzz.cases.store import CORPUS
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.records.totals import add_up, load_records, require_run_folder
from iseldiff.fuzz.search.aim import is_named, nearest
from iseldiff.fuzz.search.reach import Reach, Share, reach_of
from iseldiff.oracles.errors import InputError

MOST_LEFT = 15  # functions that are shown unasked


def coverage_command(folder: Path, patterns: Sequence[str], as_json: bool) -> int:
    require_run_folder(folder)
    damaged: list[str] = []
    total = add_up(list(load_records(folder, damaged).values()), folder)
    for message in damaged:
        note(f"warning: {message}")
    reach = reach_of(folder / CORPUS, total.block_map)
    if not reach.opcodes and not reach.functions:
        raise InputError(f"{folder}: no corpus; only a guided run keeps one, such as hunt or a run with --aim")
    if not reach.functions:
        note(f"no run has seen the blocks of LLVM{total.no_blocks and f': {total.no_blocks}'}")
    reach = _narrowed(reach, patterns) if patterns else reach
    lines = map(str.rstrip, _named(reach) if patterns else _overview(reach))
    print(reach.model_dump_json(indent=1) if as_json else "\n".join(lines))
    return 0


def _narrowed(reach: Reach, patterns: Sequence[str]) -> Reach:
    names = [*(each.name for each in reach.functions), *(each.name for each in reach.opcodes)]
    for pattern in patterns:
        if not any(is_named(name, pattern) for name in names):
            raise InputError(
                f"--function {pattern}: no such function, and no such opcode was reached{nearest(pattern, names)}"
            )
    functions = [each for each in reach.functions if any(is_named(each.name, pattern) for pattern in patterns)]
    opcodes = [each for each in reach.opcodes if any(is_named(each.name, pattern) for pattern in patterns)]
    return reach.model_copy(update={"functions": functions, "opcodes": opcodes})


def _overview(reach: Reach) -> Iterator[str]:
    if reach.functions:
        yield from ("Blocks of LLVM reached, by part:", *map(_row, [*reach.parts, reach.total]), "")
        entered = sum(bool(each.reached) for each in reach.functions)
        yield f"{entered:,} of {len(reach.functions):,} functions were entered. These have most blocks left:"
        yield from (*(f"{_row(each)}  {each.file}" for each in reach.functions[:MOST_LEFT]), "")
    counts = Counter(each.target for each in reach.opcodes)
    yield f"Opcodes selected: {', '.join(f'{count:,} for {target}' for target, count in counts.items())}."
    yield "--function GLOB lists functions and opcodes, each with a file that reaches it."


def _named(reach: Reach) -> Iterator[str]:
    yield from (f"{_row(each)}  {each.file or 'not reached'}" for each in reach.functions)
    yield from (f"{each.target:>24}  {each.name:<56}  {each.file}" for each in reach.opcodes)


def _row(share: Share) -> str:
    return f"{share.percent:>6} {f'{share.reached:,} / {share.blocks:,}':>17}  {share.name:<56}"

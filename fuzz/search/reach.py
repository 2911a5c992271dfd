"""What the corpus of a folder has reached of LLVM, by part, by function and by opcode. It needs no LLVM."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from iseldiff.fuzz.files import read_text, write_atomically
from iseldiff.fuzz.search.entry import CorpusEntry, load_entries
from iseldiff.fuzz.search.features import OPCODE, kind_of
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.coverage.blocks import BlockMap
from iseldiff.oracles.llvm.coverage.functions import PARTS

_Described = tuple[int, str, str, int]  # a function's address, name, part and number of blocks
_FUNCTIONS = TypeAdapter(list[_Described])


class Share(BaseModel):
    name: str
    reached: int
    blocks: int

    @property
    def percent(self) -> str:
        return f"{self.reached / (self.blocks or 1):.0%}"


class FunctionReach(Share):
    part: str
    file: str  # of the corpus, which reaches it


class OpcodeReach(BaseModel):
    name: str
    target: str
    file: str


class Reach(BaseModel):
    total: Share
    parts: list[Share]
    functions: list[FunctionReach]  # those with most blocks left come first
    opcodes: list[OpcodeReach]


def save_functions(folder: Path, block_map: BlockMap) -> None:
    functions = [(each.start, each.name, each.part, len(block_map.blocks_of(each))) for each in block_map.functions]
    write_atomically(folder / f"{block_map.identity}.json", _FUNCTIONS.dump_json(functions).decode())


def reach_of(folder: Path, build: str) -> Reach:
    """`build` is the identity of an LLVM, or empty if no run has seen blocks."""
    entries = load_entries(folder)
    described = _load_functions(folder / f"{build}.json") if any(each.build == build != "" for each in entries) else []
    functions = _by_function([each for each in entries if each.build == build], described, folder)
    parts = [_sum(part, own) for part in PARTS if (own := [each for each in functions if each.part == part])]
    files = {feature: each.name for each in entries for feature in each.features if kind_of(feature) == OPCODE}
    opcodes = [
        OpcodeReach(target=feature.partition(":")[0], name=feature.partition(":")[2], file=str(folder / f"{name}.ll"))
        for feature, name in sorted(files.items())
    ]
    return Reach(total=_sum("all", parts), parts=parts, functions=functions, opcodes=opcodes)


def _load_functions(path: Path) -> list[_Described]:
    try:
        return _FUNCTIONS.validate_json(read_text(path))
    except ValidationError:
        raise InputError(f"{path}: damaged list of LLVM's functions; the next run into this folder mends it") from None


def _by_function(entries: Sequence[CorpusEntry], described: Sequence[_Described], folder: Path) -> list[FunctionReach]:
    """Overloads, and the pieces that a compiler has made of a function, count as one."""
    starts, totals = [each[0] for each in described], Counter[tuple[str, str]]()
    for _, name, part, blocks in described:
        totals[name, part] += blocks
    owners = defaultdict[tuple[str, str], Counter[str]](Counter)
    for block, owner in {block: each.name for each in entries for block in each.blocks}.items() if starts else ():
        owners[described[bisect_right(starts, block) - 1][1:3]][owner] += 1
    found = []
    for (name, part), blocks in totals.items():
        own = owners[name, part]
        file = str(folder / f"{own.most_common(1)[0][0]}.ll") if own else ""
        found.append(FunctionReach(name=name, part=part, reached=own.total(), blocks=blocks, file=file))
    return sorted(found, key=lambda each: (each.reached - each.blocks, each.name))


def _sum(name: str, shares: Sequence[Share]) -> Share:
    return Share(name=name, reached=sum(each.reached for each in shares), blocks=sum(each.blocks for each in shares))

"""The IR as it reaches the selector, after LLVM's own passes on it, in the names of the function that was given."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from iseldiff.model.ir.function import Block, Function, GlobalVariable, Instruction
from iseldiff.model.ir.names import with_globals_renamed
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.types import I8
from iseldiff.model.mir.function import MachineFunction
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled
from iseldiff.oracles.llvm.units import symbols_of

PRINT_INPUT = "-print-isel-input"

_LOOKUP_TABLE = re.compile(r"@(switch\.table\.[\w.]+)")  # that SimplifyCFG has made
_NUMBERED_PARTS = re.compile(r'("[^"]*")|,? ![-\w.]+ !\d+| #\d+')  # LLVM prints these without what they refer to


def selector_input(function: Function, code: Compiled) -> Function | None:
    """None unless LLVM has printed it."""
    if (name := code.log.find(f" @{code.symbol}(")) < 0:
        return None
    while not code.log.startswith("define ", start := code.log.rfind("\n", 0, name) + 1):  # that was a call of it
        if (name := code.log.find(f" @{code.symbol}(", name + 1)) < 0:
            return None
    text = _in_own_names(code.log[start : code.log.find("\n}\n", start) + 3], function, code)
    parsed = _parsed(function.module.types, text)
    prepared = function._replace(parameters=parsed.parameters, blocks=parsed.blocks)
    if any(function.module) and any(each.metadata or each.site.attributes for each in function.instructions()):
        prepared = _annotated(prepared, function, text)
    tables = [
        GlobalVariable(name, I8, qualifiers=("dso_local",)) for name in dict.fromkeys(_LOOKUP_TABLE.findall(text))
    ]
    return prepared._replace(module=function.module._replace(globals=(*function.module.globals, *tables)))


@lru_cache(128)
def _parsed(types: tuple[str, ...], text: str) -> Function:
    """Remembered, since LLVM's passes often leave the same text for the next target."""
    plain = _NUMBERED_PARTS.sub(r"\1", text) if "!" in text or "#" in text else text
    return parse_function("\n".join([*types, plain]))


def selected_code(function: Function, code: Compiled) -> MachineFunction:
    """`code.mir`, with symbols as the function names them."""
    dump = code.dumps[SELECTED]
    return parse_machine_function(_in_own_names(dump, function, code)) if f"@{code.symbol}" in dump else code.mir


def _in_own_names(text: str, function: Function, code: Compiled) -> str:
    return with_globals_renamed(
        text, {f"@{symbol}": name for name, symbol in symbols_of(function, code.symbol).items()}
    )


def _annotated(prepared: Function, original: Function, text: str) -> Function:
    """With the metadata and the call attributes of those instructions that can be recognized."""
    sources = {key: each for block in original.blocks for key, each in _keyed(block)}
    named = set(re.findall(r"^  (%\S+) = ", text, re.MULTILINE))

    def annotated(key: object, instruction: Instruction) -> Instruction:
        source = sources.get(key)
        if not source or source.op != instruction.op or (instruction.result and instruction.result.name not in named):
            return instruction
        return instruction._replace(
            metadata=source.metadata, site=instruction.site._replace(attributes=source.site.attributes)
        )

    blocks = (Block(block.label, tuple(annotated(*each) for each in _keyed(block))) for block in prepared.blocks)
    return prepared._replace(blocks=tuple(blocks))


def _keyed(block: Block) -> Iterator[tuple[object, Instruction]]:
    """An instruction without a name is known by its place among those of its shape in its block."""
    shapes = [(each.op, each.labels, *(operand.type for operand in each.operands)) for each in block.instructions]
    total, earlier = Counter(shapes), Counter[object]()
    for instruction, shape in zip(block.instructions, shapes):
        yield instruction.result or (block.label, shape, earlier[shape], total[shape]), instruction
        earlier[shape] += 1

"""Made-up debug information: a line for each instruction, and a variable for each value.

It is no part of a function. The printer writes it anew for one that has the attribute `DEBUG_INFO`, and the parser
drops it. So a mutation or a reduction cannot break it.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator

from iseldiff.model.ir.function import Function, Instruction, Local

DEBUG_INFO = '"iseldiff-debug-info"'

_FIRST_NODE = 10**9  # beyond those of any module
_UNIT, _FILE = f"!{_FIRST_NODE}", '!DIFile(filename: "f.c", directory: "")'
_SHARED = {
    "@llvm.dbg.value": "declare void @llvm.dbg.value(metadata, metadata, metadata)\n",
    "!llvm.dbg.cu": f"!llvm.dbg.cu = !{{{_UNIT}}}\n",
    "!llvm.module.flags": f"!llvm.module.flags = !{{!{_FIRST_NODE + 1}}}\n",
    f"!{_FIRST_NODE + 1}": f'!{_FIRST_NODE + 1} = !{{i32 2, !"Debug Info Version", i32 3}}\n',
    _UNIT: f"{_UNIT} = distinct !DICompileUnit(language: DW_LANG_C99, file: {_FILE}, emissionKind: FullDebug)\n",
}


def described(function: Function, header: str, printed: Callable[[Instruction], str]) -> dict[str, str]:
    """The text of the function with its debug information, and of all that this needs, by name."""
    scope = f"!{_FIRST_NODE + 2 + zlib.crc32(function.name.encode()) % _FIRST_NODE}"
    subprogram = (
        f'distinct !DISubprogram(name: "f", file: {_FILE}, type: !DISubroutineType(types: !{{}}), '
        f"spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: {_UNIT})"
    )
    body = "\n".join(_lines(function, scope, printed))
    definition = f"define {header} !dbg {scope} {{\n{body}\n}}\n"
    return {**_SHARED, scope: f"{scope} = {subprogram}\n", f"@{function.name}": definition}


def _lines(function: Function, scope: str, printed: Callable[[Instruction], str]) -> Iterator[str]:
    arguments = {value: number for number, (value, _) in enumerate(function.parameters, 1)}
    waiting, line = list(arguments), 0
    for label, instructions in function.blocks:
        yield f"{label}:"
        for each in instructions:
            line += 1
            location = f"!dbg !DILocation(line: {line}, scope: {scope})"
            if each.op not in ("phi", "verbatim"):  # which may have to come first in a block
                for value in filter(_can_be_a_variable, waiting):
                    variable = _variable(value, scope, line, arguments.get(value, 0))
                    operands = f"metadata {value.type} {value.name}, metadata {variable}, metadata !DIExpression()"
                    yield f"  call void @llvm.dbg.value({operands}), {location}"
                waiting = []
            # LLVM's parser loses the fast-math flags of a phi that has metadata.
            yield f"  {printed(each)}" + f", {location}" * (each.op != "phi")
            if each.result and each.site.tail != "musttail":
                waiting.append(each.result)
        waiting = []


def _can_be_a_variable(value: Local) -> bool:
    return bool(value.type.bits) and not value.type.scalable


def _variable(value: Local, scope: str, line: int, argument: int) -> str:
    type_ = f'!DIBasicType(name: "t", size: {value.type.total_bits}, encoding: DW_ATE_unsigned)'
    return f'!DILocalVariable(name: "v", arg: {argument}, scope: {scope}, line: {line}, type: {type_})'

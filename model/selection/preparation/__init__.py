"""What LLVM does to the IR just before it builds the DAG."""

from __future__ import annotations

from iseldiff.model.ir.function import Block, Function
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.preparation.constants import hoist_constants
from iseldiff.model.selection.preparation.extensions import move_extensions_to_loads


def prepare(function: Function, backend: Backend) -> Function:
    [(label, original)] = function.blocks
    instructions = backend.prepare(move_extensions_to_loads(hoist_constants(original, backend), backend))
    return function if instructions is original else function._replace(blocks=(Block(label, instructions),))

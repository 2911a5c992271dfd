"""Restate what compilers write, and the generator does not, in terms that the interpreter can run.

Calls and `alloca` stay verbatim in a `Function`, so that LLVM gets them as they were written. Only the interpreter sees
the lowered function, in which they are operations and the addresses of globals are numbers.
"""

from __future__ import annotations

from iseldiff.model.ir.function import Function
from iseldiff.model.ir.lowering.aliasing import with_alias_checks
from iseldiff.model.ir.lowering.calls import with_calls_read
from iseldiff.model.ir.lowering.objects import with_objects_placed
from iseldiff.model.ir.lowering.storage import Storage
from iseldiff.model.ir.printer import entities_of
from iseldiff.model.ir.tokens import NamedTypes
from iseldiff.model.memory import Memory


def lower(function: Function, memory: Memory) -> tuple[Function, Memory]:
    """Raises `Unsupported`. The memory that it gives passes accesses to the buffers on to `memory`."""
    lines = {name: text.strip() for name, text in entities_of(function).items()}
    named_types = NamedTypes(lines)
    function, objects = with_objects_placed(with_calls_read(function, named_types), lines, named_types)
    return with_alias_checks(function, lines), Storage(memory, objects)

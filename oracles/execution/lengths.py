"""Find the parameters that say how much memory a function walks over. Large values of those test nothing."""

from __future__ import annotations

from iseldiff.model.ir.flow import has_loop
from iseldiff.model.ir.function import Function, Local, Value

# Long enough for unrolled vector loops, with many that also serve as strides.
SMALL_LENGTHS = (*range(20), *[1, 4, 8] * 5, 16, 24, 31, 32, 33, 37, 48, 63, 64, 65, 70)


def length_parameters(function: Function) -> set[str]:
    """The integers that an address, a loop's end or the length of a memory intrinsic is computed from."""
    definitions = {each.result.name: each for each in function.instructions() if each.result}
    unread: list[Value] = []
    loops = has_loop(function)
    for each in function.instructions():
        if (loops and each.op in ("br", "getelementptr")) or each.kind.startswith("llvm.mem"):
            unread += each.operands
    seen: set[str] = set()
    while unread:
        if isinstance(value := unread.pop(), Local) and value.name not in seen:
            seen.add(value.name)
            if (source := definitions.get(value.name)) and source.op != "load":
                inputs = [definitions.get(each.name) for each in source.operands if isinstance(each, Local)]
                # What is compared with the contents of memory is a key, not a length.
                if source.op != "icmp" or not any(each and each.op == "load" for each in inputs):
                    unread += source.operands
    return {
        value.name
        for value, _ in function.parameters
        if value.name in seen and value.type.kind == "int" and value.type.bits >= 16 and not value.type.lanes
    }

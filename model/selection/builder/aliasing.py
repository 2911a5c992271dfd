"""What the IR tells about an address: `BasicAA` and `TypeBasedAA`."""

from __future__ import annotations

import re
from collections import Counter
from typing import Literal

from iseldiff.model.ir.function import Expression, Function, Global, Instruction, Local, Value
from iseldiff.model.selection.dag.memory import MemoryLocation, Tag
from iseldiff.model.selection.prepare.module import metadata_nodes, metadata_of, symbol_of
from iseldiff.model.selection.prepare.offsets import steps
from iseldiff.model.selection.prepare.uses import Uses

_MAX_DEPTH = 6  # of addresses that are made from one another
_MEMBER = re.compile(r"(!\d+), i64 (\d+)")
_KEEP_NO_COPY = ("llvm.lifetime.start", "llvm.lifetime.end", "llvm.memcpy", "llvm.memmove", "llvm.memset")


class AliasAnalysis:
    def __init__(self, function: Function, uses: Uses) -> None:
        self.function, self.uses = function, uses
        self.parameters = {each.value: each.attributes for each in function.parameters}
        self._tags: dict[str, Tag | None] = {}

    def place(self, pointer: Value) -> MemoryLocation:
        offset, scales = 0, Counter[Value]()
        for _ in range(_MAX_DEPTH):
            address = pointer.instruction if isinstance(pointer, Expression) else self.uses.definition(pointer)
            if not address or address.op != "getelementptr":
                break
            for index, size in steps(address):
                if index:
                    scales[index] += size
                else:
                    offset += size
            pointer = address.operands[0]
        return MemoryLocation((pointer, *scales.items()), offset, pointer, self._origin(pointer))

    def alignment(self, place: MemoryLocation) -> int:
        """InferPtrAlign: what follows from that of an alloca or a global."""
        if place.base != (place.object,):
            return 1
        if isinstance(place.object, Global):
            whole = symbol_of(place.object.name, self.function).align
        else:
            alloca = self.uses.definition(place.object, "alloca") if isinstance(place.object, Local) else None
            whole = alloca.align if alloca else 1
        return min(whole, place.offset & -place.offset or whole)

    def _origin(self, pointer: Value) -> Literal["private", "local", "global", "argument", "loaded", "unknown"]:
        if isinstance(pointer, Global):
            return "global"
        if pointer in self.parameters:
            return "local" if "noalias" in self.parameters[pointer] else "argument"
        definition = self.uses.definition(pointer)
        if definition and definition.op == "alloca":
            return "local" if self._escapes(pointer) else "private"
        if definition and definition.op == "call" and "noalias" in definition.attributes:
            return "local"
        return "loaded" if definition and definition.op == "load" else "unknown"

    def _escapes(self, pointer: Value) -> bool:
        for user in self.uses.users(pointer):
            if user.op == "getelementptr" and user.result:
                if self._escapes(user.result):
                    return True
            elif user.kind not in ("load", *_KEEP_NO_COPY) and (user.op != "store" or user.operands[0] == pointer):
                return True
        return False

    def tag(self, access: Instruction) -> Tag | None:
        node = dict(access.metadata).get("tbaa", "")
        if node not in self._tags:
            self._tags[node] = self._read_tag(metadata_of(access, "tbaa", self.function))
        return self._tags[node]

    def _read_tag(self, text: str) -> Tag | None:
        found = re.fullmatch(r"!\{(!\d+), !\d+, i64 (\d+).*\}", text)
        if not found:
            return None
        nodes, path = metadata_nodes(self.function.module.metadata), [(found[1], int(found[2]))]
        while len(path) <= len(nodes):
            name, offset = path[-1]
            members = [(member, int(start)) for member, start in _MEMBER.findall(nodes.get(name, ""))]
            if not (inside := [(member, offset - start) for member, start in members if start <= offset]):
                break
            path.append(inside[-1])
        return Tag(tuple(path))

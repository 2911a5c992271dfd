"""Give each function of a file the part of the module that it needs.

The nearest callees and globals keep their definitions. Those past a limit are only declared, so that testing every
function of a file costs no more than a few compiles of the file.
"""

from __future__ import annotations

from collections.abc import Mapping

from iseldiff.model.ir.function import NO_MODULE, Function, GlobalVariable, Module
from iseldiff.model.ir.names import references
from iseldiff.model.ir.printer import print_function

MAX_CALLEE_INSTRUCTIONS = 500  # in all the callees of one function
MAX_GLOBALS = 256


class File:
    def __init__(self, lines: Mapping[str, str]) -> None:
        """`lines` define the named types and the metadata."""
        self.lines = lines
        self.entities: dict[str, Function | GlobalVariable] = {}
        self.references: dict[str, list[str]] = {}
        self.sizes: dict[str, int] = {}
        self.places: dict[str, int] = {}

    def add(self, entity: Function | GlobalVariable, text: str) -> None:
        name = f"@{entity.name}"
        self.entities[name], self.places[entity.name] = entity, len(self.places)
        self.references[name] = [each for each in references(text) if each[0] == "@" or each in self.lines]
        self.sizes[name] = sum(len(each.instructions) for each in entity.blocks) if isinstance(entity, Function) else 0

    def standing_alone(self, function: Function) -> Function:
        own = f"@{function.name}"
        variables: list[GlobalVariable] = []
        functions: list[Function] = []
        queue, seen, room = [each for each in self.references[own] if each != own], set[str](), MAX_CALLEE_INSTRUCTIONS
        seen.update(queue, [own])
        for name in queue:  # which grows meanwhile
            entity, needs = self.entities.get(name), self.references.get(name) or references(self.lines.get(name, ""))
            if isinstance(entity, GlobalVariable):
                variables.append(entity if len(variables) < MAX_GLOBALS else entity.declaration())
                needs = needs if variables[-1].initializer else [each for each in needs if each in self.lines]
            elif entity and self.sizes[name] <= room:
                functions.append(entity)
                room -= self.sizes[name]
            elif entity:
                functions.append(entity.declaration())
                needs = references(print_function(functions[-1]))
            queue += [each for each in needs if each not in seen]
            seen.update(needs)
        functions.sort(key=lambda each: self.places[each.name])  # of two that crash LLVM, the first is reported
        lines = [self.lines[name] for name in queue if name in self.lines]
        types, metadata = (tuple(line for line in lines if line[0] == sigil) for sigil in "%!")
        module = Module(tuple(variables), tuple(functions), types, metadata)
        return function._replace(module=module if any(module) else NO_MODULE, linkage="")

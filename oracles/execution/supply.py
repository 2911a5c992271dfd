"""Decide each value from outside the program when the program first reads it, to suit what it does with it."""

from __future__ import annotations

from collections import defaultdict
from random import Random

from iseldiff.model.address_space import OUTSIDE_FUNCTIONS
from iseldiff.model.batch_memory import BatchMemory
from iseldiff.model.ir.external import Request
from iseldiff.model.ir.floats import encode
from iseldiff.model.ir.frame import Frame
from iseldiff.model.ir.function import Instruction
from iseldiff.model.ir.promises import promises_of
from iseldiff.model.ir.types import I1, PTR, Type, scalars
from iseldiff.oracles.execution import values
from iseldiff.oracles.execution.inputs import Inputs
from iseldiff.oracles.execution.pointers import (
    arena_pointer,
    beside,
    is_input_address,
)
from iseldiff.oracles.execution.roles import SMALL_LENGTHS, Roles, roles_of
from iseldiff.oracles.execution.values import within

_TINY = (0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 5, 8)
_COMMON_MULTIPLE = 96  # of the usual sizes of an element
_MAX_GUESSED_BYTES = 256
_COMPARING = ("@memcmp", "@bcmp", "@strcmp", "@strncmp")


class Supplier:
    """Gives what the inputs have fixed, and beyond that draws, or leaves things as they are if it has no `random`."""

    def __init__(self, inputs: Inputs, memory: BatchMemory, random: Random | None) -> None:
        self.inputs, self.memory, self.random = inputs, memory, random or Random(0)
        self.draws = random is not None
        self.supplied: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))  # by row and callee
        # By row, then by address or else by the identity of a call: the callee, and the place in its list.
        self.sources: dict[int, dict[int, tuple[str, int]]] = defaultdict(dict)
        self.arenas: dict[int, int] = {}  # how many each row has used
        self._last: tuple[int, int, int] = (0, 0, 0)  # the row, the call and the scalar of the last result

    def settled_inputs(self) -> Inputs:
        """With all that has been decided, and nothing left to decide."""
        if not self.draws and not self.supplied:
            return self.inputs
        worlds = [
            world._replace(
                contents=world.contents._replace(given={**world.contents.given, **decided}, undecided=False),
                supplied={name: tuple(own) for name, own in self.supplied.get(row, {}).items()},
                arenas=self.arenas.get(row, world.arenas),
            )
            for row, (world, decided) in enumerate(zip(self.inputs.worlds, self.memory.decided))
        ]
        return self.inputs._replace(worlds=worlds)

    def __call__(self, request: Request) -> int:
        if not request.callee:
            return self._draw(request, 0)
        row, world, site = request.row, self.inputs.worlds[request.row], id(self.memory.site[1])
        fixed, own = world.supplied.get(request.callee, ()), self.supplied[row][request.callee]
        count = len(scalars(self.memory.site[1].type)) or 1
        scalar = (self._last[2] + 1) % count if self._last[:2] == (row, site) and not request.address else 0
        self._last = row, site, scalar
        if not scalar:
            self.sources[row][request.address or site] = request.callee, len(own)
        if len(own) < len(fixed):
            own.append(fixed[len(own)])
        else:
            own.append(self._draw(request, scalar) if self.draws and world.contents.undecided else request.so_far)
        return own[-1]

    def _draw(self, request: Request, scalar: int) -> int:
        (frame, instruction), type_, random = self.memory.site, request.type, self.random
        if type_ == I1 and instruction.type == PTR:  # whether an allocation succeeds
            return int(random.random() < 0.93)
        if instruction.op in ("call", "invoke") and request.address and type_:
            return self._byte_of_a_string(request, frame, instruction)
        if type_ and not type_.lanes:
            return self._scalar(request, type_, frame, instruction, scalar)
        is_words = not request.size % 8 and request.size <= _MAX_GUESSED_BYTES and (not type_ or type_.bits == 64)
        if (
            not is_words
            or (type_ and type_.kind == "float")
            or not (self._is_tame(request.row) or (type_ and type_.kind == "ptr"))
        ):
            return request.so_far
        # Words that are only copied may later be read as anything. Most are lengths or pointers.
        words = [
            self._fresh(request.row)
            if (type_ and type_.kind == "ptr") or random.random() < 0.4
            else random.choice(_TINY)
            for _ in range(request.size // 8)
        ]
        return sum(word << 64 * index for index, word in enumerate(words))

    def _is_tame(self, row: int) -> bool:
        return self.inputs.worlds[row].is_tame

    def _fresh(self, row: int) -> int:
        index = self.arenas.get(row, self.inputs.worlds[row].arenas)
        self.arenas[row] = index + 1
        return arena_pointer(index)

    def _scalar(self, request: Request, type_: Type, frame: Frame, instruction: Instruction, scalar: int) -> int:
        roles, random, row = roles_of(frame.function), self.random, request.row
        name, promises = instruction.result.name if instruction.result else "", promises_of(instruction)
        is_global = bool(request.address >> 48) and not request.callee
        if is_global and random.random() < 0.4 and (type_.kind != "ptr" or request.so_far >> 48):
            return request.so_far  # its initializer
        hint = random.choices(*roles.hints[name, scalar])[0] if (name, scalar) in roles.hints else None
        if type_.kind == "ptr" or (name, scalar) in roles.pointers:
            if hint == 0 and not promises.nonnull:
                return 0
            return self._pointer(request, name, roles, frame, instruction)
        is_tame = self._is_tame(row)
        if hint is not None and random.random() < (0.75 if is_tame else 0.35):
            number = hint
        elif is_tame and random.random() < 0.9:
            number = encode(random.choice(_TINY), type_) if type_.kind == "float" else random.choice(_TINY)
        elif name in roles.lengths and type_.kind == "int" and type_.bits > 8:
            number = random.choice(SMALL_LENGTHS)
        else:
            number = request.so_far if request.address and not request.callee else random.choice(values.mixed(type_))
        return within(promises, number, type_.bits)

    def _pointer(self, request: Request, name: str, roles: Roles, frame: Frame, instruction: Instruction) -> int:
        row, decided = request.row, self.memory.decided[request.row]
        if name in roles.callees:
            return self.random.choice(OUTSIDE_FUNCTIONS)
        for partner in roles.partners.get(name, ()) if "noalias" not in instruction.attributes else ():
            if partner.name in frame.values and is_input_address(other := frame.values[partner.name][0].bits.at(row)):
                return beside(other, partner, self.random)
        if row % 4 == 3:  # here neighbouring pointers bound one array, wherever the program goes on to compare them
            for step in (8, -8, 16):
                if is_input_address(other := int.from_bytes(decided.get(request.address - step, b""), "little")):
                    return other + _COMMON_MULTIPLE * (step > 0 and self.random.random() < 0.3)
        return self._fresh(row)

    def _byte_of_a_string(self, request: Request, frame: Frame, call: Instruction) -> int:
        """Strings are short, and one that is compared with another is often much like it."""
        if call.callee in _COMPARING and self.random.random() < 0.93:
            first, second = (frame.value(each)[0].bits.at(request.row) for each in call.arguments[:2])
            own, other = (first, second) if 0 <= request.address - first < 512 else (second, first)
            if found := self.memory.find(request.row, other):
                at = other - found.start + request.address - own
                if 0 <= at < len(found.data) and not (found.undecided and found.undecided[at]):
                    return found.data[at]
        return 0 if self.random.random() < 0.2 else self.random.choice(b"0123456789abcdefxyz.-+/ ")

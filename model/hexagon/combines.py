"""Predict the pass. Two transfers into the halves of one register pair become one instruction if some form can hold
both sources, and if one of the two can move to the other.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from iseldiff.model.hexagon.machine import TRANSFERS, effects, is_debug, pair_of, parts, plain
from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction, Operand, Register

NEW_VALUE_REACH = 4  # instructions from a transfer to a store that may come to share its packet

# Nothing moves across these.
_BARRIER = re.compile(
    r"INLINEASM\w*|KILL|IMPLICIT_DEF|CFI_INSTRUCTION|\w+_LABEL|MEMBARRIER|J2_call\w*|PS_call\w*|Y\d_\w+|\w+_locked"
    r"|SAVE_REGISTERS\w+"
)
# Stores that can take a value made in their own packet, which a pair cannot be.
_NEW_VALUE_STORE = re.compile(r"(S[24]_p?|PS_)storer[bhi](?!new)\w*|V6_vS32b_(?!new)\w+")

Fits = Callable[[Operand], bool]


def _register(source: Operand) -> bool:
    return isinstance(source, Register)


def _immediate(source: Operand) -> bool:
    """Of any size, symbols included. An instruction has room for one such."""
    return not isinstance(source, Register)


def _signed(width: int) -> Fits:
    return lambda source: isinstance(source, int) and -(1 << width - 1) <= source < 1 << width - 1


def _over_16_bits(source: Operand) -> bool:
    return isinstance(source, int) and not _signed(16)(source)


class CombineForm(NamedTuple):
    opcode: str
    high: Fits
    low: Fits
    only_for_size: bool = False


FORMS = (  # the first that fits
    CombineForm("A2_combinew", _register, _register),
    CombineForm("A4_combineri", _register, _immediate),
    CombineForm("A4_combineir", _immediate, _register),
    CombineForm("A2_combineii", _signed(8), _signed(8)),
    CombineForm("A4_combineii", _signed(8), _immediate),
    CombineForm("A2_combineii", _immediate, _signed(6)),
    CombineForm("A2_combineii", _immediate, _signed(8), only_for_size=True),
    CombineForm("CONST64", _over_16_bits, _over_16_bits, only_for_size=True),
)

ADJACENT, HOISTED, SUNK = "adjacent", "the second moves up", "the first moves down"
NO_FORM, DEPENDENT, BLOCKED = "no form holds both", "the second reads the first", "neither can move"


class Decision(NamedTuple):
    first: MachineInstruction
    second: MachineInstruction
    reason: str
    combined: MachineInstruction | None = None


class PredictedCombines(NamedTuple):
    mir: MachineFunction
    decisions: list[Decision]


def predict(before: MachineFunction, opt: int, for_size: bool) -> PredictedCombines:
    blocks = [_Block(block, opt < 3, for_size) for block in before.blocks]
    after = before._replace(blocks=tuple(block.combined() for block in blocks))
    return PredictedCombines(after, [decision for block in blocks for decision in block.decisions])


class _Block:
    def __init__(self, block: MachineBlock, eager: bool, for_size: bool) -> None:
        """Unless `eager`, the pass leaves wide immediates alone and is warier of moves."""
        self.block, self.eager, self.for_size = block, eager, for_size
        self.code = dict(enumerate(each for each in block.instructions if not is_debug(each)))
        self.effects = {place: effects(each) for place, each in self.code.items()}
        self.candidates = {place for place, each in self.code.items() if self._is_candidate(each)}
        self.candidates -= self._feeding_stores() if eager else set()
        self.decisions: list[Decision] = []

    def combined(self) -> MachineBlock:
        for first in sorted(self.candidates):
            if first in self.candidates and (second := self._partner(first)):
                self.decisions.append(self._join(first, second))
        return self.block._replace(instructions=tuple(self.code.values()))

    def _is_candidate(self, instruction: MachineInstruction) -> bool:
        if instruction.opcode not in TRANSFERS:
            return False
        source = instruction.operands[0]
        return _register(source) or _signed(8)(source) or (self.eager and "target-flags" not in str(source))

    def _feeding_stores(self) -> set[int]:
        writers: dict[str, int] = {}
        feeding: set[int] = set()
        for place, (reads, writes) in self.effects.items():
            if _NEW_VALUE_STORE.fullmatch(self.code[place].opcode):
                feeding |= {
                    writers[each] for each in reads & writers.keys() if place - writers[each] <= NEW_VALUE_REACH
                }
            else:
                writers |= dict.fromkeys(writes, place)
        return feeding

    def _partner(self, first: int) -> int | None:
        """The next transfer into the other half, as long as this half stands."""
        own = self.code[first].defs[0].name
        for place, instruction in self.code.items():
            if place > first and own in self.effects[place].writes:
                break
            if place > first and place in self.candidates and pair_of(instruction.defs[0].name) == pair_of(own):
                return place
        return None

    def _join(self, first: int, second: int) -> Decision:
        transfers = self.code[first], self.code[second]
        between = [place for place in self.code if first < place < second]
        if not (combined := self._combine(*transfers)):
            return Decision(*transfers, NO_FORM)
        if _source(transfers[1]) in self.effects[first].writes:
            return Decision(*transfers, DEPENDENT)
        if all(self._may_cross(second, place) for place in between + [first] * (not self.eager)):
            stays, goes, reason = first, second, HOISTED
        elif all(
            self._may_cross(first, place) and not self._kills_a_pair_with(_source(transfers[0]), place)
            for place in between + [second] * (not self.eager)
        ):
            stays, goes, reason = second, first, SUNK
        else:
            return Decision(*transfers, BLOCKED)
        self.code[stays], self.effects[stays] = combined, effects(combined)
        del self.code[goes]
        self.candidates -= {first, second}
        return Decision(*transfers, reason if between else ADJACENT, combined)

    def _combine(self, *transfers: MachineInstruction) -> MachineInstruction | None:
        pair = pair_of(transfers[0].defs[0].name)
        sources = {each.defs[0].name: plain(each.operands[0]) for each in transfers}
        low, high = (sources[half] for half in parts(pair))
        fitting = (each for each in FORMS if each.high(high) and each.low(low) and self.for_size >= each.only_for_size)
        if not (form := next(fitting, None)):
            return None
        if form.opcode == "CONST64":
            assert isinstance(high, int) and isinstance(low, int)
            whole = (high << 32 | low % 2**32) % 2**64
            return MachineInstruction(form.opcode, (Register(pair),), (whole - (whole >> 63 << 64),))
        return MachineInstruction("V6_vcombine" if pair[1] == "w" else form.opcode, (Register(pair),), (high, low))

    def _may_cross(self, transfer: int, place: int) -> bool:
        moved, (reads, writes) = self.code[transfer], self.effects[place]
        clashes = moved.defs[0].name in reads | writes or _source(moved) in writes
        return not clashes and not _BARRIER.fullmatch(self.code[place].opcode)

    def _kills_a_pair_with(self, source: str, place: int) -> bool:
        """The flag would have to be split between the halves."""
        killed = {use.name for use in self.code[place].uses() if use.killed}
        return source not in killed and pair_of(source) in killed


def _source(transfer: MachineInstruction) -> str:
    source = transfer.operands[0]
    return source.name if isinstance(source, Register) else ""

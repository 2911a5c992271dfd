"""Cut x86-64 functions into basic blocks, and find where each block may lead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from iced_x86 import Decoder, FlowControl, Instruction, Mnemonic

from iseldiff.oracles.llvm.coverage.functions import LlvmFunction

# A call that ends a function cannot return. A few such calls are accidents of `llvm_unreachable`.
_ENDINGS_OF_AN_ABORT = 20
_PADDING = (Mnemonic.NOP, Mnemonic.INT3)
_BRANCHES = (FlowControl.CONDITIONAL_BRANCH, FlowControl.UNCONDITIONAL_BRANCH)
_CALLS = (FlowControl.CALL, FlowControl.INDIRECT_CALL)


class TextSection(NamedTuple):
    data: bytes
    start: int

    def decoder(self, start: int, size: int) -> Decoder:
        return Decoder(64, self.data[start - self.start : start - self.start + size], ip=start)

    def second_instruction(self, start: int) -> int:
        return self.decoder(start, 16).decode().next_ip


def control_flow(code: TextSection, functions: Sequence[LlvmFunction]) -> dict[int, list[int]]:
    """For each block in order, those that it branches to, falls into or calls. Blocks that abort are left out."""
    graph: dict[int, list[int]] = {}
    last_calls: Counter[int] = Counter()
    for function in functions:
        graph |= _blocks_of(code, function, last_calls)
    aborts = {callee for callee, count in last_calls.items() if count >= _ENDINGS_OF_AN_ABORT}
    graph = {block: targets for block, targets in graph.items() if aborts.isdisjoint(targets)}
    return {block: [each for each in targets if each in graph] for block, targets in graph.items()}


def _blocks_of(code: TextSection, function: LlvmFunction, last_calls: Counter[int]) -> dict[int, list[int]]:
    exits, starts, dead_ends, tables = list[tuple[int, int]](), {function.start}, set[int](), list[int]()
    decoder, each = code.decoder(function.start, function.size), Instruction()
    has_ended, is_cut_off, callee = False, False, 0
    while decoder.can_decode:
        decoder.decode_out(each)
        flow = each.flow_control
        if has_ended or callee:
            if each.mnemonic in _PADDING:
                continue
            if has_ended:
                starts.add(each.ip)
                dead_ends.update([each.ip] * is_cut_off)
            has_ended, callee = False, 0
        if flow == FlowControl.NEXT:
            continue
        if flow in _CALLS:
            callee = each.ip_rel_memory_address if each.is_ip_rel_memory_operand else each.near_branch_target
            exits.append((each.ip, callee))
            continue
        has_ended, is_cut_off = True, flow != FlowControl.CONDITIONAL_BRANCH
        if flow in _BRANCHES:
            exits.append((each.ip, each.near_branch_target))
            starts.add(each.near_branch_target)
        elif flow == FlowControl.INDIRECT_BRANCH:
            tables.append(each.ip)
    last_calls.update([callee] * bool(callee))
    own = sorted(each for each in starts if 0 <= each - function.start < function.size)
    blocks = {start: [after] * (after not in dead_ends) for start, after in zip(own, [*own[1:], 0])}
    # What no branch leads to is the target of a jump table.
    exits += [(tables[0], each) for each in dead_ends - {target for _, target in exits} if tables]
    at = 0
    for source, target in sorted(exits):
        while at + 1 < len(own) and own[at + 1] <= source:
            at += 1
        blocks[own[at]].append(target)
    return blocks

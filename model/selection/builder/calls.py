"""Arguments, calls and returns in the C convention: `LowerFormalArguments`, `LowerCall` and `LowerReturn`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.model.ir.function import Function, Global, Instruction, Value
from iseldiff.model.ir.function import Symbol as Word
from iseldiff.model.ir.types import Type, round_up
from iseldiff.model.mir.function import FrameObject
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.builder.convention import Assigner, ValueAssignment, assign_results, is_struct_return
from iseldiff.model.selection.builder.values import extension_of, join, split, value_types
from iseldiff.model.selection.builder.variadic import save_argument_registers
from iseldiff.model.selection.dag.memory import MemOperand, MemoryLocation, unchanging
from iseldiff.model.selection.dag.node import CallLoweringInfo, Declined, Node, SymbolAddress
from iseldiff.model.selection.dag.types import OTHER, TYPES, ValueType
from iseldiff.model.selection.prepare.module import call_attributes, declaration_of, symbol_of
from iseldiff.model.selection.rules.vocabulary import are_zero, displaced
from iseldiff.model.selection.subtarget import check_convention

_MAY_FOLLOW_A_TAIL_CALL = (
    "llvm.lifetime.end",
    "llvm.assume",
    "llvm.experimental.noalias.scope.decl",
    "trunc",
    "ptrtoint",
    "inttoptr",
)


class Argument(NamedTuple):
    nodes: Sequence[Node]
    attributes: tuple[str, ...] = ()
    is_array: bool = False


def lower_arguments(b: BlockBuilder) -> None:
    info, draft = b.info, b.info.draft
    assigner, parameters = Assigner(info.backend, b.target), info.function.parameters
    places = [assigner.take(value_types(value.type), own, value.type.kind == "array") for value, own in parameters]
    info.stack_arguments = assigner.stack_bytes
    numbers, on_stack, slots = {}, [], {}
    for each in [each for own in places for pieces in own for each in pieces]:
        if each.register:
            usual = info.backend.registers.class_of(each.type)
            number = numbers[each] = draft.new_register(info.backend.registers.argument_classes.get(usual, usual))
            draft.live_ins[number] = each.register
        else:
            on_stack.append(each)
    for number, each in enumerate(reversed(on_stack), info.function.variadic):
        offset = assigner.first_slot + each.offset
        slots[each] = FrameObject(f"%fixed-stack.{number}", each.type.bits // 8, _stack_alignment(each), offset)
        draft.frame.append(slots[each])

    if info.function.variadic:
        save_argument_registers(b, assigner)

    def piece(location: ValueAssignment, type_: ValueType, extension: str) -> Node:
        is_bool = type_ is TYPES[1] and info.backend.calls.bools_fill_a_byte
        if location.register:
            node = b.g.leaf("copy_from_reg", location.type, numbers[location])
            return b.g.op("assert_bool", node) if is_bool else node
        loaded = TYPES[max(type_.bits, 8)] if type_.is_integer and type_.bits in (1, 8, 16) else location.type
        if type_.is_integer and b.target.legal_width[type_.bits] < loaded.bits:
            loaded = TYPES[b.target.legal_width[type_.bits]]
        slot = slots[location]
        address, access = b.g.op("frame_index", value=slot), unchanging(slot.name, loaded.bits, slot.align)
        if info.backend.calls.stores_narrow_arguments and loaded.bits < 32:
            node = b.g.load(extension.replace("ext", "load"), 32, address, access)
            return b.g.op("assert_bool", node) if is_bool and extension == "anyext" else node
        return b.g.load("load", loaded, address, access)

    for (value, attributes), own in zip(parameters, places):
        if not info.uses.placed_users(value) and not is_struct_return(attributes):
            continue
        extension = extension_of(attributes)
        nodes = b.values[value.name] = [
            join(b.g, [piece(each, type_, extension) for each in pieces], type_, extension)
            for type_, pieces in zip(value_types(value.type), own)
        ]
        if is_struct_return(attributes) and not info.backend.calls.struct_return:
            info.struct_return = draft.new_register(info.backend.registers.class_of(TYPES[64]))
            b.copy_to_registers(value, [info.struct_return])
        if len(info.function.blocks) > 1:
            if len(nodes) == 1 and nodes[0].op == "copy_from_reg":
                info.registers[value.name] = [nodes[0].value]
            elif info.crosses_blocks(value, b.block.origin):
                b.export(value)


def _stack_alignment(location: ValueAssignment) -> int:
    return 8 if location.offset % 16 else 16


def _pieces(b: BlockBuilder, node: Node, locations: Sequence[ValueAssignment], attributes: Sequence[str]) -> list[Node]:
    extension = extension_of(attributes)
    if node.bits == 1 and extension == "anyext" and b.info.backend.calls.bools_fill_a_byte:
        extension = "zext"
    return split(b.g, node, [each.type for each in locations], extension)


def visit_return(b: BlockBuilder, ret: Instruction) -> None:
    info, attributes = b.info, b.info.function.return_attributes
    nodes = b.nodes(ret.operands[0]) if ret.operands else []
    if info.struct_return is not None:
        nodes = [b.read_register(info.struct_return, TYPES[64])]
    places, registers = assign_results(info.backend, b.target, tuple([each.type for each in nodes]))
    pieces = [piece for node, own in zip(nodes, places) for piece in _pieces(b, node, own, attributes)]
    b.terminator = b.g.node("ret", OTHER, b.chain, *pieces, value=CallLoweringInfo(registers))


def visit_call(b: BlockBuilder, call: Instruction) -> None:
    site, callee, function = call.site, call.operands[0], b.info.function
    check_convention(site.convention, *call.attributes, *(word for each in site.arguments for word in each))
    if isinstance(callee, Word) or site.bundles or site.tail == "musttail":
        raise Declined("inline assembly, an operand bundle or musttail")
    if "nonlazybind" in call_attributes(call, function):
        raise Declined("attribute")
    arguments = [
        Argument(b.nodes(each), own, each.type.kind == "array") for each, own in zip(call.arguments, site.arguments)
    ]
    address = _direct(b, symbol_of(callee.name, function)) if isinstance(callee, Global) else b.node(callee)
    is_tail = site.tail == "tail" and _is_in_tail_position(b, call)
    results = _lower_call(b, address, arguments, call.type, is_tail, call)
    b.define(call, *(_within_range(b, call, each) for each in results))


def _within_range(b: BlockBuilder, call: Instruction, result: Node) -> Node:
    """lowerRangeToAssertZExt"""
    callee = declaration_of(call.callee, b.info.function) if call.callee else None
    for attribute in (*call.attributes, *(callee.return_attributes if isinstance(callee, Function) else ())):
        if (found := re.fullmatch(r"range\(i\d+ (\d+), (\d+)\)", attribute)) and int(found[1]) < int(found[2]):
            bits = max((int(found[2]) - 1).bit_length(), 1)
            return b.g.op("assert_zext", result, value=bits) if result.type.is_integer else result
    return result


def call_library(b: BlockBuilder, name: str, arguments: Sequence[Argument], result: Type, origin: Instruction) -> None:
    """makeLibCall, for the instruction `origin`."""
    is_expanded = any(each.type.bits > 64 for each in (origin, *origin.operands))  # before the operations are legal
    may_be_tail = origin.site.tail == "tail" or (bool(origin.result) and not is_expanded)
    is_tail = may_be_tail and _is_in_tail_position(b, origin)
    b.define(origin, *_lower_call(b, _direct(b, SymbolAddress(f"&{name}", is_local=False)), arguments, result, is_tail))


def _direct(b: BlockBuilder, symbol: SymbolAddress) -> Node:
    if not b.target.subtarget.small_code_model:
        raise Declined("code model")
    return b.g.op("symbol", value=symbol)


def _is_in_tail_position(b: BlockBuilder, call: Instruction) -> bool:
    """isInTailCallPosition"""
    body, function = b.info.uses.bodies[b.block.origin], b.info.function
    places = (at for at, each in enumerate(body) if each is call or (call.result and each.result == call.result))
    if (start := next(places, None)) is None:  # it is one step of an instruction
        return False
    *between, ret = body[start + 1 :]
    if ret.op != "ret" or any(each.kind not in _MAY_FOLLOW_A_TAIL_CALL for each in between):
        return False
    if not ret.operands or isinstance(ret.operands[0], Word):
        return True
    returned = [each for each, own in zip(call.arguments, call.site.arguments) if "returned" in own]
    if call.kind in ("llvm.memcpy", "llvm.memmove", "llvm.memset"):
        returned = [call.arguments[0]]
    value: Value = ret.operands[0]
    while cast := b.info.uses.definition(value, "trunc", "ptrtoint", "inttoptr"):
        source = cast.operands[0].type
        if source.total_bits > 64:
            break
        resizes_pointer = cast.op != "trunc" and cast.type.bits != source.bits
        if resizes_pointer or extension_of(function.return_attributes) != "anyext":
            return False
        if cast.op == "trunc" and not b.target.allows_truncate_for_tail_call:
            return False
        [value] = cast.operands
    extends_alike = extension_of(function.return_attributes) == extension_of(call.attributes)
    return extends_alike and value in (call.result, *returned)


def _is_in_place(node: Node, location: ValueAssignment, assigner: Assigner) -> bool:
    """MatchingStackOffset: whether the caller got the value in the very slot where the callee expects it."""
    while node.op in ("anyext", "bitcast"):
        node = node.args[0]
    slot = node.args[0].value if node.op == "load" and node.args[0].op == "frame_index" else None
    return slot is not None and bool(node.access.constant) and slot.offset == assigner.first_slot + location.offset


def _fills_a_byte(node: Node) -> bool:
    """checkZExtBool: whether it is an `i1` in a word whose low byte needs no mask."""
    return node.op == "trunc" and (node.bits, node.args[0].bits) == (1, 32) and are_zero(node.args[0], 0xFE)


def _lower_call(
    b: BlockBuilder,
    callee: Node,
    arguments: Sequence[Argument],
    result: Type,
    is_tail: bool,
    written: Instruction | None = None,
) -> list[Node]:
    """`written` is the call in the IR, unless this one is to the library."""
    g, info, calls = b.g, b.info, b.info.backend.calls
    assigner = Assigner(info.backend, b.target)
    passed: list[tuple[ValueAssignment, Node]] = []
    for nodes, attributes, is_array in arguments:
        for node, own in zip(nodes, assigner.take([each.type for each in nodes], attributes, is_array)):
            is_narrow = (
                not own[0].register and node.type.is_integer and node.bits in (8, 16) and calls.stores_narrow_arguments
            )
            if _fills_a_byte(node) and calls.bools_fill_a_byte and extension_of(attributes) == "anyext":
                node = node.args[0]
            passed += zip(own, [node] if is_narrow else _pieces(b, node, own, attributes))
    if written and written.site.fixed is not None and calls.vector_count:
        passed.append((ValueAssignment(TYPES[8], calls.vector_count), g.constant(8, assigner.used["vector"])))
    registers = tuple(location.register for location, _ in passed if location.register)
    operands = [node for location, node in passed if location.register]
    has_struct_return = info.struct_return is not None or any(is_struct_return(each.attributes) for each in arguments)
    if is_tail and calls.tail_calls_leave_stack:
        is_tail = all(location.register or _is_in_place(node, location, assigner) for location, node in passed)
    elif is_tail and assigner.stack_bytes:
        if assigner.stack_bytes <= info.stack_arguments:
            raise Declined("a tail call with arguments on the stack")
        is_tail = False
    if is_tail and not (has_struct_return and not calls.struct_return):
        b.terminator = g.access(
            "tail_call", OTHER, b.barrier(), callee, b.chain, *operands, value=CallLoweringInfo(registers)
        )
        return []
    if calls.aligns_frame:
        assigner.stack_bytes = round_up(assigner.stack_bytes, assigner.stack_align)
    start = g.access("callseq_start", OTHER, b.barrier(), value=assigner.stack_bytes)
    b.effects.append(start)
    for location, node in passed:
        if not location.register:
            address = displaced(g, g.node("copy_from_reg", 64, start, value=calls.stack_pointer), location.offset)
            access = MemOperand(
                0,
                True,
                node.bits,
                _stack_alignment(location),
                MemoryLocation("stack", location.offset, "stack", "private"),
            )
            b.effects.append(g.store(node, address, b.access(access)))
    types = value_types(result)
    places, results = assign_results(info.backend, b.target, types)
    passing = CallLoweringInfo(registers, results, assigner.stack_bytes)
    call = g.access("call", OTHER, b.barrier(), callee, *operands, value=passing)
    b.effects.append(call)
    copies = [[g.node("copy_from_reg", each.type, call, value=each.register) for each in own] for own in places]
    if written and not info.uses.users(written.result):  # the copies are glued to the call, and stay
        b.effects += (each for own in copies for each in own)
    extension = extension_of(written.attributes if written else ())
    return [join(g, own, type_, extension) for type_, own in zip(types, copies)]

"""Writes machine code as LLVM's MIR files spell it."""

from __future__ import annotations

import re

from iseldiff.model.mir.function import MachineBlock, MachineFunction, MachineInstruction, Operand, Register

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w.]*")


def print_machine_function(function: MachineFunction) -> str:
    plain = _PLAIN_NAME.fullmatch(function.name)
    name = function.name if plain else "'" + function.name.replace("'", "''") + "'"
    lines = ["---", f"name: {name}", "body: |"]
    for block in function.blocks:
        lines.append(f"  {block.label[1:]}:")
        if block.successors:
            lines.append("    successors: " + ", ".join(block.successors))
        if block.live_ins:
            lines.append("    liveins: " + ", ".join(block.live_ins))
        if block.successors or block.live_ins:
            lines.append("")
        lines.extend("    " + print_instruction(instruction) for instruction in block.instructions)
    return "\n".join([*lines, "...", ""])


def print_instructions(function: MachineFunction) -> str:
    """One to a line, and with labels only if there are several blocks."""
    lines = []
    for block in function.blocks:
        lines += [print_label(block)] * (len(function.blocks) > 1) + list(map(print_instruction, block.instructions))
    return "".join(line + "\n" for line in lines)


def print_label(block: MachineBlock) -> str:
    return f"{block.label[1:]}{'.' * bool(block.origin)}{block.origin}:"


def print_instruction(instruction: MachineInstruction) -> str:
    operands = [
        *map(_print_operand, instruction.operands),
        *("implicit-def " + _print_operand(register) for register in instruction.implicit_defs),
        *("implicit " + _print_operand(register) for register in instruction.implicit_uses),
    ]
    words = [*instruction.flags, instruction.opcode]
    if instruction.defs:
        words.insert(0, ", ".join(map(_print_definition, instruction.defs)) + " =")
    if operands:
        words.append(", ".join(operands))
    if instruction.memory:
        words.append(":: " + instruction.memory)
    return " ".join(words)


def _print_definition(register: Register) -> str:
    return _print_operand(register) + (f":{register.register_class}" if register.register_class else "")


def _print_operand(operand: Operand) -> str:
    if not isinstance(operand, Register):
        return str(operand)
    return " ".join([*operand.flags, operand.name + (f".{operand.subregister}" if operand.subregister else "")])

"""Reads the dumps of `-print-after` and the bodies of MIR files, which spell instructions almost alike."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from iseldiff.model.mir.function import (
    FrameObject,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    Register,
)

# These begin with a newline and not with `^`, which would be tried at every character.
_FUNCTION_START = re.compile(r"\n(?:# Machine code for function (.*): (.*)|name: +(.*))")
_FUNCTION_END = re.compile(r"\n(?:# End machine code|\.\.\.$)", re.MULTILINE)
_FIRST_BLOCK = re.compile(r"\n(?:\d+B)?\s*bb\.\d+")
_BLOCK_NUMBER = re.compile(r"(bb\.\d+)(?:\.(.+?)(?: \(.*)?:$| \(.*?%ir-block\.(\d+))?")
_BLOCK_REFERENCE = re.compile(r"%bb\.\d+")
_SLOT_INDEX = re.compile(r"\d+B\s*")
_FRAME_OBJECT = re.compile(r"^ +fi#(-?\d+): (.*)$", re.MULTILINE)
_FRAME_FIELD = re.compile(r"(size=|align=|\[SP)([-+]?\d*)")
_CONSTANT = re.compile(r"^ +cp#\d+: (.*), align=(\d+)$", re.MULTILINE)
_JUMP_TABLE = re.compile(r"^%jump-table\.\d+:(.*)$", re.MULTILINE)
_HEAD = re.compile(r"(?:((?:[a-z-]+ )*[%$].*?) = )?((?:[a-z][a-z-]* )*)([A-Za-z]\w*) ?(.*)")
_REGISTER = re.compile(r"((?:[a-z-]+ )*)(%\d+|\$\w+)(?:\.(\w+))?(?::(\w+))?(?:\(tied-def \d+\))?(\(.*\))?")
_NUMBER = re.compile(r"-?\d+")
_PUNCTUATION = re.compile(r'"[^"]*"|[(<\[{]|[)>\]}]|, ')
_COMMENT = re.compile(r" /\*.*?\*/|, debug-(?:location|instr-number) .*?(?= :: |$)|; [^\"]*$")


def parse_machine_functions(text: str) -> list[MachineFunction]:
    """Every function in a dump or a MIR file, in order."""
    functions, text = [], f"\n{text}"
    for start in _FUNCTION_START.finditer(text):
        end = _FUNCTION_END.search(text, start.end())
        body = text[start.end() : end.start() if end else None]
        properties = tuple(start[2].split(", ")) if start[2] else ()
        functions.append(_parse_body(start[1] or (start[3] or "").strip("'\""), properties, body))
    return functions


def parse_machine_function(text: str) -> MachineFunction:
    """The first function in the text, whose header may be left out."""
    functions = parse_machine_functions(text) if "name:" in text or "# Machine" in text else []
    return functions[0] if functions else _parse_body("", (), f"\n{text}")


def _parse_body(name: str, properties: tuple[str, ...], text: str) -> MachineFunction:
    first_block = _FIRST_BLOCK.search(text)
    header, body = (text[: first_block.start()], text[first_block.start() :]) if first_block else ("", "bb.0:\n" + text)
    blocks = _parse_blocks(body)
    if "#" not in header and "%jump-table" not in header:
        return MachineFunction(name, blocks, properties)
    jump_tables = tuple(tuple(table.split()) for table in _JUMP_TABLE.findall(header))
    pool = _CONSTANT.findall(header)
    constants, aligns = tuple(text for text, _ in pool), tuple(int(align) for _, align in pool)
    return MachineFunction(name, blocks, properties, _parse_frame(header), constants, jump_tables, aligns)


def _parse_frame(header: str) -> tuple[FrameObject, ...]:
    found = [(int(index), dict(_FRAME_FIELD.findall(rest))) for index, rest in _FRAME_OBJECT.findall(header)]
    fixed = sum(index < 0 for index, _ in found)
    return tuple(
        FrameObject(
            f"%fixed-stack.{index + fixed}" if index < 0 else f"%stack.{index}",
            int(fields.get("size=", 0)),
            int(fields.get("align=", 1)),
            int(fields["[SP"] or 0) if "[SP" in fields else None,
        )
        for index, fields in found
    )


def _parse_blocks(text: str) -> tuple[MachineBlock, ...]:
    blocks: list[MachineBlock] = []
    label = origin = ""
    instructions: list[MachineInstruction] = []
    successors: tuple[str, ...] = ()
    live_ins: tuple[str, ...] = ()
    for line in map(_parse_line, text.split("\n")):
        if isinstance(line, MachineInstruction):
            instructions.append(line)
        elif not line:
            continue
        elif line.startswith("bb."):
            if label:
                blocks.append(MachineBlock(label, tuple(instructions), successors, live_ins, origin))
            label, _, origin = f"%{line}".partition(" ")
            instructions, successors, live_ins = [], (), ()
        elif line.startswith("successors:"):
            successors = tuple(_BLOCK_REFERENCE.findall(line.partition(";")[0]))
        elif line.startswith("liveins:"):
            live_ins = tuple([register.partition(":")[0] for register in line[8:].replace(",", " ").split()])
    blocks.append(MachineBlock(label, tuple(instructions), successors, live_ins, origin))
    return tuple(blocks)


@lru_cache(maxsize=1 << 13)
def _parse_line(line: str) -> MachineInstruction | str:
    """An instruction, the label and origin of a block, or any other line as it stands."""
    line = line.strip()
    if line[:1].isdigit():
        line = _SLOT_INDEX.sub("", line, 1)
    if not line or line.startswith((";", "}", "#", "successors:", "liveins:")):
        return line
    label = line[0] == "b" and _BLOCK_NUMBER.match(line)
    return f"{label[1]} {label[2] or label[3] or ''}" if label else parse_instruction(line)


def parse_instruction(line: str) -> MachineInstruction:
    if ";" in line or "/*" in line or "debug-" in line:
        line = _COMMENT.sub("", line)
    text, _, memory = line.partition(" :: ")
    head = _HEAD.fullmatch(text.removeprefix("* ").removesuffix(" {"))  # bundles are read as their members
    if not head:
        return MachineInstruction(text)
    defined, flags, opcode, rest = head.groups()
    operands, implicit_defs, implicit_uses = _parse_operands(rest)
    if opcode == "SUBREG_TO_REG" and len(operands) == 2:
        operands = 0, *operands
    defs = _parse_definitions(defined) if defined else ()
    return MachineInstruction(opcode, defs, operands, implicit_defs, implicit_uses, tuple(flags.split()), memory)


@lru_cache(maxsize=1 << 12)
def _parse_operands(text: str) -> tuple[tuple[Operand, ...], tuple[Register, ...], tuple[Register, ...]]:
    """The explicit ones, the implicit definitions and the implicit uses."""
    by_role: tuple[list[Any], ...] = ([], [], [])
    for role, operand in map(_parse_operand, _split(text) if text else ()):
        by_role[role].append(operand)
    return tuple(by_role[0]), tuple(by_role[1]), tuple(by_role[2])


@lru_cache(maxsize=1 << 10)
def _parse_definitions(text: str) -> tuple[Register, ...]:
    return tuple(operand for _, operand in map(_parse_operand, _split(text)) if isinstance(operand, Register))


def _split(text: str) -> list[str]:
    """Split at the commas that no bracket or quote encloses."""
    text = text.replace("(tied-def 0)", "")
    if "(" not in text and "<" not in text and '"' not in text:
        return text.split(", ")
    items, depth, start = [], 0, 0
    for mark in _PUNCTUATION.finditer(text):
        if mark[0] == ", ":
            if depth == 0:
                items.append(text[start : mark.start()])
                start = mark.end()
        elif mark[0][0] != '"':
            depth += 1 if mark[0] in "(<[{" else -1
    return [*items, text[start:]]


@lru_cache(maxsize=1 << 13)
def _parse_operand(text: str) -> tuple[int, Operand]:
    """The operand, after its role: 0 if explicit, 1 for an implicit definition, 2 for an implicit use."""
    if _NUMBER.fullmatch(text):
        return 0, int(text)
    register = _REGISTER.fullmatch(text)
    if not register:
        return 0, text
    words, name, subregister, register_class, generic_type = register.groups("")
    flags = words.split()
    role = 1 if "implicit-def" in flags else 2 if "implicit" in flags else 0
    kept = tuple(flag for flag in flags if not flag.startswith("implicit"))
    return role, Register(name, subregister, register_class + generic_type, kept)

"""Read IR as LLVM prints it, into functions that each stand alone.

This is no validator: LLVM parses and verifies users' text first. An instruction that is not in the table of operations
is kept verbatim, so that its function can still be compiled and reduced. Linkage and debug information are dropped.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from iseldiff.model.ir import types
from iseldiff.model.ir.context import NAME, defined_name, needed_lines, references
from iseldiff.model.ir.function import Block, Function, Instruction, Local, Parameter, Value
from iseldiff.model.ir.instruction_parser import read_instruction
from iseldiff.model.ir.tokens import Cursor, NamedTypes, ParseError
from iseldiff.model.ir.types import UNKNOWN

MAX_GLOBAL_BYTES, MAX_GLOBAL_REFERENCES = 1 << 16, 64  # a global with more is only declared

_STRING = r'"[^"]*"'
_COMMENT = re.compile(rf"({_STRING})|[ \t]*;.*")
_GROUP = re.compile(r"^attributes (#\d+) = \{ (.*) \}$", re.MULTILINE)
_GROUP_USE = re.compile(rf"{_STRING}|#\d+")
_CONTINUATION = re.compile(r"\n[ \t]+(?=(?:to label|cleanup|catch|filter)\b|\]|i\d+ \S+, label)")
_DEBUG_LINE = re.compile(r"^[ \t]+(?:#dbg_|(?:tail )?call void @llvm\.dbg\.).*\n", re.MULTILINE)
_DROPPED_METADATA = re.compile(rf"({_STRING})|,? !(?:dbg|llvm\.loop|DIAssignID|heapallocsite|type|srcloc) !\d+")
_COMDAT = re.compile(rf"({_STRING})|,? comdat(?:\(\${NAME}\))?(?![\w:])")
_DEFINITION = re.compile(r"^[ \t]*define ([^\n]*?) ?\{\n(.*?)^[ \t]*\}$", re.MULTILINE | re.DOTALL)
_VARIABLE = re.compile(rf"@{NAME} = (?:[\w()]+ )*?(?:global|constant) ")
_LABEL = re.compile(rf"({NAME}):")
_RESULT = re.compile(rf"(%{NAME}) = ")
_METADATA = re.compile(r", !([-\w.]+) (!\d+|!\{[^{}]*\})")
_LOCAL = re.compile(rf"(label )?(%{NAME})|{_STRING}")
_LINKAGE = re.compile(
    r"private|internal|available_externally|(linkonce|weak)(_odr)?|external|dso_\w+|hidden|protected|default|dll\w+"
)
_PLACEMENT = re.compile(r"(local_)?unnamed_addr|section .*|!.*")
# Young attributes that only the optimizer reads. Without them, older versions of LLVM can compile the function too.
_YOUNG_ATTRIBUTE = re.compile(
    rf"({_STRING})| (?:captures\([^)]*\)|nocreateundeforpoison|dead_on_return(?:\(\d+\))?)(?![-\w.$])"
    r"|, (?:target_mem\d*|errnomem): none"
)


def parse_function(text: str) -> Function:
    [function] = parse_module(text)
    return function


def parse_module(text: str) -> list[Function]:
    text = _COMMENT.sub(r"\1", text)
    groups = {name: re.sub(r"alignstack=(\d+)", r"alignstack(\1)", body) for name, body in _GROUP.findall(text)}
    text = _GROUP_USE.sub(lambda match: groups.get(match[0], match[0]), _DEBUG_LINE.sub("", text))
    text = _CONTINUATION.sub(" ", _COMDAT.sub(r"\1", _DROPPED_METADATA.sub(r"\1", text)))
    text = _YOUNG_ATTRIBUTE.sub(r"\1", text)
    outside = [line.strip() for line in _DEFINITION.sub("", text).splitlines()]
    lines = {defined_name(line): line for line in outside if re.match(r"[%@]|!\d|declare ", line)}
    named_types = NamedTypes(lines)
    lines = {name: _detached(line, named_types) for name, line in lines.items()}
    definitions = _DEFINITION.findall(text)
    headers = [_header(header, named_types) for header, _ in definitions]
    lines |= {f"@{function.name}": _declaration(function) for function in headers}
    return [
        _FunctionParser(function, named_types, lines)
        .parse(body)
        ._replace(context=tuple(needed_lines(header.replace(f"@{function.name}(", "(", 1) + body, lines)))
        for function, (header, body) in zip(headers, definitions)
    ]


def _detached(line: str, named_types: NamedTypes) -> str:
    """An alias cannot stand without the definition behind it, and a vast global would be compiled again and again."""
    is_alias = re.match(rf"@{NAME} = (?:\w+ )*(?:alias|ifunc) ", line)
    is_vast = False
    if variable := _VARIABLE.match(line):
        type_ = Cursor(line[variable.end() :], named_types).type()
        size = types.allocation_size(type_) if types.is_plain(type_) else 0
        is_vast = size > MAX_GLOBAL_BYTES or len(references(line)) > MAX_GLOBAL_REFERENCES
    return f"{defined_name(line)} = external global i8" if is_alias or is_vast else line


def _header(text: str, named_types: Mapping[str, str]) -> Function:
    cursor = Cursor(text, named_types)
    before = cursor.attributes(cursor.at_type)
    returns, name = cursor.type(), cursor.next()[1:]
    cursor.expect("(")

    def parameter() -> Parameter | None:
        if cursor.take("..."):
            return None
        type_, attributes = cursor.type(), cursor.attributes(lambda: cursor.peek().startswith("%"))
        return Parameter(Local(type_, cursor.next()), attributes)

    parameters = cursor.items(parameter, ")")
    after = cursor.attributes(lambda: not cursor.peek())
    return Function(
        name,
        tuple(filter(None, parameters)),
        returns,
        (),
        tuple(word for word in before if not _LINKAGE.fullmatch(word)),
        tuple(word for word in after if not _PLACEMENT.fullmatch(word)),
        variadic=None in parameters,
    )


def _declaration(function: Function) -> str:
    parameters = [" ".join((value.type.text, *attributes)) for value, attributes in function.parameters]
    result = " ".join((*function.return_attributes, function.returns.text))
    return f"declare {result} @{function.name}({', '.join(parameters + ['...'] * function.variadic)})"


class _FunctionParser:
    def __init__(self, header: Function, named_types: Mapping[str, str], lines: Mapping[str, str]) -> None:
        self.header, self.named_types, self.lines = header, named_types, lines
        self.names: dict[str, str] = {}

    def parse(self, body: str) -> Function:
        lines = [line.strip() for line in body.splitlines() if line.strip()]
        arguments = [value.name for value, _ in self.header.parameters]
        if not _LABEL.fullmatch(lines[0]):  # an unnamed entry block takes the number after the parameters'
            lines.insert(0, f"{sum(name[1:].isdigit() for name in arguments)}:")
        labels = [f"%{match[1]}" for match in map(_LABEL.fullmatch, lines) if match]
        self._name([*arguments, *labels, *(match[1] for match in map(_RESULT.match, lines) if match)])
        blocks: list[tuple[str, list[Instruction]]] = []
        for line in lines:
            if label := _LABEL.fullmatch(line):
                blocks.append((self.names[f"%{label[1]}"][1:], []))
            else:
                blocks[-1][1].append(self._instruction(_LOCAL.sub(self._renamed, line)))
        parameters = (Parameter(Local(v.type, self.names[v.name]), rest) for v, rest in self.header.parameters)
        return _typed_verbatim(
            self.header._replace(
                parameters=tuple(parameters), blocks=tuple(Block(label, tuple(found)) for label, found in blocks)
            )
        )

    def _name(self, names: list[str]) -> None:
        """Numbered values get names, so that one can be deleted without renumbering the rest."""
        self.locals = set(names)
        for name in names:
            new = name
            while new[1:].isdigit() or (new != name and new in self.locals):
                new = f"%v{new[1:]}"
            self.names[name] = new
            self.locals.add(new)

    def _renamed(self, match: re.Match[str]) -> str:
        return (match[1] or "") + self.names[match[2]] if match[2] in self.names else match[0]

    def _instruction(self, line: str) -> Instruction:
        metadata = tuple((kind, self._node(node)) for kind, node in _METADATA.findall(line))
        result = _RESULT.match(line)
        text = _METADATA.sub("", line[result.end() if result else 0 :])
        try:
            cursor = Cursor(text, self.named_types)
            instruction, type_ = read_instruction(cursor)
            if cursor.peek():
                raise ParseError(text)
        except ParseError:
            instruction, type_ = self._verbatim(text), UNKNOWN
        return instruction._replace(result=Local(type_, result[1]) if result else None, metadata=metadata)

    def _node(self, node: str) -> str:
        """Metadata that refers to nothing else is written in place."""
        body = self.lines.get(node, "").partition(" = ")[2]
        return body if re.fullmatch(r"!\{[^!]*\}", body) else node

    def _verbatim(self, text: str) -> Instruction:
        uses = [match for match in _LOCAL.finditer(text) if match[2] in self.locals]
        values = {name: at for at, name in enumerate(dict.fromkeys(match[2] for match in uses if not match[1]))}
        labels = [match[2][1:] for match in uses if match[1]]
        label_holes = iter(range(len(values), len(values) + len(labels)))

        def hole(match: re.Match[str]) -> str:
            if match[2] not in self.locals:
                return match[0]
            return f"label %{{{next(label_holes)}}}" if match[1] else f"{{{values[match[2]]}}}"

        template = _LOCAL.sub(hole, text.replace("{", "{{").replace("}", "}}"))
        operands = tuple(Local(UNKNOWN, name) for name in values)
        return Instruction("verbatim", None, operands, labels=tuple(labels), template=template)


def _typed_verbatim(function: Function) -> Function:
    """Give the operands and results of verbatim instructions the types that they have elsewhere."""
    mentions: list[Value | None] = [parameter.value for parameter in function.parameters]
    for instruction in function.instructions():
        mentions += [instruction.result, *instruction.operands]
    known = {value.name: value for value in mentions if isinstance(value, Local) and value.type != UNKNOWN}

    def typed(instruction: Instruction) -> tuple[Instruction]:
        operands = tuple(known.get(v.name, v) if isinstance(v, Local) else v for v in instruction.operands)
        result = instruction.result and known.get(instruction.result.name, instruction.result)
        return (instruction._replace(result=result, operands=operands),)

    return function.rewrite(typed)

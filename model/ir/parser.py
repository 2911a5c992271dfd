"""Read IR as LLVM prints it, into functions that each stand alone.

This is no validator: LLVM parses and verifies users' text first. An instruction that is not in the table of operations
is kept verbatim, so that its function can still be compiled and reduced. Comdats and debug information are dropped.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from iseldiff.model.ir import types
from iseldiff.model.ir.function import Block, Function, GlobalVariable, Instruction, Local, Parameter, Value
from iseldiff.model.ir.instruction_parser import read_instruction, split_convention
from iseldiff.model.ir.names import NAME, references, with_globals_renamed
from iseldiff.model.ir.slicing import File
from iseldiff.model.ir.tokens import Cursor, NamedTypes, ParseError
from iseldiff.model.ir.types import UNKNOWN

# A global with more is only declared, since it would be compiled again for each function that uses it.
MAX_INITIALIZER_BYTES, MAX_ZEROED_BYTES, MAX_INITIALIZER_REFERENCES = 1 << 16, 2 << 20, 64

_STRING = r'"[^"]*"'
_COMMENT = re.compile(rf"({_STRING})|[ \t]*;.*")
_GROUP = re.compile(r"^attributes (#\d+) = \{ (.*) \}$", re.MULTILINE)
_GROUP_USE = re.compile(rf"{_STRING}|#\d+")
_CONTINUATION = re.compile(r"\n[ \t]+(?=(?:to label|cleanup|catch|filter)\b|\]|i\d+ \S+, label)")
_DEBUG_LINE = re.compile(r"^[ \t]+(?:#dbg_|(?:tail )?call void @llvm\.dbg\.).*\n", re.MULTILINE)
_DROPPED_METADATA = re.compile(
    rf"({_STRING})|,? !(?:dbg|llvm\.loop|DIAssignID|heapallocsite|type|srcloc|callees|callback) !\d+"
    r"|, !dbg !DILocation\([^)]*\)"
)
_COMDAT = re.compile(rf"({_STRING})|,? comdat(?:\(\${NAME}\))?(?![\w:])")
_DEFINITION = re.compile(r"^[ \t]*define ([^\n]*?) ?\{\n(.*?)^[ \t]*\}$", re.MULTILINE | re.DOTALL)
_ALIAS = re.compile(rf"^(@{NAME}) = (?:[\w()]+ )*alias .*, ptr (@{NAME})$", re.MULTILINE)
_NUMBERED_GLOBAL = re.compile(r"^(?:(@\d+) = |de(?:fine|clare) [^@\n]*(@\d+)\()", re.MULTILINE)
_NUMBERED_BLOCK_ADDRESS = re.compile(rf"(blockaddress\(@{NAME}, %)(?=\d+\))")
_LABEL = re.compile(rf"({NAME}):")
_RESULT = re.compile(rf"(%{NAME}) = ")
_METADATA = re.compile(rf"{_STRING}|, !([-\w.]+) (!\d+|!\{{[^{{}}]*\}})")
_LOCAL = re.compile(rf"(label )?(%{NAME})|{_STRING}")
# What each word of linkage and visibility comes to, once a function is compiled apart from its module.
_LINKAGES = {
    **dict.fromkeys(("private", "internal"), "internal"),
    "extern_weak": "extern_weak",
    **dict.fromkeys(("dso_local", "hidden", "protected"), "dso_local"),
    **dict.fromkeys(("available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "external"), ""),
    **dict.fromkeys(("dso_preemptable", "default", "dllimport", "dllexport"), ""),
}
_PLACEMENT = re.compile(r"(local_)?unnamed_addr|(section|partition) .*|!.*")
# Young attributes that only the optimizer reads. Without them, older versions of LLVM can compile the function too.
_YOUNG_ATTRIBUTE = re.compile(
    rf"({_STRING})| (?:captures\([^)]*\)|nocreateundeforpoison|dead_on_return(?:\(\d+\))?)(?![-\w.$])"
    r"|, (?:target_mem\d*|errnomem): none"
)


def parse_function(text: str) -> Function:
    """The function under test, which comes after those that it calls."""
    return parse_module(text)[-1]


def parse_module(text: str) -> list[Function]:
    """Each function that the text defines, with the part of the module that it needs."""
    text = _simplified(text)
    outside = [line.strip() for line in _DEFINITION.sub("", text).splitlines()]
    lines = {line.partition(" = ")[0]: line for line in outside if re.match(r"%|!\d", line)}
    named_types, file = NamedTypes(lines), File(lines)
    for line in outside:
        if line.startswith("@"):
            file.add(_global_variable(line, named_types), line)
        elif line.startswith("declare "):
            file.add(_header(line.removeprefix("declare "), named_types), line)
    definitions = []
    for header, body in _DEFINITION.findall(text):
        definitions.append(_FunctionParser(_header(header, named_types), named_types, lines).parse(body))
        file.add(definitions[-1], f"{header}\n{body}")
    return list(map(file.standing_alone, definitions))


def _simplified(text: str) -> str:
    """With one instruction to a line, attributes in place, and neither aliases nor numbered globals."""
    text = _COMMENT.sub(r"\1", text)
    groups = {name: re.sub(r"alignstack=(\d+)", r"alignstack(\1)", body) for name, body in _GROUP.findall(text)}
    text = _GROUP_USE.sub(lambda match: groups.get(match[0], match[0]), _DEBUG_LINE.sub("", text))
    text = _CONTINUATION.sub(" ", _COMDAT.sub(r"\1", _DROPPED_METADATA.sub(r"\1", text)))
    text = _NUMBERED_BLOCK_ADDRESS.sub(r"\1v", _YOUNG_ATTRIBUTE.sub(r"\1", text))
    names = {name: f"@unnamed.{name[1:]}" for name in map("".join, _NUMBERED_GLOBAL.findall(text))}
    aliases = dict(_ALIAS.findall(text))
    names |= {alias: names.get(aliasee, aliasee) for alias, aliasee in aliases.items() if aliasee not in aliases}
    text = _ALIAS.sub(lambda match: "" if match[1] in names else match[0], text)
    return with_globals_renamed(text, names) if names else text


def _global_variable(line: str, named_types: NamedTypes) -> GlobalVariable:
    cursor = Cursor(line, named_types)
    name = cursor.next()[1:]
    cursor.expect("=")
    words = cursor.attributes(lambda: cursor.peek() in ("global", "constant", "alias", "ifunc"))
    qualifiers = tuple(each for each in words if each not in ("external", "available_externally", "appending"))
    if (kind := cursor.next()) in ("alias", "ifunc"):  # neither can stand without the definition behind it
        return GlobalVariable(name, types.I8, qualifiers=qualifiers).declaration()
    variable = GlobalVariable(name, cursor.type(), None, kind == "constant", qualifiers)
    size = types.allocation_size(variable.type) if types.is_plain(variable.type) else 0
    most = MAX_ZEROED_BYTES if cursor.peek() == "zeroinitializer" else MAX_INITIALIZER_BYTES
    is_vast = size > most or len(references(line)) > MAX_INITIALIZER_REFERENCES
    if cursor.peek() not in ("", ",") and not {"external", "extern_weak"} & set(words):
        if is_vast:
            cursor.skip_group()
        else:
            variable = variable._replace(initializer=cursor.value(variable.type))
    while cursor.peek():
        match cursor.next():
            case "align":
                variable = variable._replace(align=int(cursor.next()))
            case "section":
                variable = variable._replace(section=cursor.next())
    return variable.declaration() if is_vast else variable


def _header(text: str, named_types: Mapping[str, str]) -> Function:
    cursor = Cursor(text, named_types)
    convention, before = split_convention(cursor.attributes(cursor.at_type))
    returns, name = cursor.type(), cursor.next()[1:]
    cursor.expect("(")

    def parameter() -> Parameter | None:
        if cursor.take("..."):
            return None
        type_, attributes = cursor.type(), cursor.attributes(lambda: cursor.peek()[:1] in "%,)")
        return Parameter(Local(type_, cursor.next() if cursor.peek().startswith("%") else ""), attributes)

    parameters = cursor.items(parameter, ")")
    after = cursor.attributes(lambda: not cursor.peek())
    named = tuple(filter(None, parameters))
    if name.startswith("llvm."):  # each version of LLVM knows their attributes, and may reject those of another
        before, after, named = (), (), tuple(Parameter(each.value) for each in named)
    return Function(
        name,
        named,
        returns,
        (),
        tuple(word for word in before if word not in _LINKAGES and not word.startswith("!")),
        tuple(word for word in after if not _PLACEMENT.fullmatch(word)),
        variadic=None in parameters,
        convention=convention,
        linkage=next(filter(None, map(_LINKAGES.get, before)), ""),
    )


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
                blocks[-1][1].append(self._instruction(line))
        parameters = (Parameter(Local(v.type, self.names[v.name]), rest) for v, rest in self.header.parameters)
        return _typed_verbatim(
            self.header._replace(
                parameters=tuple(parameters), blocks=tuple(Block(label, tuple(found)) for label, found in blocks)
            )
        )

    def _name(self, names: list[str]) -> None:
        """Numbered values get names, so that one can be deleted without renumbering the rest."""
        taken = set(names)
        for name in names:
            new = name
            while new[1:].isdigit() or (new != name and new in taken):
                new = f"%v{new[1:]}"
            self.names[name] = new
            taken.add(new)

    def _instruction(self, line: str) -> Instruction:
        result = _RESULT.match(line)
        text, metadata = line[result.end() if result else 0 :], tuple[tuple[str, str], ...]()
        if ", !" in text:
            metadata = tuple((kind, self._node(node)) for kind, node in _METADATA.findall(text) if kind)
            text = _METADATA.sub(lambda match: "" if match[1] else match[0], text)
        try:
            cursor = Cursor(text, self.named_types, names=self.names)
            instruction, type_ = read_instruction(cursor)
            if cursor.peek():
                raise ParseError(text)
        except ParseError:
            instruction, type_ = self._verbatim(text), UNKNOWN
        return instruction._replace(result=Local(type_, self.names[result[1]]) if result else None, metadata=metadata)

    def _node(self, node: str) -> str:
        """Metadata that refers to nothing else is written in place."""
        body = self.lines.get(node, "").partition(" = ")[2]
        return body if re.fullmatch(r"!\{[^!]*\}", body) else node

    def _verbatim(self, text: str) -> Instruction:
        uses = [match for match in _LOCAL.finditer(text) if match[2] in self.names]
        values = {name: at for at, name in enumerate(dict.fromkeys(match[2] for match in uses if not match[1]))}
        labels = [self.names[match[2]][1:] for match in uses if match[1]]
        label_holes = iter(range(len(values), len(values) + len(labels)))

        def hole(match: re.Match[str]) -> str:
            if match[2] not in self.names:
                return match[0]
            return f"label %{{{next(label_holes)}}}" if match[1] else f"{{{values[match[2]]}}}"

        template = _LOCAL.sub(hole, text.replace("{", "{{").replace("}", "}}"))
        operands = tuple(Local(UNKNOWN, self.names[name]) for name in values)
        return Instruction("verbatim", None, operands, labels=tuple(labels), template=template)


def _typed_verbatim(function: Function) -> Function:
    """Give the operands and results of verbatim instructions the types that they have elsewhere."""
    if all(each.op != "verbatim" for each in function.instructions()):
        return function
    mentions: list[Value | None] = [parameter.value for parameter in function.parameters]
    for instruction in function.instructions():
        mentions += [instruction.result, *instruction.operands]
    known = {value.name: value for value in mentions if isinstance(value, Local) and value.type != UNKNOWN}

    def typed(instruction: Instruction) -> tuple[Instruction]:
        operands = tuple(known.get(v.name, v) if isinstance(v, Local) else v for v in instruction.operands)
        result = instruction.result and known.get(instruction.result.name, instruction.result)
        return (instruction._replace(result=result, operands=operands),)

    return function.rewrite(typed)

"""Find the shuffles and their comments in verbose x86 assembly, and write inline assembly."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from iseldiff.model.ir.function import Instruction, Symbol
from iseldiff.model.ir.types import PTR
from iseldiff.model.shuffles.comments import MEMORY, Comment, number_of, parse_comment
from iseldiff.model.shuffles.instructions import Data, Shuffle, decode

_END = re.compile(r"^\.Lfunc_end\d+:\n\t\.size\t(\S+),", re.MULTILINE)
_STATEMENT = re.compile(r"^\t(?:\{\w+\}\t)?(#APP|#NO_APP|[a-z][^#\n]*)(.*(?:\n +#.*)*)", re.MULTILINE)
_CONSTANT = re.compile(r"^(\.LCPI\w+):.*\n((?:\t\.(?:byte|short|long|quad|zero)\t.*\n)+)", re.MULTILINE)
_DIRECTIVE = re.compile(r"^\t\.(\w+)\t(-?(?:0x)?[\da-f]+\b)?(?:,(\d+))?", re.MULTILINE)
_BYTES = {"byte": 1, "short": 2, "long": 4, "quad": 8}


class ShuffleLine(NamedTuple):
    """An instruction that is a shuffle to the model, to LLVM or to both."""

    text: str
    comment: Comment | None  # LLVM's
    shuffle: Shuffle | None
    inline: bool  # whether it comes from inline assembly, rather than from selection

    @property
    def predicted(self) -> Comment | None:
        """Only a load that LLVM has selected gets a comment, and of a constant that gives the value instead."""
        if not (shuffle := self.shuffle) or _is_encoded_as_a_store(shuffle):
            return None
        is_load = shuffle.form.family.is_load and MEMORY in shuffle.sources
        return None if is_load and (self.inline or shuffle.constant) else shuffle.comment()


def _is_encoded_as_a_store(shuffle: Shuffle) -> bool:
    """LLVM turns a scalar move around where that saves a byte of VEX prefix, and has no comment for that opcode."""
    return (
        shuffle.form.mnemonic in ("vmovss", "vmovsd")
        and shuffle.form.encoding == "vex"
        and number_of(shuffle.destination) < 8 <= number_of(shuffle.sources[-1])
    )


def listings(assembly: str) -> dict[str, str]:
    """The text of each function, with the constants that stand before it, by its symbol."""
    parts = _END.split(assembly)
    return dict(zip(parts[1::2], parts[::2]))


def _constant_pool(listing: str) -> dict[str, Data]:
    """By the address that reads each. A constant that holds an address is left out."""
    pool = {}
    for label, text in _CONSTANT.findall(listing):
        directives = _DIRECTIVE.findall(text)
        if all(number for _, number, _ in directives):
            pool[f"{label}(%rip)"] = tuple(_data(directives))
    return pool


def _data(directives: list[tuple[str, str, str]]) -> Iterator[int | None]:
    """LLVM writes an undefined element as `.zero`, and a zero as a number unless all the elements are zero."""
    for name, number, fill in directives:
        if name == "zero":
            yield from [int(fill or 0) if fill or len(directives) == 1 else None] * int(number)
        else:
            yield from (int(number, 0) % 256 ** _BYTES[name]).to_bytes(_BYTES[name], "little")


def shuffle_lines(listing: str) -> list[ShuffleLine]:
    """A comment may follow on a line of its own, under that of a reload or a constant."""
    lines, inline, pool = [], False, _constant_pool(listing)
    for statement, remarks in _STATEMENT.findall(listing):
        if statement.endswith("APP"):
            inline = statement == "#APP"
            continue
        text = " ".join(statement.split())
        comment = next(filter(None, (parse_comment(each.strip()) for each in remarks.split("#")[1:])), None)
        shuffle = decode(text, {} if inline else pool)
        if comment or shuffle:
            lines.append(ShuffleLine(text, comment, shuffle, inline))
    return lines


def inline_assembly(statements: Iterable[str], clobbers: Iterable[str] = ()) -> Instruction:
    text = r"\0A".join(statements).replace("$", "$$")
    constraints = ",".join(f"~{{{register}}}" for register in clobbers)
    return Instruction("call", None, (Symbol(PTR, f'asm sideeffect "{text}", "{constraints}"'),))

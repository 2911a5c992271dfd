"""Most predictions are LLVM's very lines, at most in another order. That can be seen without parsing either side."""

from __future__ import annotations

import re
from itertools import zip_longest

from iseldiff.model.mir.compare import Comparison

_MEMORY = re.compile(r" :: .*")
_CLASS_AT_A_USE = re.compile(r":\w++(?! =)")
_FLAGS = re.compile(r"= (?:[a-z]+ )+")  # such as nsw
_READ = re.compile(r"([%$](?<!-def .)(?<!dead .)\w+)")
_WRITTEN = re.compile(r"-def (?:dead )?(\$\w+)")


def compare_as_text(listing: str, dump: str) -> Comparison | None:
    """What `compare` says of a block from a MIR file and a dump, if they plainly agree. None says nothing."""
    ours, theirs = listing.rstrip(), _as_in_a_file(dump).rstrip()
    if ours == theirs or (len(ours) == len(theirs) and _is_reordering(ours.split("\n"), theirs.split("\n"))):
        return Comparison(True, True if "SUBREG_TO_REG" in listing else None, True)
    return None


def _as_in_a_file(dump: str) -> str:
    """The lines after the first label, less what `compare` overlooks and the model never writes."""
    block = dump[dump.find(":\n", dump.find("\nbb.0")) + 2 :].replace("(tied-def 0)", "")
    return _FLAGS.sub("= ", _CLASS_AT_A_USE.sub("", _MEMORY.sub("", block)))


def _is_reordering(ours: list[str], theirs: list[str]) -> bool:
    start = next(position for position, (left, right) in enumerate(zip_longest(ours, theirs)) if left != right)
    numbers: dict[tuple[object, ...], int] = {}
    return _number(ours[start:], numbers) == _number(theirs[start:], numbers)


def _number(lines: list[str], numbers: dict[tuple[object, ...], int]) -> list[int]:
    """A number for each line, sorted. It stands for the text, with each register replaced by its writer's number."""
    writers: dict[str, object] = {}
    found = []
    for line in lines:
        defined, _, rest = line.lstrip().rpartition(" = ")
        register, _, register_class = defined.partition(":")
        parts = _READ.split(rest)
        number = numbers.setdefault((register_class or register, *map(writers.get, parts, parts)), len(numbers))
        if register:
            writers[register] = number
        for written in _WRITTEN.findall(rest):
            writers[written] = number, written
        found.append(number)
    return sorted(found)

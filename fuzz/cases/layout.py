"""The lines of a case's file, kept as they were typed, so that a change touches only the lines that it must."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection, Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

import yaml

FENCE = "---"
FREE_TEXT = ("note", "upstream")  # the fields that are the user's, and need not be YAML
_MARK = "\ufeff"

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")  # as LLVM ends a comment; `splitlines` knows more line ends
_KEY = re.compile(r" ?(\w+) *:(\s|$)?")
_COMMENTED = re.compile(r'(?:[^;"]|"[^"]*")*+;')


def content(line: str) -> str:
    """The text of a comment line. No-break spaces, as in one copied from a web page, count as spaces."""
    return line.strip("\r\n").replace("\xa0", " ").lstrip()[1:].removeprefix(" ")


class HeaderField(NamedTuple):
    """One field of the header, with the comments and blank lines that follow it."""

    key: str  # in lower case; empty for the lines before the first field
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "".join(f"{content(line)}\n" for line in self.lines)

    @property
    def free_text(self) -> str:
        """As typed, unless all of it is one quoted string or block of YAML."""
        typed = self.text.partition(":")[2]
        if typed.lstrip().startswith(("'", '"', "|", ">")):
            with contextlib.suppress(yaml.YAMLError):
                _, token, *_ = yaml.scan(typed)
                if isinstance(token, yaml.ScalarToken) and not typed[_span(token).stop :].strip():
                    return str(token.value)
        return "\n".join(" ".join(map(str.strip, each.split("\n"))) for each in re.split(r"\n\s*\n", typed.strip()))

    @property
    def comments(self) -> list[str]:
        """The field's YAML comments: the text between its tokens."""
        text = self.text
        gaps = (text[_span(one).stop : _span(other).start] for one, other in pairwise(yaml.scan(text)))
        return [comment for gap in gaps for comment in re.findall("#.*", gap)]


class FileLayout(NamedTuple):
    mark: str  # the byte-order mark, if there is one
    above: tuple[str, ...]  # up to and with the opening fence
    entries: tuple[HeaderField, ...]
    below: tuple[str, ...]  # from the closing fence on

    @staticmethod
    def of(text: str, fields: Collection[str]) -> FileLayout | None:
        """None if the text has no header."""
        lines = _LINE.findall(text.removeprefix(_MARK))
        leading = list(map(content, takewhile(_is_no_code, lines)))
        fences = list(pairwise(number for number, line in enumerate(leading) if line.rstrip() == FENCE))
        if not fences:
            return None
        # People's own comments may have such lines too, so not every pair of them holds a header.
        headers = (each for each in fences if any(line.lower().startswith("format:") for line in leading[slice(*each)]))
        start, end = next(headers, fences[0])
        entries: list[tuple[str, list[str]]] = [("", [])]
        for line in lines[start + 1 : end]:
            if key := _key_of(content(line), entries[-1][0], fields):
                entries.append((key, []))
            entries[-1][1].append(line)
        found = tuple(HeaderField(key, tuple(own)) for key, own in entries)
        return FileLayout(_MARK * text.startswith(_MARK), tuple(lines[: start + 1]), found, tuple(lines[end:]))

    def __str__(self) -> str:
        return "".join([self.mark, *self.above, *(line for each in self.entries for line in each.lines), *self.below])

    @property
    def yaml(self) -> str:
        """The header without its free text, with each line where it is in the file."""
        texts = ("\n" * len(each.lines) if each.key in FREE_TEXT else each.text for each in self.entries)
        return "\n" * len(self.above) + "".join(texts)

    @property
    def ir(self) -> str:
        start = len(list(takewhile(_is_no_code, self.below)))
        return "\n".join(line.rstrip("\r\n") for line in self.below[start:]).strip() + "\n"

    @property
    def comments(self) -> list[str]:
        """All but the header's fields. One that follows an instruction comes with that instruction."""
        outside = (line.strip() for line in (*self.above[:-1], *self.below[1:]) if _COMMENTED.match(line))
        inside = (comment for each in self.entries if each.key not in FREE_TEXT for comment in each.comments)
        return [each if each.startswith(";") else f"; {each}" for each in (*outside, *inside)]

    def line_of(self, key: str) -> int:
        """The opening fence's, if there is no such field."""
        before = list(takewhile(lambda each: each.key != key, self.entries))
        return len(self.above) + (len(before) < len(self.entries)) * (1 + sum(len(each.lines) for each in before))

    def ended(self, lines: Iterable[str]) -> tuple[str, ...]:
        """With this file's line ends."""
        fence = self.above[-1]
        return tuple(line.rstrip("\r\n") + fence[len(fence.rstrip("\r\n")) :] for line in lines)

    def with_entry(self, entry: HeaderField, after: Collection[str]) -> FileLayout:
        """It follows the last of the fields named."""
        place = 1 + max(index for index, each in enumerate(self.entries) if each.key in after or not each.key)
        added = HeaderField(entry.key, self.ended(entry.lines))
        return self._replace(entries=(*self.entries[:place], added, *self.entries[place:]))


def _is_no_code(line: str) -> bool:
    return line.lstrip()[:1] in ("", ";")


def _key_of(line: str, previous: str, fields: Collection[str]) -> str:
    """The field that this line starts, if any. After a note, only a line that is plainly a field starts one."""
    if not (match := _KEY.match(line)):
        return ""
    key = match[1].lower()
    if key in FREE_TEXT:
        return key
    is_meant = previous not in FREE_TEXT or key in fields or (match[1].islower() and match[2] is not None)
    return key if is_meant and not line.startswith(" ") else ""


def _span(token: yaml.Token) -> range:
    assert token.start_mark and token.end_mark
    return range(token.start_mark.index, token.end_mark.index)

"""The templates of the exported files. None is HTML: each quotes for its own language, with these filters."""

from __future__ import annotations

import shlex
import textwrap
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from iseldiff.fuzz.markup import c_string, fenced, markdown


def _c_lines(text: str) -> str:
    """Digits and blanks, as a string over as many lines as they need."""
    lines = textwrap.wrap(text, 96, drop_whitespace=False) or [""]
    return "\n       ".join(f'"{line}"' for line in lines)


_TEMPLATES = Environment(
    loader=PackageLoader("iseldiff.fuzz.export"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(c_string=c_string, c_lines=_c_lines, fenced=fenced, markdown=markdown, shell=shlex.join)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)

"""The templates of the exported files. None is HTML: each quotes for its own language, with these filters."""

from __future__ import annotations

import shlex
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from iseldiff.fuzz.markup import c_string, fenced, markdown

_TEMPLATES = Environment(
    loader=PackageLoader("iseldiff.fuzz.export"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(c_string=c_string, fenced=fenced, markdown=markdown, shell=shlex.join)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)

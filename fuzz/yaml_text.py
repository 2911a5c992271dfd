"""YAML as profiles and cases use it."""

from __future__ import annotations

import re
from typing import Any

import yaml

MAX_YAML_BYTES, MAX_YAML_NESTING = 1 << 20, 32


class YamlLoader(yaml.CSafeLoader):
    """Refuses what could take unbounded time or memory, and keys that silently replace each other."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_YAML_BYTES:
            raise yaml.YAMLError(f"larger than the limit of {MAX_YAML_BYTES >> 20} MiB")
        depth = aliases = 0
        for event in yaml.parse(text, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > MAX_YAML_NESTING or aliases > MAX_YAML_NESTING:
                problem = f"more than {MAX_YAML_NESTING} levels of nesting, or aliases"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
        super().__init__(text)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value).lower() in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value).lower())
        return super().construct_mapping(node, deep)


class YamlDumper(yaml.SafeDumper):
    """Listings stay readable, as blocks."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if re.search(r"\n.", text) else None)


YamlDumper.add_representer(str, _text)
YamlDumper.add_representer(tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True))

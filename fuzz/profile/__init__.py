"""Profiles: YAML files that say what to generate, how to compile it and for how long."""

from __future__ import annotations

from importlib import resources
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from iseldiff.fuzz.files import read_text
from iseldiff.fuzz.profile.schema import EVERY_TARGET, Profile, unknown
from iseldiff.fuzz.yaml_text import YamlLoader
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.wording import shortened

__all__ = ["DEFAULT_PROFILE", "EVERY_TARGET", "Profile", "built_in_profiles", "from_options", "load_profile"]

DEFAULT_PROFILE = "quick"
MAX_DEPTH = 8  # of profiles that extend or mix others


def built_in_profiles() -> dict[str, Path]:
    folder = Path(str(resources.files("iseldiff.configs")))
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def from_options(options: dict[str, Any]) -> Profile:
    """What the command line states."""
    try:
        return Profile.model_validate({name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"--{str(first['loc'][0]).replace('_', '-')}: {_complaint(first)}") from None


def load_profile(name: str, beside: Path = Path(), depth: int = 0) -> Profile:
    """A built-in profile or a file. The names in its `mix` become whole paths."""
    built_in = built_in_profiles()
    path = built_in.get(name.lower(), beside / name)
    if not path.exists() and not path.suffix:
        raise InputError(unknown("profile", name, built_in))
    if depth > MAX_DEPTH:
        raise InputError(f"{path}: profiles extend each other in a circle, or more than {MAX_DEPTH} deep")
    profile = _read(path)
    mix = {str(built_in.get(part.lower(), path.parent / part)): weight for part, weight in profile.mix.items()}
    profile = profile.model_copy(update={"mix": mix} if mix else {})
    try:
        for part in mix:
            if load_profile(part, depth=depth + 1).mix:
                raise InputError(f"mix: '{part}' is itself a mix")
        return load_profile(profile.extends, path.parent, depth + 1).overlaid(profile) if profile.extends else profile
    except InputError as error:
        raise InputError(str(error) if depth else f"{path}: {error}") from None


def _read(path: Path) -> Profile:
    text = read_text(path)
    try:
        loader = YamlLoader(text)
        root = loader.get_single_node()
        document = loader.construct_document(root) if root else None
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        number = mark.line if mark else 0
        quoted = "".join(f"\n  {shortened(line, 80)!a}" for line in text.splitlines()[number : number + 1])
        raise InputError(f"{path}:{number + 1}: {getattr(error, 'problem', error)}{quoted}") from None
    if document is None:
        raise InputError(f"{path}: the profile is empty")
    if not isinstance(document, dict):
        raise InputError(f"{path}:1: a profile is a mapping of keys to values, such as 'time: 10m'")
    try:
        return Profile.model_validate({_key(key): value for key, value in document.items() if value is not None})
    except ValidationError as error:
        # pydantic drops a wrong item, and then also complains that the list is too short.
        faults = [each for each in error.errors() if each["type"] != "too_short"] or error.errors()
        lines = [f"{path}:{_line(root, each['loc'])}: {_place(each)}{_complaint(each)}" for each in faults[:10]]
        raise InputError("\n".join(lines)) from None


def _key(key: object) -> str:
    return str(key).lower().replace("-", "_")


def _place(error: Any) -> str:
    return f"{error['loc'][0]}: " if error["loc"] and error["type"] != "extra_forbidden" else ""


def _complaint(error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return unknown("key", error["loc"][-1], Profile.model_fields)
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    return f"{error['msg'][0].lower()}{error['msg'][1:]}, not {shortened(str(error['input']), 40)!r}"


def _line(node: Any, location: tuple[int | str, ...]) -> int:
    line = 0
    for step in location:
        if isinstance(node, yaml.MappingNode):
            found = [(key, value) for key, value in node.value if _key(key.value) == _key(step)]
            line, node = (found[0][0].start_mark.line, found[0][1]) if found else (line, node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = node.start_mark.line
    return line + 1

"""Profiles: YAML files that say what to generate, how to compile it and for how long."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Collection
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from iseldiff.fuzz.files import YamlLoader, read_text
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.recipe import OPERATION_GROUPS, OPERATION_NAMES, TYPE_CLASSES, parse_type
from iseldiff.model.ir.tokens import ParseError, TooDeep
from iseldiff.model.targets import DEFAULT_TARGETS, TARGETS
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import VERDICTS
from iseldiff.oracles.configuration import CODE_MODELS, RELOCATION_MODELS, SELECTORS
from iseldiff.oracles.errors import InputError

T = TypeVar("T")

DEFAULT_PROFILE = "quick"
EVERY_TARGET = "*"
MAX_INSTRUCTIONS = 100
MAX_DEPTH = 8  # of profiles that extend or mix others
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_ALIASES = {"x86-64": "x86_64", "amd64": "x86_64", "arm64": "aarch64", "jitdefault": "large"}


def built_in_profiles() -> dict[str, Path]:
    folder = Path(str(resources.files("iseldiff.configs")))
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def _unknown(what: str, name: object, valid: Collection[str]) -> str:
    [nearest] = difflib.get_close_matches(str(name).lower(), valid, 1, 0)
    others = f" (valid: {', '.join(valid)})" if len(valid) <= 12 else ""
    return f"unknown {what} '{name}'; did you mean '{nearest}'?{others}"


def _one_of(what: str, valid: Collection[str]) -> AfterValidator:
    def check(given: str) -> str:
        name = _ALIASES.get(given.strip().lower(), given.strip().lower())
        if name not in valid:
            raise ValueError(_unknown(what, given, valid))
        return name

    return AfterValidator(check)


def _items(given: object) -> object:
    """A list may be written as one item, or with commas as on the command line."""
    if isinstance(given, str):
        return [item.strip() for item in given.split(",")]
    return given if isinstance(given, list | tuple | dict) else [given]


def _per_target(as_list: Callable[[object], object]) -> BeforeValidator:
    return BeforeValidator(
        lambda given: {
            key: as_list(each) for key, each in (given if isinstance(given, dict) else {EVERY_TARGET: given}).items()
        }
    )


def _alternatives(given: object) -> object:
    """Commas join the features of one alternative."""
    return given if isinstance(given, list | tuple) else [given or ""]


def _duration(given: object) -> object:
    text = str(given).lower().replace(" ", "")
    if not re.fullmatch(r"(\d+(\.\d+)?[smhd]?)+", text[:40]) or len(text) > 20:
        raise ValueError(f"'{given}' is not a time such as 30s, 10m or 1h30m")
    return sum(float(number) * _SECONDS[unit] for number, unit in re.findall(r"(\d+(?:\.\d+)?)([smhd]?)", text))


def _level(given: object) -> int:
    if not (level := re.fullmatch(r"-?o?([0-3])", str(given).strip().lower())):
        raise ValueError(f"'{given}' is not an optimization level; those are 0, 1, 2 and 3")
    return int(level[1])


def _features(given: str) -> str:
    features = [each.strip().lower() for each in given.split(",") if each.strip()]
    for feature in features:
        if not re.fullmatch(r"[+-][\w.-]+", feature):
            raise ValueError(f"'{feature}' is not a feature; those start with + or -, as in '+{feature.lstrip('+-')}'")
    return ",".join(features)


def _type(given: str) -> str:
    name = given.strip().lower()
    try:
        return name if name in TYPE_CLASSES else parse_type(name).text
    except (ParseError, TooDeep, ValueError):
        raise ValueError(_unknown("type", given, [*TYPE_CLASSES, "i32", "<4 x i32>"])) from None


def _range(given: object) -> object:
    return (
        re.split(r"\s*(?:-|\.\.|,|to)\s*", given)
        if isinstance(given, str)
        else [given, given]
        if isinstance(given, int)
        else given
    )


Several = Annotated[tuple[T, ...], BeforeValidator(_items)]
_TargetKey = Annotated[str, _one_of("target", [*TARGETS, EVERY_TARGET])]
_Some = Annotated[tuple[T, ...], Field(min_length=1)]
_Count = Annotated[int, Field(ge=1, le=MAX_INSTRUCTIONS)]


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    description: str = ""
    extends: str = ""

    # The run as a whole
    time: Annotated[float, BeforeValidator(_duration), Field(gt=0)] | None = None
    cases: Annotated[int, Field(ge=1)] | None = None
    seed: int | None = None
    jobs: Annotated[int, Field(ge=1, le=1024)] | None = None
    llvm: str = ""
    baseline: str = ""
    fail_on: Several[Annotated[str, _one_of("verdict", VERDICTS)]] = VERDICTS[:-1]
    max_mismatches: Annotated[int, Field(ge=0)] = 20
    mix: dict[str, Annotated[int, Field(ge=1, le=1000)]] = Field(default_factory=dict)

    # The functions
    generator: Annotated[str, _one_of("generator", GENERATORS)] = "core"
    instructions: Annotated[tuple[_Count, _Count], BeforeValidator(_range)] = (1, 8)
    operations: Several[Annotated[str, _one_of("operation", [*OPERATION_GROUPS, *OPERATION_NAMES])]] = ()
    types: Several[Annotated[str, AfterValidator(_type)]] = ()
    guided: bool = False

    # The configurations
    target: Annotated[Several[Annotated[str, _one_of("target", TARGETS)]], Field(min_length=1)] = DEFAULT_TARGETS
    selector: Annotated[
        dict[_TargetKey, _Some[Annotated[str, _one_of("selector", SELECTORS)]]], _per_target(_items)
    ] = Field(default_factory=dict)
    opt: Annotated[dict[_TargetKey, _Some[Annotated[int, BeforeValidator(_level)]]], _per_target(_items)] = Field(
        default_factory=dict
    )
    cpu: Annotated[dict[_TargetKey, _Some[Annotated[str, AfterValidator(str.lower)]]], _per_target(_items)] = Field(
        default_factory=dict
    )
    features: Annotated[
        dict[_TargetKey, _Some[Annotated[str, AfterValidator(_features)]]], _per_target(_alternatives)
    ] = Field(default_factory=dict)
    code_model: Annotated[str, _one_of("code model", CODE_MODELS)] = ""
    reloc: Annotated[str, _one_of("relocation model", RELOCATION_MODELS)] = ""
    sample: bool = False

    # The checks
    checks: Annotated[Several[Annotated[str, _one_of("check", CHECKS)]], Field(min_length=1)] = tuple(
        name for name, check in CHECKS.items() if check.by_default
    )
    proof_share: Annotated[float, Field(ge=0, le=0.9)] = 0

    @model_validator(mode="after")
    def _in_order(self) -> Profile:
        if self.instructions[0] > self.instructions[1]:
            raise ValueError("instructions: the smaller number comes first")
        return self

    @property
    def builds(self) -> str | tuple[str, str]:
        return (self.llvm, self.baseline) if self.baseline else self.llvm

    def overlaid(self, other: Profile) -> Profile:
        """With whatever the other states. A limit of time or cases replaces both."""
        stated = {name: getattr(other, name) for name in other.model_fields_set}
        limits = {"time": None, "cases": None} if stated.keys() & {"time", "cases"} else {}
        return self.model_copy(update=limits | stated)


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
        raise InputError(_unknown("profile", name, built_in))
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
        quoted = "".join(f"\n  {line[:80]!a}" for line in text.splitlines()[number : number + 1])
        raise InputError(f"{path}:{number + 1}: {getattr(error, 'problem', error)}{quoted}") from None
    if document is None:
        raise InputError(f"{path}: the profile is empty")
    if not isinstance(document, dict):
        raise InputError(f"{path}:1: a profile is a mapping of keys to values, such as 'time: 10m'")
    try:
        return Profile.model_validate({_key(key): value for key, value in document.items() if value is not None})
    except ValidationError as error:
        # A wrong item also leaves its list too short, which is no news.
        faults = [each for each in error.errors() if each["type"] != "too_short"] or error.errors()
        lines = [f"{path}:{_line(root, each['loc'])}: {_place(each)}{_complaint(each)}" for each in faults[:10]]
        raise InputError("\n".join(lines)) from None


def _key(key: object) -> str:
    return str(key).lower().replace("-", "_")


def _place(error: Any) -> str:
    return f"{error['loc'][0]}: " if error["loc"] and error["type"] != "extra_forbidden" else ""


def _complaint(error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return _unknown("key", error["loc"][-1], Profile.model_fields)
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    return f"{error['msg'][0].lower()}{error['msg'][1:]}, not {str(error['input'])[:40]!r}"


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

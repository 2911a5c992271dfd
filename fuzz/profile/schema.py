"""The keys of a profile, and the ways in which each may be written."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Collection
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from iseldiff.fuzz.cases.relevance import LEVELS
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, OPERATION_NAMES, TYPE_CLASSES, parse_type
from iseldiff.model.ir.tokens import ParseError, TooDeep
from iseldiff.model.targets import DEFAULT_TARGETS, TARGETS, intrinsic_prefix
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import VERDICTS
from iseldiff.oracles.configuration import CODE_MODELS, RELOCATION_MODELS, SELECTORS
from iseldiff.oracles.triples import configuration_named

T = TypeVar("T")

EVERY_TARGET = "*"
MAX_INSTRUCTIONS = 100
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_ALIASES = {"x86-64": "x86_64", "amd64": "x86_64", "arm64": "aarch64", "jitdefault": "large"}


def unknown(what: str, name: object, valid: Collection[str]) -> str:
    [nearest] = difflib.get_close_matches(str(name).lower(), valid, 1, 0)
    others = f" (valid: {', '.join(valid)})" if len(valid) <= 12 else ""
    return f"unknown {what} '{name}'; did you mean '{nearest}'?{others}"


def _one_of(what: str, valid: Collection[str]) -> AfterValidator:
    def check(given: str) -> str:
        name = _ALIASES.get(given.strip().lower(), given.strip().lower())
        if name not in valid:
            raise ValueError(unknown(what, given, valid))
        return name

    return AfterValidator(check)


def _target(given: str) -> str:
    """A whole triple may name any architecture, since the build may have targets of its own."""
    name = _ALIASES.get(given.strip().lower(), given.strip().lower())
    if "-" not in name and not intrinsic_prefix(name):
        common = (*TARGETS, "riscv64", "i686", "armv7", "wasm32")
        raise ValueError(f"{unknown('target', given, common)}, or any architecture or triple of LLVM")
    configuration = configuration_named(name)
    return name if configuration.other_triple else configuration.target


def _target_key(given: str) -> str:
    if given == EVERY_TARGET:
        return given
    if "-" in (name := _target(given)):
        raise ValueError(f"'{given}' is a triple; write its architecture alone")
    return configuration_named(name).target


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
        raise ValueError(unknown("type", given, [*TYPE_CLASSES, "i32", "<4 x i32>"])) from None


def _range(given: object) -> object:
    return (
        re.split(r"\s*(?:-|\.\.|,|to)\s*", given)
        if isinstance(given, str)
        else [given, given]
        if isinstance(given, int)
        else given
    )


Several = Annotated[tuple[T, ...], BeforeValidator(_items)]
_TargetKey = Annotated[str, AfterValidator(_target_key)]
_Some = Annotated[tuple[T, ...], Field(min_length=1)]
_Count = Annotated[int, Field(ge=1, le=MAX_INSTRUCTIONS)]


def _repeated(value: object) -> object:
    """Names with their weights stand for a list that has each so many times."""
    if not isinstance(value, dict):
        return value
    if not all(type(weight) is int and 0 <= weight <= 1000 for weight in value.values()):
        raise ValueError("each weight must be a whole number from 0 to 1000")
    return [name for name, weight in value.items() for _ in range(weight)]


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
    min_relevance: Annotated[str, _one_of("relevance", LEVELS)] = LEVELS[-1]
    aim: Several[Annotated[str, Field(min_length=1, max_length=200)]] = ()
    max_mismatches: Annotated[int, Field(ge=0)] = 20
    mix: dict[str, Annotated[int, Field(ge=1, le=1000)]] = Field(default_factory=dict)

    # The functions
    generator: Annotated[
        Several[Annotated[str, _one_of("generator", GENERATORS)]], BeforeValidator(_repeated), Field(min_length=1)
    ] = ("core",)
    instructions: Annotated[tuple[_Count, _Count], BeforeValidator(_range)] = (1, 8)
    operations: Several[Annotated[str, _one_of("operation", [*OPERATION_GROUPS, *OPERATION_NAMES])]] = ()
    types: Several[Annotated[str, AfterValidator(_type)]] = ()
    guided: bool = False

    # The configurations
    target: Annotated[Several[Annotated[str, AfterValidator(_target)]], Field(min_length=1)] = DEFAULT_TARGETS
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
        name for name, check in CHECKS.items() if not check.is_dear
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

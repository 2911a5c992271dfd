"""The settings and attributes under which the model knows what LLVM does."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from iseldiff.model.ir.debug_info import DEBUG_INFO
from iseldiff.model.selection.backend import Backend
from iseldiff.model.selection.dag.node import Declined
from iseldiff.model.selection.dag.target import Subtarget

# Promises that the model may ignore, or that it heeds. Any other attribute may change the convention or the code.
_KNOWN_ON_VALUES = (
    *("zeroext", "signext", "sret", "noundef", "nonnull", "noalias", "nocapture", "captures", "readonly", "readnone"),
    *("writeonly", "writable", "initializes", "align", "dereferenceable", "range", "returned", "nofree", "nofpclass"),
    *("dead_on_", "allocptr", "allocalign", "immarg"),
)
_KNOWN_ON_FUNCTIONS = (
    *("nounwind", "willreturn", "mustprogress", "norecurse", "nosync", "nofree", "nocallback", "noreturn", "memory"),
    *("readnone", "readonly", "uwtable", "noinline", "alwaysinline", "inlinehint", "speculatable", "cold", "hot"),
    *("local_unnamed_addr", "unnamed_addr", "dso_local", "align", "section", "alloc", '"alloc-family"', "nonlazybind"),
    *('"min-legal-vector-width"', '"no-trapping-math"', '"stack-protector-buffer-size"', '"frame-pointer"'),
    *('"probe-stack"', '"no-builtin', "personality", "optsize", "minsize", "nocreateundeforpoison"),
    *('"prefer-vector-width"', '"no-nans-fp-math"', '"no-infs-fp-math"', '"no-signed-zeros-fp-math"'),
    *('"no-jump-tables"', '"target-cpu"', '"tune-cpu"', '"target-features"'),
    *("noimplicitfloat", DEBUG_INFO),
    # These leave the same instructions. Only constrained intrinsics, which are declined, may see the environment.
    *("strictfp", '"denormal-fp-math'),
)


class Options(NamedTuple):
    """As for llc."""

    cpu: str = ""
    features: str = ""
    reloc: str = ""  # pic, unless given
    code_model: str = ""  # small, unless given


def check_convention(convention: str, *attributes: str) -> None:
    """On both targets, `fastcc` passes values as C does."""
    if convention not in ("", "ccc", "fastcc"):
        raise Declined("calling convention")
    for attribute in attributes:
        if not attribute.startswith(_KNOWN_ON_VALUES):
            raise Declined(f"attribute {attribute.partition('(')[0]}")


@lru_cache(64)
def subtarget_of(attributes: tuple[str, ...], options: Options, backend: Backend) -> Subtarget:
    """A function's attributes win over the options."""
    stated = {}
    for attribute in attributes:
        name, _, value = attribute.partition("=")
        if not attribute.startswith(_KNOWN_ON_FUNCTIONS):
            raise Declined(f"attribute {name.partition('(')[0]}")
        stated[name.strip('"')] = value.strip('"')
    cpu = stated.get("target-cpu", options.cpu)
    if cpu not in backend.cpus or (tuned := stated.get("tune-cpu", cpu)) not in backend.cpus:
        raise Declined("named CPU")
    features = _features(stated.get("target-features", options.features), backend).union(backend.cpus[tuned])
    features |= stated.keys() & {"optsize", "minsize", "noimplicitfloat"}
    if stated.get("no-jump-tables") == "true":
        features |= {"no-jump-tables"}
    return Subtarget(features, options.reloc in ("", "pic"), options.code_model in ("", "small"))


def _features(text: str, backend: Backend) -> frozenset[str]:
    found: list[str] = []
    for word in filter(None, text.split(",")):
        if word in backend.idle_features:
            continue
        if word[0] != "+" or word[1:] not in backend.features:
            raise Declined(f"CPU feature {word}")
        found.append(word[1:])
    for name in found:
        found += backend.features[name]
    return frozenset(found)

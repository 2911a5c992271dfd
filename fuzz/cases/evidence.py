"""A case's evidence, as text for people."""

from __future__ import annotations

from collections.abc import Mapping

from iseldiff.fuzz.cases.case import Case
from iseldiff.model.ir.scalable import GRANULE
from iseldiff.oracles.execution.witness import spell_location

_WITNESS = ("arguments", "memory", "supplied", "steps", "vscale", "junk", "expected", "actual")


def evidence_sections(case: Case) -> dict[str, str]:
    """By heading. Keys that a check has added come out under their own names."""
    evidence, sections = case.evidence, {}
    if witness := case.witness:
        lines = [f"{name} = {value}" for name, value in evidence["arguments"].items()]
        lines += [f"[{spell_location(where)}] = {data.hex(' ')}" for where, data in witness.memory.items()]
        lines += [f"{name} gives {', '.join(map(hex, own))}" for name, own in witness.supplied.items()]
        lines += [f"vscale = {witness.vscale} (vectors of {GRANULE * witness.vscale} bits)"] * (witness.vscale > 1)
        lines += [f"bits that the ABI leaves undefined = {witness.junk:#x}"] * bool(witness.junk)
        lines += [f"{key + ':':<10}{evidence[key]}" for key in ("expected", "actual") if key in evidence]
        sections["Witness"] = "\n".join(lines)
    for key, value in evidence.items():
        if not (witness and key in _WITNESS):
            sections["Also seen" if key == "also" else key.replace("_", " ").capitalize()] = _spelled(value)
    return sections


def in_full(case: Case) -> str:
    """All that a reader of a failed test wants to know."""
    head = [case.summary, f"{case.configuration}, LLVM {case.llvm}", case.note, case.upstream]
    sections = [f"{heading}:\n{text.rstrip()}" for heading, text in evidence_sections(case).items()]
    return "\n\n".join(["\n".join(filter(None, head)), case.ir.rstrip(), *sections])


def _spelled(value: object) -> str:
    if isinstance(value, Mapping):
        return "\n".join(f"{key}: {each}" for key, each in value.items())
    return "\n".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

"""The program that runs wrong code on its witness. All that it needs is worked out here, and written as data."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from iseldiff.fuzz.export.reproducer import SECONDS, Reproducer
from iseldiff.fuzz.export.stubs import KINDS, stubs_for
from iseldiff.fuzz.export.symbols import ADAPTER, PREFIX, THE_LINKERS, TLS_GET_ADDR, entities, plain_names, renamed
from iseldiff.fuzz.export.tables import Tables, register_offsets
from iseldiff.fuzz.export.templating import render
from iseldiff.model.address_space import OUTSIDE_FUNCTIONS, ZONE_BITS
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.ir.scalable import vscales_of
from iseldiff.model.targets import CallingConvention, target_named
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution import gate
from iseldiff.oracles.execution.callers import MAX_THUNK_BYTES, caller_of, stub_layout, thunk_for
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.frames import Frames
from iseldiff.oracles.execution.machines import x87
from iseldiff.oracles.execution.program import EntryPoint, direct_layout, handed_back
from iseldiff.oracles.execution.runner import cpu_and_features
from iseldiff.oracles.execution.values import JUNK
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.llvm.units import is_defined

_CALLER = f"{ADAPTER}0"  # no plain name begins with a digit
_IN_A_FRAME = {
    "INTEGERS": at.INTEGERS,
    "VECTOR_COUNT": at.VECTOR_COUNT,
    "STUB": at.STUB,
    "STACK_POINTER": at.STACK_POINTER,
    "FILE_SIZE": at.FILE_SIZE,
}
_FOR_EVERY_CASE = {
    "STACK_START": at.STACK,
    "STACK_SIZE": at.STACK_SIZE,
    "STACK_AT_CALL": at.FRAME,
    "CALLERS_FRAME_SIZE": at.CALLERS_FRAME,
    "THUNK_DATA": at.THUNK_DATA,
    "THUNK_DATA_SIZE": MAX_THUNK_BYTES,
    "OUTSIDE_FUNCTIONS": OUTSIDE_FUNCTIONS.start,
    "STAND_IN_BITS": ZONE_BITS,
    "RED_ZONE": gate.RED_ZONE,
    "MAX_CALLS": gate.MAX_CALLS,
    "MAX_SHOWN": gate.MAX_SHOWN,
}


def driver_for(reproducer: Reproducer, build: Build, assembly: str) -> tuple[dict[str, str], dict[str, Any]]:
    """Its files by name, and what the script must know to build it."""
    function, target, names = reproducer.function, reproducer.configuration.target, plain_names(reproducer.function)
    if not (convention := target_named(target).convention):
        raise InputError(f"cannot run it: {target} is compiled only")
    try:
        one, vscale = _on_witness(reproducer)
        entry, thunks = _entry(function, one, vscale, convention), _thunks(one, convention, names)
    except Unsupported as reason:
        raise InputError(f"cannot run it: {reason}") from None
    offsets = register_offsets(convention)
    files = {
        "case.s": assembly,
        "witness.h": render(
            "witness.h.jinja",
            **Tables(one, entry, convention, names).as_fields(),
            offsets=offsets | _IN_A_FRAME | {"STACK": at.BELOW},
            constants=_constants(reproducer, one, entry, convention) | {"VSCALE": vscale} | _FOR_EVERY_CASE,
            kinds=KINDS,
            junk=one.inputs.junk[0],
            expected=one.spelled_result(0),
            # Unicorn has words of its own for a trap.
            recorded=re.sub(
                r"^(invalid|write to|read from|fetch from) .*",
                "SIGSEGV",
                str(reproducer.case.evidence.get("actual", "")),
            ),
            through_caller=bool(entry.callee),
            entry=PREFIX + (_CALLER if entry.callee else names[f"@{function.name}"]),
        ),
        **{name: render(name) for name in ("driver.c", "values.h")},
        "call.s": render(
            f"call-{target}.s.jinja",
            **stubs_for(function, target, convention, names, thunks),
            convention=convention,
            offsets=offsets,
            constants=_IN_A_FRAME | {"JUNK": at.JUNK, "FRAME": at.FRAME - at.BELOW},
            kinds=KINDS,
            x87=x87,
            prefix=PREFIX,
        ),
    }
    # The execution check trusts adapters only as the default selector compiles them.
    plain = reproducer.configuration._replace(selector="dag", opt=2)
    callers = [caller_of(function, vscale).function._replace(name=_CALLER)] if entry.callee else []
    if adapters := [*callers, *thunks.values()]:
        ir = renamed(print_module(adapters), function, {name: names[name] for name in thunks})
        emitted = build.emit(ir, plain, [], SECONDS, assembly=True)
        if emitted.status is not None:
            raise InputError(f"cannot run it: {build} compiles no caller or thunk for one of its signatures")
        files |= {"adapters.ll": ir, "adapters.s": emitted.output.decode(errors="replace")}
    shared = TLS_GET_ADDR in assembly and "@TPOFF" not in assembly  # a library cannot have local-exec accesses
    options = [f"--redefine-sym={PREFIX}{each}={each}" for each in (*THE_LINKERS, *[TLS_GET_ADDR] * (not shared))]
    options += [f"--globalize-symbol={PREFIX}{names[n]}" for n, each in entities(function).items() if is_defined(each)]
    return files, {
        "function": names[f"@{function.name}"],
        "target": target,
        "prefix": PREFIX,
        "shared": shared,
        "symbol_options": options,
        "adapter_arguments": plain.llc_arguments() if adapters else [],
    }


def _on_witness(reproducer: Reproducer) -> tuple[Expectation, int]:
    """What the IR does on the case's witness, as a batch of one, and at which vscale."""
    if not (witness := reproducer.case.witness):
        raise Unsupported("the case has no witness")
    if witness.vscale not in (1, *vscales_of(reproducer.function)):
        raise Unsupported(f"it is not for a vscale of {witness.vscale}")
    subject = Subject(reproducer.function, witness=witness, processor=reproducer.processor)
    every = subject.on(reproducer.configuration.target).expectation_at(witness.vscale)
    if isinstance(every, str) or 0 not in every.rows:
        raise Unsupported(every if isinstance(every, str) else "the IR is undefined on its witness")
    return every.only(0), witness.vscale


def _entry(function: Function, one: Expectation, vscale: int, convention: CallingConvention) -> EntryPoint:
    if layout := direct_layout(function, convention):
        return EntryPoint(0, layout, returns_its_argument=handed_back(function, convention))
    return EntryPoint(0, caller_of(function, vscale).layout, callee=one.program.addresses[f"@{function.name}"])


def _thunks(one: Expectation, convention: CallingConvention, names: Mapping[str, str]) -> dict[str, Function]:
    """Each takes the name of a declared function, whose stub gets another."""
    thunks = {}
    for name, signatures in one.signatures.items():
        for signature in (each for each in signatures if not stub_layout(each, convention)):
            if not isinstance(callee := one.program.entities.get(name), Function):
                raise Unsupported("it calls through a pointer with a signature that the ABI does not settle")
            thunk = thunk_for(callee._replace(name=ADAPTER + names[name]), signature, one.function).function
            thunks[name] = thunk._replace(name=callee.name)
    return thunks


def _constants(
    reproducer: Reproducer, one: Expectation, entry: EntryPoint, convention: CallingConvention
) -> dict[str, int]:
    junk, definitions = one.inputs.junk[0], reproducer.function.definitions
    frames = Frames(entry.call(one, [0], 0).layout, [junk])
    constants = {
        "SEVERAL_RESULTS_ARE_RIGHT": int(one.outcome.chose),
        "NEEDS_CPU_FEATURES": any(any(cpu_and_features(each, reproducer.configuration)) for each in definitions),
        "OLD_STACK": junk or JUNK[0],  # in the check it holds what earlier calls have left
        "FRAME_SIZE": frames.size,
        "CALLERS_FRAME": frames.callers_frame,
        "RETURN_ADDRESS_BYTES": convention.return_address_bytes,
        "VECTOR_ARGUMENTS": len(convention.vector_arguments),
    }
    if convention.has_x87:
        constants |= {"X87_STATE": x87.STATE, "X87_COUNT": at.X87_COUNT, "RESULTS_ON_X87": entry.layout.on_x87}
    if entry.returns_its_argument is not None:
        pointer = one.inputs.row(0).arguments[entry.returns_its_argument][0]
        return constants | {"SRET_AT": at.INTEGERS, "SRET_POINTER": pointer}
    if (whole := entry.layout.extended_result) and not (one.outcome.ended | one.outcome.result[0].poison).at(0):
        return constants | {"EXTENDED_BITS": whole.width, "EXTENDED_WITH_SIGN": whole.signed}
    return constants

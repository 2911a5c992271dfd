"""Our routines and arithmetic against this machine's libm, libgcc and processor."""

import ctypes
import platform
import re
import shutil
import subprocess
from random import Random

import pytest

from iseldiff.model.batch_memory import BatchMemory, Contents
from iseldiff.model.bits import Bits
from iseldiff.model.ir import library
from iseldiff.model.ir.float_classes import is_nan
from iseldiff.model.ir.float_library import ROWS, libm
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane, permits
from iseldiff.model.ir.operations.maths import TRANSCENDENTAL
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.types import DOUBLE, FLOAT, FP128, HALF, X86_FP80, scalars
from iseldiff.oracles.execution import delicate, values

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("gcc"), reason="needs x86-64 gcc")

IN_C = {"half": "_Float16", "x86_fp80": "long double", "fp128": "_Float128", "float": "float", "double": "double"}
IN_C |= {"i32": "int", "i64": "long", "i128": "__int128"}
ROUNDED_FREELY = re.compile(
    rf"({'|'.join(TRANSCENDENTAL)}|sincos|cbrt|expm1|log1p|a\w+h|erfc?|[lt]gamma|hypot)(f|l|f128)?"
)
COUNT = 120


def routines():
    """For each that this machine has: its name, IR that gives all its results, C that stores them, and its types."""
    real = [ctypes.CDLL(each) for each in ("libm.so.6", "libgcc_s.so.1")]
    for name, (op, returns, *parameters) in (ROWS | libm(X86_FP80, "l")).items():
        if not any(hasattr(each, name) for each in real) or not {
            each.text for each in (*scalars(returns), *parameters)
        } <= {*IN_C}:
            continue
        own = library.routine_for(name, library.Routine(returns, tuple(parameters), None).signature)
        typed = ", ".join(f"{each} %a{at}" for at, each in enumerate(parameters))
        callee = f"llvm.{op}" if returns.kind == "struct" else name
        stored = [f"&r{at}" for at in range(own.returns.kind != "void", len(returns.members))]
        arguments = ", ".join([*(f"a{at}" for at in range(len(parameters))), *stored])
        prototype = ", ".join(IN_C.get(each.text, "void *") for each in own.parameters)
        in_c = f'{IN_C.get(own.returns.text, "void")} real_{name}({prototype}) __asm__("{name}");'
        in_c += f"{'r0 = ' * (own.returns.kind != 'void')}real_{name}({arguments});"
        yield name, f"call {returns} @{callee}({typed})", in_c, returns, parameters


def instructions():
    for type_ in (HALF, FLOAT, DOUBLE, X86_FP80):
        for op, sign in {"fadd": "+", "fsub": "-", "fmul": "*", "fdiv": "/"}.items():
            yield f"{op}_{type_}", f"{op} {type_} %a0, %a1", f"r0 = a0 {sign} a1;", type_, [type_, type_]
    for source, result in ((DOUBLE, FLOAT), (X86_FP80, FLOAT), (X86_FP80, DOUBLE), (DOUBLE, HALF), (FP128, HALF)):
        yield f"fptrunc_{source}_{result}", f"fptrunc {source} %a0 to {result}", "r0 = a0;", result, [source]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Each function takes the address of 16-byte slots, three for operands and two for results."""
    source = ""
    for name, _, in_c, returns, parameters in (*routines(), *instructions()):
        slots = [(f"a{at}", at, each) for at, each in enumerate(parameters)]
        results = [(f"r{at}", 3 + at, each) for at, each in enumerate(scalars(returns))]
        loads = "".join(f"{IN_C[t.text]} {n} = *({IN_C[t.text]} *)(p + {16 * at});" for n, at, t in slots + results)
        stores = "".join(f"*({IN_C[t.text]} *)(p + {16 * at}) = {n};" for n, at, t in results)
        source += f"void test_{name}(char *p) {{ {loads} {in_c} {stores} }}\n"
    path = tmp_path_factory.mktemp("host") / "host.so"
    command = ["gcc", "-xc", "-", "-fno-builtin", "-shared", "-shared-libgcc", "-fPIC", "-o", path, "-lm"]
    subprocess.run(command, input=source, text=True, check=True)
    return ctypes.CDLL(str(path))


def disagreements(host, name, instruction, _, returns, parameters):
    """With the number of results that are not poison."""
    typed = ", ".join(f"{each} %a{at}" for at, each in enumerate(parameters))
    declared = f"declare {returns} @{name}({typed})\n" * (f"@{name}(" in instruction)
    function = parse_function(f"{declared}define {returns} @f({typed}) {{\n%r = {instruction}\nret {returns} %r\n}}")
    random = Random(name)
    columns = [[random.choices(values.mixed(each), k=COUNT)] for each in parameters]
    delicate.sharpen(function, columns, random)
    arguments = [[Lane(Bits(each.bits, column))] for each, [column] in zip(parameters, columns)]
    outcome, wrong, compared = interpret(function, arguments, BatchMemory([Contents()] * COUNT)), [], 0
    assert not outcome.left_out
    for row in range(COUNT):
        operands = [lane.bits.at(row) for [lane] in arguments]
        slots = ctypes.create_string_buffer(b"".join(each.to_bytes(16, "little") for each in operands), 80)
        host[f"test_{name}"](slots)
        for at, (lane, type_) in enumerate(zip(outcome.result, scalars(returns)), 3):
            ours, theirs = lane.bits.at(row), int.from_bytes(slots[16 * at :][:16], "little") % (1 << type_.bits)
            if not lane.poison.at(row):
                compared += 1
                if not is_close(name, ours, theirs, type_):
                    wrong.append((name, *map(hex, (*operands, ours, theirs))))
    return wrong, compared


def is_close(name, ours, theirs, type_):
    if name in ("__eqtf2", "__netf2"):
        return bool(ours) == bool(theirs % 2**32)
    if name.endswith("tf2") and type_.kind == "int":  # of a comparison only the sign counts
        return (bool(ours), ours >> 63) == (bool(theirs % 2**32), theirs >> 31 & 1)
    if ROUNDED_FREELY.fullmatch(name) and not is_nan(Bits(type_.bits, ours), type_).at(0):
        return format_of(type_).step(ours, -16) <= theirs <= format_of(type_).step(ours, 16)
    return permits(Lane(Bits(type_.bits, ours)), Bits(type_.bits, theirs), type_).at(0)


def test_they_agree_with_the_host(host):
    results = [disagreements(host, *each) for each in (*routines(), *instructions())]
    assert [wrong[0] for wrong, _ in results if wrong] == []
    assert len(results) > 250
    assert min(compared for _, compared in results) > 0


def test_a_second_rounding_is_caught(host, monkeypatch):
    own = format_of(HALF)
    once = own.encode
    monkeypatch.setattr(own, "encode", lambda value: once(format_of(FLOAT).decode(format_of(FLOAT).encode(value))))
    [narrowing] = [each for each in instructions() if each[0] == "fptrunc_double_half"]
    assert disagreements(host, *narrowing)[0]

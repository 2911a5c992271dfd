"""Wrong code as a C program, if clang miscompiles it on this machine and gets it right in some other way."""

from __future__ import annotations

import platform
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from iseldiff.fuzz.export.c_source import Translation
from iseldiff.fuzz.export.reproducer import SECONDS, Reproducer
from iseldiff.fuzz.export.templating import render
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Aggregate, Constant
from iseldiff.model.ir.types import I8, integer
from iseldiff.model.objects import BACKGROUND
from iseldiff.model.targets import DEFAULT_TARGETS
from iseldiff.oracles.execution.runner import cpu_and_features

SOURCE, PAGE = "case.c", 4096

_EXACT_FLOATS = ("-ffp-contract=off", "-fno-math-errno")
_NO_UNDEFINED_BEHAVIOUR = ("-fsanitize=undefined", "-fsanitize-trap=undefined")
_HAS_A_SWITCH = re.compile(r"\+((?:avx|s?sse|bmi|lzcnt|popcnt|movbe|cx16|gfni|f16c|fma)[\w.]*)")  # on x86-64
_WRONG_VALUE = re.compile(r"expected (0x[0-9a-f]+)\b.*?(?: in lane (\d+)| in the (byte) at |$)")
_WRONG_BYTE = re.compile(r"\[(0x[0-9a-f]+)\] =")


class Confirmed(NamedTuple):
    source: str
    version: str  # of clang
    command: str
    output: str
    control: str  # the options with which the same program is right


def find_clang(major: int) -> str:
    return next(filter(shutil.which, (f"clang-{major}", "clang")), "")


def in_c(reproducer: Reproducer, clang: str) -> Confirmed | str:
    """The case as a C program that clang gets wrong, or else why there is none."""
    target, own_level = reproducer.configuration.target, reproducer.configuration.opt
    try:
        source = program_for(reproducer)
    except Unsupported as reason:
        return f"there is no C for {reason}"
    floats = _EXACT_FLOATS * bool(re.search("float|double|_Float16|__bf16", source))
    trap = signal.Signals.__members__.get(str(reproducer.case.evidence.get("actual")))
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / SOURCE).write_text(source)
        failure = f"{clang} cannot build or run it here"
        for level in dict.fromkeys((own_level, 2, 0)):
            options = [f"-O{level}", *_machine_options(reproducer), *floats]
            if not (done := _run(clang, target, options, folder)):
                break
            failure = f"{clang} compiles it rightly as C"
            if done.returncode != (-trap if trap else 1):
                continue
            for other, plain in _controls(target, level):
                control = _run(clang, other, [plain, *floats, *_NO_UNDEFINED_BEHAVIOUR], folder)
                if control and not control.returncode:
                    command = " && ".join(map(shlex.join, _commands(clang, target, options)))
                    output = trap.name if trap else done.stdout.strip()
                    return Confirmed(source, _version(clang), command, output, f"{other} at {plain}")
            return "no other compile of the C gives the right result"
    return failure


def _controls(target: str, level: int) -> Iterator[tuple[str, str]]:
    for other in dict.fromkeys((target, *DEFAULT_TARGETS)):
        yield from ((other, f"-O{each}") for each in ((0, 2) if level else (2, 0)))


def _machine_options(reproducer: Reproducer) -> Iterator[str]:
    cpu, features = cpu_and_features(reproducer.function, reproducer.configuration)
    is_x86 = reproducer.configuration.target == "x86_64"
    if not is_x86 and any(each.op in ("cmpxchg", "atomicrmw") for each in reproducer.function.instructions()):
        yield "-mno-outline-atomics"  # as llc has it
    if cpu:
        yield f"-march={cpu}" if is_x86 else f"-mcpu={cpu}"
    for feature in (each for each in features if each.startswith(("+", "-"))):
        switch = _HAS_A_SWITCH.fullmatch(feature) if is_x86 else None
        yield from [f"-m{switch[1]}"] if switch else ["-Xclang", "-target-feature", "-Xclang", feature]


def _commands(clang: str, target: str, options: list[str]) -> tuple[list[str], list[str]]:
    is_foreign = platform.machine() != target
    build = [clang, f"--target={target}-linux-gnu", *options, *["-static"] * is_foreign, SOURCE, "-lm", "-o", "case"]
    return build, [*[f"qemu-{target}"] * is_foreign, "./case"]


def _run(clang: str, target: str, options: list[str], folder: str) -> subprocess.CompletedProcess[str] | None:
    build, run = _commands(clang, target, options)
    try:
        subprocess.run(build, cwd=folder, capture_output=True, timeout=6 * SECONDS, check=True)
        return subprocess.run(run, cwd=folder, capture_output=True, text=True, timeout=SECONDS, check=False)
    except (OSError, subprocess.SubprocessError):
        return None


def _version(clang: str) -> str:
    return subprocess.run([clang, "-dumpversion"], capture_output=True, text=True, check=False).stdout.strip()


def program_for(reproducer: Reproducer) -> str:
    """It calls the function on the witness, and exits with 1 if the first wrong lane or byte is wrong."""
    function, witness, evidence = reproducer.function, reproducer.case.witness, reproducer.case.evidence
    if not witness or not all(isinstance(each, int) for each in witness.memory):
        raise Unsupported("its witness")
    translation, pages = Translation(function), dict[int, str]()

    def pointer(address: int) -> str:
        page, offset = divmod(address, PAGE)
        return f"{pages.setdefault(page, f'memory{len(pages)}')} + {offset}" if page else str(address)

    definition, arguments = translation.definition(), []
    for value, _ in function.parameters:
        lanes = tuple(Constant(value.type.scalar, each) for each in witness.arguments.get(value.name, (0,)))
        given = Aggregate(value.type, lanes) if value.type.lanes else lanes[0]
        text = pointer(lanes[0].bits) if value.type.kind == "ptr" else translation.value(given)
        arguments.append((translation.type(value.type), translation.value(value), text))
    trap, check = str(evidence.get("actual")).startswith("SIG"), {}
    if not trap:
        wrong, byte = _WRONG_VALUE.match(reproducer.case.summary), _WRONG_BYTE.search(str(evidence.get("expected")))
        if not wrong or not (byte if wrong[3] else function.returns.bits):
            raise Unsupported("what goes wrong")
        bits = I8 if wrong[3] else integer(function.returns.bits)
        actual = f"*({pointer(int(byte[1], 16))})" if wrong[3] and byte else "result"
        actual += f"[{wrong[2] or 0}]" * bool(function.returns.lanes and not wrong[3])
        if function.returns.kind != "int" and not wrong[3]:
            actual = (
                f"__builtin_bit_cast({translation.type(bits)}, ({translation.type(function.returns.scalar)}){actual})"
            )
        expected = translation.value(Constant(bits, int(wrong[1], 16)))
        check = {"bits": translation.type(bits), "expected": expected, "actual": actual}
    memory = [(pointer(address), data) for address, data in witness.memory.items()]
    returns = translation.type(function.returns)
    return render(
        "case.c.jinja",
        typedefs=translation.typedefs.values(),
        definition=definition,
        pages=list(pages.values()),
        background=hex(BACKGROUND),
        memory=memory,
        arguments=arguments,
        returns=returns,
        trap=trap,
        **check,
    )

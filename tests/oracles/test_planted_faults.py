"""A fault goes into LLVM's real output, and must come out as a small case that replays."""

import re
import shutil
import sys

import pytest

from iseldiff.fuzz.cases.case import load_case
from iseldiff.fuzz.cases.store import Store
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.reduce.complexity import complexity
from iseldiff.fuzz.triage.confirmation import confirm
from iseldiff.fuzz.triage.replay import replay
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.builds import Llvmlite
from iseldiff.oracles.toolchain import Toolchain


class Faulty(Llvmlite):
    def __init__(self, pattern="^$", replacement="", options=()):
        super().__init__("", sys.executable)
        self.pattern, self.replacement, self.options = pattern, replacement, options

    def emit(self, text, configuration, options, *rest, **named):
        emitted = super().emit(text, configuration, [*options, *self.options], *rest, **named)
        return emitted._replace(log=re.sub(self.pattern, self.replacement, emitted.log))


def one_more_zero(found):
    return f"{found[1]}{int(found[2], 16) << 1 | 1:X}"


def halves_swapped(dump):
    return re.sub(r"A2_combinew (.*), (.*)", r"A2_combinew \2, \1", dump[0])


FAULTS = {
    "a shift claims one zero too many": (
        {"pattern": r"(\[0\] Computed for: .* G_SHL .*\n.*\n\[0\] Zero: 0x)(\w+)", "replacement": one_more_zero},
        ("known-bits", "partly-known", Configuration("aarch64", "global")),
        ("unsound-known-bits", "known bits of G_SHL", 1),
    ),
    "a combine has its halves the wrong way round": (
        {"pattern": r"(?s)IR Dump After Hexagon Copy.*?# End machine code", "replacement": halves_swapped},
        ("hexagon", "transfers", Configuration("hexagon")),
        ("miscompile", "copy-to-combine changes a live register", 8),
    ),
    "the combines are not made": (
        {"options": ["-disable-merge-into-combines"]},
        ("hexagon", "transfers", Configuration("hexagon")),
        ("mismatch", r"predicted \w+, LLVM has A2_tfr\w*", 8),
    ),
    "BPF drops a zeroing move that was needed": (
        {"pattern": r"MOV_32_64 (.*)", "replacement": r"SUBREG_TO_REG 0, \1, %subreg.sub_32"},
        ("targets", "extensions", Configuration("bpf")),
        ("unsound-zext", "sub_32 of an argument's register", 1),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_is_caught_minimized_and_replayed(name, toolchain, tmp_path):
    fault, (check, generator, configuration), (verdict, cause, most_instructions) = FAULTS[name]
    faulty, choices = Toolchain(Faulty(**fault)), seeded_choices("planted")
    options = GeneratorOptions((1, 4), ("logic", "shifts", "arithmetic"), ("native",), configuration.target)
    subjects = [
        Subject(GENERATORS[generator].build(choices, options)) for _ in range(192 if check == "targets" else 40)
    ]
    trials = examine(faulty, subjects, configuration, [check])
    caught = [each for each in trials if each.findings and each.findings[0].verdict == verdict]
    caught = [each for each in caught if re.fullmatch(cause, each.findings[0].cause)]
    largest = max(caught, key=lambda each: complexity(each.function))

    case = load_case(Store(tmp_path).save(reduce(faulty, confirm(faulty, largest, [largest]))))

    assert case.verdict == verdict
    assert re.fullmatch(cause, case.cause)
    assert parse_function(case.ir).size <= most_instructions
    assert complexity(parse_function(case.ir)) < complexity(largest.function)
    assert [each.status for each in replay(faulty, [case])] == ["reproduces"]
    [mended] = replay(toolchain, [case])
    assert (mended.status, mended.as_recorded) == ("fixed", False)


@pytest.mark.skipif(not shutil.which("llc-22"), reason="needs llc-22")
def test_wrong_sign_bits_from_an_llc(iseldiff, tmp_path):
    llc = tmp_path / "llc"
    llc.write_text('#!/bin/sh\n{ llc-22 "$@" 2>&1 >&3 | sed "s/SignBits:4$/SignBits:5/" >&2; } 3>&1\n')
    llc.chmod(0o755)
    (tmp_path / "f.ll").write_text(
        "define i8 @f(i8 %a, i8 %b) {\n  %x = xor i8 %a, %b\n  %y = ashr i8 %x, 3\n  ret i8 %y\n}\n"
    )

    done = iseldiff("check", "f.ll", "--target", "aarch64", "--checks", "known-bits", "--llvm", llc, "--json")

    [finding] = done.json["findings"]
    assert (done.returncode, finding["verdict"]) == (1, "unsound-known-bits")
    assert finding["signature"].endswith("sign bits of G_ASHR")
    assert "xor" not in load_case(tmp_path / finding["path"]).ir
    assert iseldiff("replay", finding["path"], "--llvm", llc, "--json").json["cases"][0]["status"] == "reproduces"

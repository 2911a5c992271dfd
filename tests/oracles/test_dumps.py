"""The headers of both pass managers' dumps."""

import pytest

from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import PROBE, open_build
from iseldiff.oracles.llvm.compiler import SELECTED, Compiler

PEEPHOLE = "-print-after=aarch64-mi-peephole-opt"
# No release has the new pass manager for a whole pipeline that runs here, so this rewrites the old one's headers.
NEW_HEADERS = r"""
{ llc-22 "$@" 2>&1 >&3 | sed -E '
  s/^# (.*IR Dump After) .*\(finalize-isel\).*/; \1 FinalizeISelPass on f ***/
  s/^# (.*IR Dump After) .*\(aarch64-mi-peephole-opt\).*/; \1 AArch64MIPeepholeOptPass on f ***/' >&2; } 3>&1
"""


@pytest.fixture
def function():
    return parse_function(PROBE)


def test_the_new_pass_manager_is_read(wrapped_llc, function):
    compiler = Compiler(open_build(wrapped_llc('exec llc-22 -enable-new-pm "$@"')))
    configuration = Configuration("x86_64", opt=0)
    [compiled] = compiler.compile([function], configuration, assembly=True)
    assert "FinalizeISelPass on" in compiled.log
    assert "ADD32ri" in [each.opcode for each in compiled.mir.instructions()]


def test_each_dump_goes_to_the_option_that_asked_for_it(wrapped_llc, function):
    old, new = (Compiler(open_build(each)) for each in ("llc-22", wrapped_llc(NEW_HEADERS)))
    new.validate(Configuration("aarch64"))
    [expected], [got] = (each.compile([function], Configuration("aarch64"), [PEEPHOLE]) for each in (old, new))
    assert "PeepholeOptPass on" in got.log
    assert got.dumps == expected.dumps and set(got.dumps) == {SELECTED, PEEPHOLE}

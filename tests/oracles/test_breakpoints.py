import hashlib
import select
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.coverage.breakpoints import Breakpoints
from iseldiff.oracles.llvm.failures import Crash
from iseldiff.oracles.toolchain import toolchain_for

X86, ARM = Configuration("x86_64"), Configuration("aarch64")
# Without its CPU feature this cannot be selected, which LLVM notices after it has combined the rest.
UNSELECTABLE = parse_function(
    "declare i32 @llvm.x86.bmi.pdep.32(i32, i32)\n"
    "define i32 @f(i32 %a) {\n %d = sdiv i32 %a, 7\n"
    " %r = call i32 @llvm.x86.bmi.pdep.32(i32 %d, i32 %a)\n ret i32 %r\n}"
)


def by_seven(op):
    return parse_function(f"define i32 @f(i32 %a) {{\n %r = {op} i32 %a, 7\n ret i32 %r\n}}")


@pytest.fixture(params=["", "llc-22"])
def compiler(request, tool):
    if request.param:
        tool(request.param, "--version")
    return toolchain_for(request.param).compiler


def watching_everything(compiler):
    breakpoints = Breakpoints(compiler.block_map)
    breakpoints.arm(compiler.block_map.blocks)
    return breakpoints


def names_in(compiler, result):
    return {compiler.block_map.function_of(block).name for block in result.blocks}


@pytest.mark.parametrize("configuration", [X86, ARM])
def test_a_new_block_is_credited_to_the_function_that_reached_it(compiler, configuration):
    functions, breakpoints = list(map(by_seven, ["add"] * 9 + ["sdiv", "add", "sdiv"])), watching_everything(compiler)
    for expected in ([9], []):
        results = compiler.compile(functions, configuration, breakpoints=breakpoints)
        dividing = [at for at, each in enumerate(results) if "TargetLowering::BuildSDIV" in names_in(compiler, each)]
        assert dividing == expected


def test_a_recurring_breakpoint_is_met_by_every_function(compiler):
    breakpoints = Breakpoints(compiler.block_map)
    breakpoints.arm([each.start for each in compiler.block_map.functions if "::BuildSDIV" in each.name], recurring=True)
    for _ in range(2):
        results = compiler.compile(list(map(by_seven, ["sdiv", "add", "srem", "sdiv"])), X86, breakpoints=breakpoints)
        assert [bool(each.blocks) for each in results] == [True, False, True, True]


def test_neither_the_code_nor_the_installed_file_changes(compiler):
    binary, functions = Path(compiler.block_map.binary), list(map(by_seven, ["sdiv", "urem", "shl"]))
    before = hashlib.md5(binary.read_bytes()).digest()
    watched = compiler.compile(functions, X86, breakpoints=watching_everything(compiler))
    assert watched[0].blocks
    assert watched[0].output == compiler.compile(functions, X86)[0].output
    assert hashlib.md5(binary.read_bytes()).digest() == before


def test_a_crash_leaves_its_blocks_to_a_function_that_compiles(compiler):
    breakpoints = watching_everything(compiler)
    [crash] = compiler.compile([UNSELECTABLE], X86, breakpoints=breakpoints)
    assert isinstance(crash, Crash) and "TargetLowering::BuildSDIV" in names_in(compiler, crash)
    [compiled] = compiler.compile([by_seven("sdiv")], X86, breakpoints=breakpoints)
    assert "TargetLowering::BuildSDIV" in names_in(compiler, compiled)


def test_a_script_has_no_map_and_says_why(wrapped_llc):
    assert "script" in toolchain_for(wrapped_llc('exec llc-22 "$@"')).compiler.block_map


def test_a_traced_program_ends_with_its_tracer():
    script = (
        "from iseldiff.oracles.llvm.coverage.tracer import run_traced\n"
        "run_traced(['/bin/sh', '-c', 'echo $$ >&2; while :; do :; done'], b'', {}, {'binary': 'none'})"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as tracer:
        program = psutil.Process(int(tracer.stderr.readline()))
        tracer.kill()
        has_ended = select.select([tracer.stderr], [], [], 10)[0]  # its end closes the pipe
        if not has_ended:
            program.kill()
    assert has_ended

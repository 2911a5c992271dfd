"""`check` on what front ends write, and with an LLVM that is newer than any release."""

import shutil
import sys
from pathlib import Path

import pytest

RIGHT = Path(__file__).parents[1] / "samples" / "right"
MANGLED = """
define i32 @_ZN5shape4areaEi(i32 %a) {
  %c = icmp eq i32 %a, 7
  br i1 %c, label %x, label %y
x:
  unreachable
y:
  ret i32 %a
}
define void @"_ZN33_$LT$T$u20$as$u20$app..Opaque$GT$2go17h0123456789abcdefE"() {
  call void asm "nop", ""()
  ret void
}
"""
# llc-22, except that it reads and writes floats only as LLVM's main branch does.
NEWER_LLC = r"""
import re, struct, subprocess, sys

def old(match):
    return "0x" + struct.pack(">d", *struct.unpack(">f", bytes.fromhex(match[1]))).hex()

def new(match):
    return "f0x" + struct.pack(">f", *struct.unpack(">d", bytes.fromhex(match[1]))).hex()

text = "" if "--version" in sys.argv else sys.stdin.read()
if re.search(r"\b0x[0-9A-Fa-f]{16}", re.sub(";.*", "", text)):
    sys.exit("error: <stdin>:1:1: error: expected value token")
given = re.sub(r"f0x(\w{8})\b", old, text).encode()
done = subprocess.run(["llc-22", *sys.argv[1:]], input=given, stdout=subprocess.PIPE)
is_ir = done.stdout.startswith(b"--- |")
sys.stdout.buffer.write(re.sub(r"\b0x(\w{16})", new, done.stdout.decode()).encode() if is_ir else done.stdout)
sys.exit(done.returncode)
"""


def test_right_code_is_executed_and_not_blamed(iseldiff):
    done = iseldiff("check", RIGHT, "--json", "--checks=crash,execution")
    not_executed = {Path(each["file"]).name for each in done.json["statuses"] if each["status"] != "executed"}
    assert (done.returncode, done.json["findings"]) == (0, [])
    assert not_executed == {"provenance.ll"}  # it is undefined on every input


def test_names_are_demangled_and_too_little_execution_fails(iseldiff):
    check = ("check", "-", "--target=x86_64", "--checks=execution")
    done = iseldiff(*check, "--min-executed=0.5", stdin=MANGLED)
    assert done.returncode == 0
    assert "executed       shape::area(int) (2 of 3 blocks)" in done.stdout
    assert "compiled only  <T as app::Opaque>::go (inline assembly)" in done.stdout.replace("_<", "<")
    done = iseldiff(*check, "--min-executed", "51%", stdin=MANGLED)
    assert done.returncode == 2 and "only 1 of 2 checks (50.0%) were executed" in done.stderr
    assert iseldiff(*check, "--min-executed=1", "--function=shape::*", stdin=MANGLED).returncode == 0
    assert "is no share" in iseldiff(*check, "--min-executed=85").stderr


def test_a_build_gets_the_float_literals_that_it_accepts(iseldiff, tmp_path):
    if not shutil.which("llc-22"):
        pytest.skip("needs llc-22")
    (llc := tmp_path / "llc").write_text(f"#!{sys.executable}{NEWER_LLC}")
    llc.chmod(0o755)
    text = "define <2 x float> @f(<2 x float> %a) {{\n%r = fmul <2 x float> %a, <float {}, float 2.0>\n"
    text += "ret <2 x float> %r\n}}"
    for literal in ("f0x3EAAAAAB", "0x3FD5555560000000"):
        done = iseldiff(
            "check", "-", "--llvm", llc, "--target=aarch64", "--checks=execution", "--json", stdin=text.format(literal)
        )
        assert (done.returncode, done.json["executed"]) == (0, 1)

import os
import shutil

import pytest

from iseldiff.model.ir.parser import parse_module
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import InvalidIR, open_build

X86 = Configuration("x86_64")
LOOP = """define void @f(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %at
  %w = mul i32 %v, 2
  store i32 %w, ptr %at
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
declare void @outside()
"""


@pytest.mark.parametrize("spec", ["", "llc-22", "llc-19"])
def test_it_vectorizes_for_the_machine(spec):
    if spec and not shutil.which(spec) and "CI" not in os.environ:
        pytest.skip(f"needs {spec}")
    build = open_build(spec)
    assert "shl <4 x i32>" in build.optimize(LOOP, X86)
    optimized = build.optimize(LOOP, X86._replace(features="+avx2"))
    assert "shl <8 x i32>" in optimized
    assert "target-features" not in optimized
    assert parse_module(build.normalize(optimized.encode()))[0].name == "f"
    with pytest.raises(InvalidIR):
        build.optimize("define i32 @f() {\n  ret i8 0\n}", X86)


def test_an_llc_without_an_opt_borrows_ours(wrapped_llc):
    assert "shl <4 x i32>" in open_build(wrapped_llc('exec llc-22 "$@"')).optimize(LOOP, X86)


def test_a_crash_in_the_middle_end_gives_nothing(wrapped_llc, tmp_path):
    opt = tmp_path / "wrapped-opt"
    opt.write_text("#!/bin/bash\nkill -ABRT $$\n")
    opt.chmod(0o755)
    assert open_build(wrapped_llc('exec llc-22 "$@"')).optimize(LOOP, X86) is None

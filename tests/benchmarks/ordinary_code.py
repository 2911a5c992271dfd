"""How much of what clang and Numba write is executed, and how the cost of `check` grows.

Parts: c, numba, growth. The first needs clang-22. The second needs NUMBA_PYTHON, a Python that has Numba.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from measuring import ISELDIFF, measure

SAMPLES = Path(__file__).parents[1] / "samples"


def check(folder, *arguments):
    cost = measure([*ISELDIFF, "check", *arguments, "--json", "--jobs=1", "--out=out"], folder, watch_memory=True)
    return json.loads(cost.output), cost


def report(title, record):
    executed, total = record["executed"], record["checks"]
    faults = sum(each["verdict"] != "mismatch" for each in record["findings"])
    reasons = Counter(each["reason"] for each in record["statuses"] if each["reason"])
    print(f"{title:<22} {executed} of {total} executed ({executed / total:.0%}), {faults} findings; {dict(reasons)}")


def c(folder):
    for target, debug in product(("x86_64", "aarch64"), ("-g0", "-g")):
        clang = ["clang-22", f"--target={target}-linux-gnu", "-O2", debug, "-S", "-emit-llvm", "-o", "c.ll"]
        subprocess.run([*clang, SAMPLES / "ordinary.c"], cwd=folder, check=True)
        report(f"C, {target} {debug}", check(folder, "c.ll")[0])


def numba(folder):
    if "NUMBA_PYTHON" not in os.environ:
        return print("Numba: not measured; set NUMBA_PYTHON")
    subprocess.run([os.environ["NUMBA_PYTHON"], SAMPLES / "kernels.py", folder], check=True)
    kernels = sorted(folder.glob("*.ll"))
    report("Numba kernels", check(folder, *kernels, "--profile=numba", "--function=_ZN8__main__*")[0])


def many_functions(count):
    return "".join(
        f"@t{n} = constant [2 x i32] [i32 {n}, i32 7]\ndefine i32 @f{n}(i64 %i, i32 %x) {{\n  %j = and i64 %i, 1\n"
        f"  %p = getelementptr i32, ptr @t{n}, i64 %j\n  %v = load i32, ptr %p\n"
        "  %r = xor i32 %v, %x\n  ret i32 %r\n}\n"
        for n in range(count)
    )


def one_block(count):
    steps = (f"  %v{n + 2} = {('add', 'xor', 'mul')[n % 3]} i32 %v{n}, %v{n + 1}\n" for n in range(count))
    return f"define i32 @f(i32 %v0, i32 %v1) {{\n{''.join(steps)}  ret i32 %v{count + 1}\n}}\n"


def many_blocks(count):
    cases = " ".join(f"i32 {n}, label %b{n}" for n in range(count))
    blocks = "".join(f"b{n}:\n  %v{n} = mul i32 %y, {2 * n + 3}\n  br label %end\n" for n in range(count))
    arms = "".join(f", [%v{n}, %b{n}]" for n in range(count))
    return (
        f"define i32 @f(i32 %x, i32 %y) {{\nentry:\n  switch i32 %x, label %end [{cases}]\n{blocks}"
        f"end:\n  %r = phi i32 [0, %entry]{arms}\n  ret i32 %r\n}}\n"
    )


def growth(folder):
    for shape, count in ((many_functions, 200), (one_block, 1000), (many_blocks, 400)):
        costs = []
        for size in (count, 10 * count):
            (folder / "big.ll").write_text(shape(size))
            record, cost = check(folder, "big.ll", "--target=x86_64")
            assert record["executed"] == record["checks"], record["skipped"]
            costs.append((cost.cpu, cost.megabytes))
        ratios = (f"{a:.1f} to {b:.1f} {unit} ({b / a:.1f}x)" for a, b, unit in zip(*costs, ("CPU s", "MB")))
        print(f"{shape.__name__}, {count:,} to {10 * count:,}: {', '.join(ratios)}", flush=True)


if __name__ == "__main__":
    for part in (c, numba, growth):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))

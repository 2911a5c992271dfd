"""How much of what clang, rustc and Numba write is executed, and how the cost of `check` grows.

Parts: c, rust, numba, growth. The first two fetch sources with `apt-get download`, and need clang-22 and rustc. The
third needs NUMBA_PYTHON, a Python that has Numba.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

from measuring import ISELDIFF, measure

SAMPLES = Path(__file__).parents[1] / "samples"

# None of these was looked at while the inputs were tuned. Each has its Debian package, and what compiles it.
C_LIBRARIES = {
    "blake3": ("librust-blake3-dev", '#include "blake3.c"\n#include "blake3_portable.c"'),
    "duktape": ("duktape-dev", '#include "duktape.c"'),
    "gzlog": ("zlib1g-dev", '#include "gzlog.c"'),
    "jsmn": ("libjsmn-dev", '#include "jsmn.h"'),
    "stb_image_resize": ("libstb-dev", '#define STB_IMAGE_RESIZE_IMPLEMENTATION\n#include "stb_image_resize.h"'),
    "stb_vorbis": ("libstb-dev", '#include "stb_vorbis.h"'),
}
CRATES = ("fixedbitset", "glob", "hex", "humantime", "memchr", "strsim")


def check(folder, *arguments):
    cost = measure([*ISELDIFF, "check", *arguments, "--json", "--jobs=1", "--out=out"], folder, watch_memory=True)
    return json.loads(cost.output), cost


def report(title, folder, *arguments):
    record, cost = check(folder, *arguments, "--checks=crash,execution")
    statuses = record["statuses"]
    executed, reached, blocks = (
        record["executed"],
        *(sum(each[key] for each in statuses) for key in ("reached", "blocks")),
    )
    reasons = Counter(each["reason"] for each in statuses if each["reason"])
    print(
        f"{title:<26} {executed} of {len(statuses)} executed ({executed / len(statuses):.0%}), "
        f"{reached} of {blocks} blocks ({reached / blocks:.0%}), {cost.cpu:.0f} CPU s; {dict(reasons)}",
        *(f"\n  {each['origin']}: {each['summary']}" for each in record["findings"]),
        flush=True,
    )


def unpacked(package, folder):
    if not (root := folder / package).exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", *folder.glob(f"{package}_*.deb"), root], check=True)
    return root


def compiled_c(folder, but=()):
    """Each library's name, a target, and the IR that clang writes for it."""
    for name, (package, source) in C_LIBRARIES.items():
        for target in ("x86_64", "aarch64") * (name not in but):
            headers = sorted({f"-I{each.parent}" for each in unpacked(package, folder).rglob("*.h")})
            clang = ["clang-22", f"--target={target}-linux-gnu", "-O2", "-w", *headers, "-S", "-emit-llvm", "-xc", "-"]
            subprocess.run([*clang, "-o", path := folder / f"{name}.{target}.ll"], input=source, text=True, check=True)
            yield name, target, path


def c(folder):
    for name, target, path in compiled_c(folder):
        report(f"{name}, {target}", folder, path)


def rust(folder):
    for name in CRATES:
        [manifest] = unpacked(f"librust-{name}-dev", folder).glob("usr/share/cargo/registry/*/Cargo.toml")
        edition = tomllib.loads(manifest.read_text())["package"].get("edition", "2015")
        rustc = ["rustc", "-O", "--cap-lints=allow", f"--edition={edition}", "--crate-type=lib", f"--crate-name={name}"]
        features = ['--cfg=feature="std"', '--cfg=feature="alloc"']
        subprocess.run(
            [*rustc, *features, "--emit=llvm-ir", "-o", "crate.ll", manifest.parent / "src/lib.rs"],
            cwd=folder,
            check=True,
        )
        report(name, folder, "crate.ll")


def numba(folder):
    if "NUMBA_PYTHON" not in os.environ:
        return print("Numba: not measured; set NUMBA_PYTHON")
    subprocess.run([os.environ["NUMBA_PYTHON"], SAMPLES / "kernels.py", folder], check=True)
    kernels = sorted(folder.glob("*.ll"))
    report(
        "Numba kernels", folder, *kernels, "--profile=numba", "--function=_ZN8__main__*", "--function=_ZN5numba5tests*"
    )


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
    for part in (c, rust, numba, growth):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))

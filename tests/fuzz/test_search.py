import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions, vary
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.search.aim import aim_of
from iseldiff.fuzz.search.children import children_of
from iseldiff.fuzz.search.corpus import Corpus
from iseldiff.fuzz.search.entry import CorpusEntry, load_entries
from iseldiff.fuzz.search.parents import Parents
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.configuration import Configuration

PROFILE = (
    "generator: wide\ntypes: native\noperations: [arithmetic, division, shifts]\nguided: true\nchecks: [execution]\n"
)


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    """The folders of two short guided runs, one for each target."""
    folder = tmp_path_factory.mktemp("search")
    (folder / "small.yaml").write_text(PROFILE)
    for target in ("x86_64", "aarch64"):
        arguments = ["run", "small.yaml", "--cases=64", "--seed=1", "-j1", "--target", target, "--out", target]
        subprocess.run([sys.executable, "-m", "iseldiff", *arguments], cwd=folder, capture_output=True, check=True)
    return folder


def test_coverage_names_a_file_that_reaches_the_function(shards, iseldiff, tool):
    [found] = iseldiff("coverage", shards / "x86_64", "--function", "targetlowering::buildudiv", "--json").json[
        "functions"
    ]
    text = Path(found["file"]).read_text()
    assert 0 < found["reached"] < found["blocks"] and re.search("u(div|rem)", text)
    [command] = re.findall(r"; RUN: llc (.*) < %s", text)
    assert "f:" in tool("llc-22", *shlex.split(command), input=text)


def test_merge_carries_coverage_along(shards, iseldiff, tmp_path):
    iseldiff("merge", shards / "x86_64", shards / "aarch64", "--out", "all")
    x86, arm, both = (
        {each["name"]: each["reached"] for each in iseldiff("coverage", folder, "--json").json["parts"]}
        for folder in (shards / "x86_64", shards / "aarch64", "all")
    )
    assert both["x86 lowering"] >= x86["x86 lowering"] > 1000 > arm["x86 lowering"]
    assert (
        max(x86["DAG combines"], arm["DAG combines"]) < both["DAG combines"] < x86["DAG combines"] + arm["DAG combines"]
    )
    iseldiff("report", "all")
    assert f"{both['DAG combines']:,}" in next(tmp_path.rglob("*.html")).read_text()


def test_a_corpus_of_another_build_is_measured_again(shards, iseldiff, tmp_path):
    shutil.copytree(shards / "x86_64", tmp_path / "out")
    before = iseldiff("coverage", "out", "--json").json["total"]["reached"]
    for path in tmp_path.glob("out/corpus/*.ll"):
        path.write_text(re.sub(r"blocks of \w+", "blocks of other", path.read_text()))
    # These options generate no division, so only the old entries can come to it.
    (tmp_path / "adding.yaml").write_text(PROFILE.replace(", division, shifts", ""))
    after = iseldiff(
        "run", "adding.yaml", "--cases=300", "--seed=2", "-j1", "--target=x86_64", "--out=out", "--json"
    ).json
    assert after["coverage"]["block"] > 0.97 * before


def test_an_aimed_run_goes_through_its_aim_far_more_often(iseldiff, tmp_path):
    (tmp_path / "small.yaml").write_text(
        PROFILE.replace("[arithmetic, division, shifts]", "[arithmetic, logic, shifts, casts, urem]")
    )

    def through(cases):
        done = iseldiff(
            "run",
            "small.yaml",
            "--aim=BuildUDIV",
            "--target=x86_64",
            "--seed=1",
            "-j1",
            "--json",
            "--cases",
            cases,
            "--out",
            cases,
        )
        assert done.returncode == 0 and done.json["aim"]["functions_reached"] == 1
        return done.json["aim"]["executed_through"] / done.json["executed"]

    assert through(640) > 2 * through(64)


def test_an_aim_that_names_nothing_or_is_not_reached_is_no_pass(iseldiff):
    misspelt = iseldiff("run", "--aim", "combineShiftLft")
    assert misspelt.returncode == 2 and "nearest names are combineShiftLeft" in misspelt.stderr
    assert "stripped" not in misspelt.stderr
    missed = iseldiff("run", "core", "--aim", "UABD*", "--cases=20", "-j1", "--checks=crash")
    assert missed.returncode == 2 and "no function reached what --aim UABD* names" in missed.stderr


def test_an_aim_that_a_stripped_build_cannot_name_is_refused_for_that(iseldiff, tool):
    if "Debian" not in tool("llc-22", "--version"):
        pytest.skip("needs Debian's llc-22, which is stripped")
    refused = iseldiff("run", "--aim", "combineShiftLeft", "--llvm", "llc-22")
    assert refused.returncode == 2 and "is stripped" in refused.stderr


def test_an_aim_leaves_out_what_cannot_come_to_it(toolchain):
    lowering, opcode = aim_of(toolchain.compiler, ("combineShift*",)), aim_of(toolchain.compiler, ("ADD32rr",))
    assert lowering.suits("x86_64", "dag") and not lowering.suits("x86_64", "global")
    assert opcode.suits("x86_64", "global") and not opcode.suits("aarch64", "dag")


def test_without_blocks_a_run_says_so_and_steers_by_opcodes(iseldiff, wrapped_llc, tmp_path):
    (tmp_path / "small.yaml").write_text(PROFILE)
    done = iseldiff(
        "run", "small.yaml", "--cases=16", "-j1", "--aim=ADD*", "--seed=1", "--llvm", wrapped_llc('exec llc-22 "$@"')
    )
    assert done.returncode == 0 and "Steered by opcodes" in done.stdout and "went through it" in done.stdout
    assert json.loads(iseldiff("coverage", "iseldiff-out", "--json").stdout)["opcodes"]


def test_an_entry_keeps_each_configuration(tmp_path):
    configurations = (
        Configuration("x86_64", "fast", 0, "znver3", "+avx2,-bmi", "large", "static"),
        Configuration("aarch64", "global", 3, reloc="static"),
    )
    corpus = Corpus(tmp_path)
    for each in configurations:
        corpus.offer(CorpusEntry("define void @f() {\n  ret void\n}\n", (each,), frozenset({f"{each.target}:RET"})))
    [entry] = load_entries(tmp_path)
    assert entry.configurations == configurations and len(entry.features) == 2


def test_parents_beside_unreached_code_are_preferred(toolchain, tmp_path):
    block_map = toolchain.compiler.block_map
    done, open_ = (
        next(each for each in block_map.functions if each.name == name) for name in ("combineShiftLeft", "combineMul")
    )
    corpus = Corpus(tmp_path, block_map)
    corpus.offer(CorpusEntry("open", blocks=frozenset({open_.start}), build=corpus.build))
    corpus.offer(CorpusEntry("done", blocks=frozenset({done.start}), build=corpus.build))
    corpus.blocks |= set(block_map.blocks_of(done))
    picked = [each.text for each in Parents(corpus, 1, lambda *_: True).for_any_machine(100)]
    assert picked.count("open") > 60


def test_children_are_valid_and_take_after_their_donors(toolchain):
    choices = seeded_choices("children")
    options = vary(GeneratorOptions((2, 8)), choices)
    texts = [
        print_module([GENERATORS["wide"].build(choices, vary(GeneratorOptions((2, 8)), choices))]) for _ in range(150)
    ]
    for child in children_of(texts, choices, options):
        toolchain.build.normalize(print_module([child]).encode())
    plain = "define i32 @f(i32 %a) {\n %r = add i32 %a, %a\n ret i32 %r\n}"
    donor = "define i64 @f(i64 %a) {\n %d = sdiv i64 %a, 12345\n ret i64 %d\n}"
    children = children_of([plain, donor] * 200, choices, GeneratorOptions(operations=("xor",), types=("i32",)))[::2]
    assert any(re.search(r"sdiv i64 \S+, 12345", print_module([each])) for each in children)


def test_the_corpus_has_the_blocks_that_an_unguided_part_of_a_mix_reached(iseldiff, tmp_path):
    (tmp_path / "small.yaml").write_text(PROFILE)
    (tmp_path / "both.yaml").write_text("mix: {core: 1, small.yaml: 1}\n")
    run = iseldiff("run", "both.yaml", "--cases=70", "--seed=1", "-j1", "--target=x86_64", "--json").json
    assert iseldiff("coverage", "iseldiff-out", "--json").json["total"]["reached"] == run["coverage"]["block"] > 10_000

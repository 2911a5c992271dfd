"""Do known bugs excuse one another, are fresh variants of a saved fault known, and do suspects name the fix?

python tests/benchmarks/causes.py [pairs] [variants] [suspects] [--release 0.50.0] [--keep FOLDER]
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from itertools import islice, permutations
from pathlib import Path

from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.cases.store import Store
from iseldiff.fuzz.causes.rivals import Rival, recognise
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.causes.trail import Traced, likeness, may_share, needs_marks
from iseldiff.fuzz.generate.mutation import mutate
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.reading import read_file
from iseldiff.fuzz.triage.queue import Triage
from iseldiff.fuzz.triage.reduction import Reduction
from iseldiff.fuzz.triage.unreduced import Unreduced
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import toolchain_for

TESTS = Path(__file__).parents[1]
BUGS = sorted((TESTS / "known_bugs").glob("*.ll"))
RELEASES = ("0.43.0", "0.44.0", "0.47.0", "0.50.0")

ONE_FAULT = (
    # LLVM 14 and 15 misplace the i128 of any tail call. There the second reduces to the first, without `tailcc`.
    ({"70207", "213811"}, ("0.43.0", "0.44.0")),
    # Both reduce to `a + x + x` of a frozen poison, and are right without `ProcessImplicitDefs`.
    ({"58321", "144780"}, RELEASES),
)
# Model-labelled, from the text of each fix or its review: the pull request, and the function or pass that it changes.
FIXES = {
    "aarch64-55284": (None, "matchAndOrDisjointMask"),
    "aarch64-75993": (75993, "emitAddSub"),
    "aarch64-90242": (90375, "LoadStoreOpt|getPointerInfo"),
    "aarch64-90936": (91375, "mergeTruncStores"),
    "aarch64-130665": (130665, "LowerVectorINT_TO_FP"),
    "aarch64-137254": (137288, "SubToAdd"),
    "aarch64-173895": (177991, "getTestBitReg"),
    "aarch64-205197": (None, "identifyReassocNodes|Complex Deinterleaving"),
    "aarch64-207159": (207985, "selectIntExt"),
    "aarch64-213811": (213811, "lowerTailCall|determineAssignments"),
    "aarch64-218668": (218717, "vectorToScalarBitmask"),
    "x86_64-119959": (134109, "X86ExpandPseudo"),
    "x86_64-205600": (205600, "SelectCodeCommon|CheckNodePredicate"),
    "x86_64-211064": (211129, "handleReturn|emitZeroCallUsedRegs"),
    "x86_64-220542": (220743, "visitSETCC"),
    "x86_64-220954": (223432, "X86SelectAddress"),
}


def header(path):
    return dict(re.findall(r"(?m)^; (\w+): ?(.*)", path.read_text()))


def first_case(path, llvm):
    """What a known bug's file shows, before any reduction."""
    toolchain, labels = toolchain_for(llvm), header(path)
    configuration = Configuration(labels["target"], labels["selector"], int(labels["opt"]), features=labels["features"])
    function = read_file(path, toolchain.build)[-1]
    [trial] = examine(
        toolchain, [Subject(function, THOROUGH_ROWS)], configuration, ["crash", "verifier", "execution", "zext"]
    )
    return Case.of(trial.findings[0], function, configuration, toolchain.build) if trial.findings else None


def saved(path, llvm, keep=None):
    """The case that `check` saves for it, with its trail. None if this machine cannot show it."""
    kept = keep and keep / f"{llvm}-{path.name}"
    if kept and kept.exists():
        return Traced(case := load_case(kept), trace(toolchain_for(llvm), case))
    if not (found := first_case(path, llvm)):
        return None
    result = Reduction(llvm, Unreduced(found)).run()
    if kept:
        kept.write_text(result.case.text())
    return Traced(result.case, result.trail)


def excuses(paths, llvm, keep=None):
    """The pairs of files of which the first, once accepted, excuses the second: reduced, or by the shortcut."""
    cases = {path: each for path in paths if (each := saved(path, llvm, keep))}
    pairs = {(one, other) for one, other in permutations(cases, 2) if likeness(cases[one], cases[other])}
    for other in cases:
        found = first_case(other, llvm)
        rivals = [Rival(one, *cases[one], True, True) for one in cases if report_of(one) != report_of(other)]
        if one := recognise(toolchain_for(llvm), found, [each for each in rivals if may_share(found, each.case)]):
            pairs.add((one, other))
    return pairs, len(cases)


def report_of(path):
    return path.stem.partition("-")[2]


def are_different(one, other, release):
    reports = {report_of(one), report_of(other)}
    return len(reports) > 1 and not any(reports == pair and release in releases for pair, releases in ONE_FAULT)


def pairs(releases, keep):
    wrong = 0
    for release in releases:
        found, total = excuses([each for each in BUGS if release in header(each)["bad"]], f"llvmlite=={release}", keep)
        wrong += sum(are_different(*each, release) for each in found)
        print(f"llvmlite {release}: {total} files fail")
        for one, other in sorted(found):
            print(f"  {one.stem} excuses {other.stem}{', WRONGLY' * are_different(one, other, release)}")
    return not wrong


def variants_of(case, seed):
    """Failing functions three mutations away from the case, by all the generator's operations."""
    toolchain = toolchain_for("")
    subject = case.subject(toolchain.build)
    seen = {print_module([subject.function])}
    for number in range(400):
        function, choices = subject.function, seeded_choices(f"{seed} {number}")
        for _ in range(3):
            function = mutate(function, choices, GeneratorOptions(target=case.configuration.target))
        if (text := print_module([function])) not in seen:
            seen.add(text)
            [trial] = examine(toolchain, [Subject(function, witness=subject.witness)], case.configuration, {case.check})
            if finding := case.matching(trial.findings):
                yield Case.of(finding, function, case.configuration, toolchain.build)


def is_known(case, known, thrifty):
    """As `check` decides it, or else as `run` does."""
    with tempfile.TemporaryDirectory() as folder:
        triage = Triage(Store(Path(folder)), known, 0, thrifty)
        triage.faults.trails = {path: trace(toolchain_for(""), each) for path, each in known.items()}
        triage.add(Unreduced(case))
        while waiting := triage.next_to_reduce():
            unit = Reduction("", waiting.finding, rivals=triage.faults.rivals_of(waiting.finding))
            triage.settle(waiting.path, unit.run())
        return [each.known for each in triage.close()] == [True]


def variants(seed, thrifty):
    """Of ten faults spread evenly over those saved cases whose message does not tell them apart."""
    cases = {path: load_case(path) for path in sorted((TESTS / "cases").glob("*.ll"))}
    generic = [path for path, case in cases.items() if needs_marks(case) and case.cause != "hang"]
    fresh = {}
    for start in range(seed, len(generic), len(generic) // 10)[:10]:  # the next one, if a case has too little to mutate
        made = ((path, list(islice(variants_of(cases[path], seed), 10))) for path in generic[start:])
        fresh |= islice(((path, own) for path, own in made if len(own) == 10), 1)
    known, total = {path: cases[path] for path in fresh}, Counter()
    for path, variants in fresh.items():
        own = Counter(is_known(each, known, thrifty) for each in variants)
        print(f"  {path.stem}: {own[True]} of {own.total()}", flush=True)
        total += own
    print(f"{total[True]} of {total.total()} fresh variants are known")
    return total[True] >= 0.9 * total.total()


def suspects(keep):
    """Each on the latest release that has the bug."""
    hits = 0
    for name, (_, changed) in FIXES.items():
        path = TESTS / "known_bugs" / f"{name}.ll"
        first = saved(path, f"llvmlite=={header(path)['bad'].split()[-1]}", keep).trail.suspects[:3]
        hits += (is_hit := any(re.search(changed, each) for each in first))
        print(f"  {name}: {'named' if is_hit else 'missed'} {changed} among {', '.join(first)}", flush=True)
    print(f"{hits} of {len(FIXES)} fixes are among the first three suspects")
    return 2 * hits >= len(FIXES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["pairs", "variants", "suspects"])
    parser.add_argument("--release", action="append")
    parser.add_argument("--seed", type=int, default=0, help="which ten faults, and which variants")
    parser.add_argument("--as-run", action="store_true", help="let variants be recognised before reduction")
    parser.add_argument("--keep", type=Path, help="a folder for the reduced bugs, which a later run then takes up")
    given = parser.parse_args()
    parts = {
        "pairs": lambda: pairs(given.release or RELEASES, given.keep),
        "variants": lambda: variants(given.seed, given.as_run),
        "suspects": lambda: suspects(given.keep),
    }
    results = [parts[each]() for each in given.parts]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

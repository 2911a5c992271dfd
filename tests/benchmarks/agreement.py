"""How often the model predicts what LLVM selects, on the fuzzer's own core functions and on independent chains."""

import argparse
import time

from chains import chain_functions

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.mir.compare import compare, zero_extensions
from iseldiff.model.mir.shortcut import compare_as_text
from iseldiff.model.selection import MODELLED_TARGETS, Declined, predict
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import open_build
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled, Compiler

GOALS = {(1, 4): (0.92, 0.95, 0.80), (5, 8): (0.75, 0.85, 0.0)}
BATCH = 64


def core(seed, count, lengths):
    choices = seeded_choices(f"agreement/{seed}/{lengths}")
    return [GENERATORS["core"].build(choices, Recipe(lengths)) for _ in range(count)]


def chains(seed, count, lengths):
    return [parse_function(text) for text in chain_functions(seed + lengths[0], count, *lengths)]


def measure(compiler, functions, target):
    """The three shares, and the model's seconds for each function. One that is declined or crashes is a miss."""
    instructions = extensions = with_extensions = registers = seconds = 0
    for start in range(0, len(functions), BATCH):
        batch = functions[start : start + BATCH]
        for function, result in zip(batch, compiler.compile(batch, Configuration(target))):
            if not isinstance(result, Compiled):
                continue
            began = time.process_time()
            try:
                prediction = predict(function, target)
            except Declined:
                with_extensions += bool(zero_extensions(result.mir))
                continue
            comparison = compare_as_text(prediction.listing, result.dumps[SELECTED])
            comparison = comparison or compare(prediction.mir, result.mir)
            seconds += time.process_time() - began
            instructions += comparison.same_instructions
            with_extensions += comparison.same_zero_extensions is not None
            extensions += bool(comparison.same_zero_extensions)
            registers += comparison.same_registers
    count = len(functions)
    return (instructions / count, extensions / max(with_extensions, 1), registers / count), seconds / count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--functions", type=int, default=5000, help="for each row")
    parser.add_argument("--seed", type=int, default=7_000_000)
    parser.add_argument("--llvm", default="", help="as for iseldiff run")
    options = parser.parse_args()
    compiler, all_met = Compiler(open_build(options.llvm)), True
    print("| Generator | Instructions | Target | Same instructions | Same zero extensions | Same registers | Cost |")
    print("|---|---|---|---|---|---|---|")
    for generate in (core, chains):
        for lengths, goals in GOALS.items():
            functions = generate(options.seed, options.functions, lengths)
            for target in MODELLED_TARGETS:
                shares, seconds = measure(compiler, functions, target)
                all_met &= all(share >= goal for share, goal in zip(shares, goals))
                cells = [generate.__name__, "{} to {}".format(*lengths), target, *(f"{share:.1%}" for share in shares)]
                print(f"| {' | '.join(cells)} | {seconds * 1000:.2f} ms |", flush=True)
    return 0 if all_met else f"Below the goals, which are {GOALS}."


if __name__ == "__main__":
    raise SystemExit(main())

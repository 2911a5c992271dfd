"""How often the model predicts what LLVM selects. A function or block that it declines counts as a miss."""

import argparse
import time
from collections import Counter
from pathlib import Path

from chains import chain_functions

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions, vary
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.reading import read_file
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.mir.compare import compare, zero_extensions
from iseldiff.model.selection import MODELLED_TARGETS, Declined, predict
from iseldiff.oracles.checks.prediction import hold_to_the_model, options_for
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import open_build
from iseldiff.oracles.llvm.compiler import Compiled, Compiler
from iseldiff.oracles.llvm.selector_input import PRINT_INPUT, selected_code

BATCH = 64
SMALL = 30  # instructions
# No odd or wide integers, and no vectors but those of 64 and 128 bits.
ORDINARY_TYPES = ("native", "native", "native", "boolean", "floating", "vector")
# Generator and lengths: the least share with the same instructions. They lie a little below the documented figures.
FLOORS = {
    ("core", (1, 4)): 0.99,
    ("core", (5, 8)): 0.97,
    ("chains", (1, 4)): 0.99,
    ("chains", (5, 8)): 0.97,
    ("everyday", (1, 4)): 0.97,
    ("everyday", (5, 12)): 0.89,
    ("wide", (1, 12)): 0.62,
}


def generated(generator, lengths, seed, count):
    if generator == "chains":
        return [parse_function(text) for text in chain_functions(seed + lengths[0], count, *lengths)]
    choices = seeded_choices(f"agreement/{seed}/{lengths}")
    if generator == "wide":  # as `hunt` has it
        return [
            GENERATORS["wide"].build(choices, vary(GeneratorOptions(lengths, types=ORDINARY_TYPES), choices))
            for _ in range(count)
        ]
    return [GENERATORS[generator].build(choices, GeneratorOptions(lengths)) for _ in range(count)]


def compiled(compiler, functions, configuration):
    for start in range(0, len(functions), BATCH):
        batch = functions[start : start + BATCH]
        results = compiler.compile(batch, configuration, [PRINT_INPUT])
        yield from ((function, code) for function, code in zip(batch, results) if isinstance(code, Compiled))


def count_function(counts, function, configuration, code, on_its_own):
    """On its own, the model has only the function, as in `predict`. Else it has what `check` gives it."""
    began, actual = time.process_time(), selected_code(function, code)
    sites = Counter(zero_extensions(actual))
    counts.update(functions=1, sites=sites.total())
    try:
        if on_its_own:
            prediction = predict(function, configuration.target, options_for(configuration))
            blocks, overall = [], compare(prediction.mir, actual)
        else:
            _, prediction, _, blocks = verdict = hold_to_the_model(function, configuration, code)
            overall = verdict.overall
    except Declined:
        counts.update(extending=bool(sites), blocks=len(function.blocks))
        return
    is_whole = not prediction.declined
    counts.update(
        seconds=time.process_time() - began,
        instructions=is_whole and overall.same_instructions,
        registers=is_whole and overall.same_registers,
        extending=bool(sites) or overall.same_zero_extensions is not None,
        extensions=is_whole and bool(overall.same_zero_extensions),
        blocks=len(blocks) + len(prediction.declined),
        same_blocks=sum(each.same_instructions for each in blocks),
        same_sites=(sites & Counter(zero_extensions(prediction.mir))).total(),
    )


def print_row(compiler, name, functions, target, on_its_own=False):
    """Gives the share with the same instructions."""
    counts, configuration = Counter(), Configuration(target)
    for function, code in compiled(compiler, functions, configuration):
        count_function(counts, function, configuration, code, on_its_own)
    parts = [("instructions", "functions"), ("extensions", "extending"), ("registers", "functions")]
    parts += [("same_blocks", "blocks"), ("same_sites", "sites")]
    cells = [f"{counts[part] / counts[whole]:.1%}" if counts[part] else "" for part, whole in parts]
    cost = f"{1000 * counts['seconds'] / counts['functions']:.2f} ms"
    print(f"| {' | '.join([name, target, format(counts['functions'], ','), *cells, cost])} |", flush=True)
    return counts["instructions"] / counts["functions"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, help="real IR, in the place of generated functions; each NAME-TARGET.ll"
    )
    parser.add_argument("--functions", type=int, default=2000, help="for each row")
    parser.add_argument("--seed", type=int, default=7_000_000)
    parser.add_argument("--target", choices=MODELLED_TARGETS, help="the only one to measure")
    parser.add_argument("--llvm", default="", help="as for iseldiff run")
    options = parser.parse_args()
    build, below = open_build(options.llvm), []
    compiler, targets = Compiler(build), [options.target] if options.target else MODELLED_TARGETS
    print("| Functions | Target | Count | Same instructions | Zero extensions | Registers | Blocks | Sites | Cost |")
    print("|---" * 9 + "|")
    for target in targets:
        functions = [each for path in options.files if path.stem.endswith(target) for each in read_file(path, build)]
        if not functions:
            continue
        small = [each for each in functions if sum(len(block.instructions) for block in each.blocks) <= SMALL]
        print_row(compiler, f"Real, up to {SMALL} instructions, by `predict`", small, target, on_its_own=True)
        print_row(compiler, "Real, all, by `check`", functions, target)
    for (generator, lengths), floor in () if options.files else FLOORS.items():
        name = "{}, {} to {}".format(generator, *lengths)
        functions = generated(generator, lengths, options.seed, options.functions)
        for target in targets:
            if print_row(compiler, name, functions, target, on_its_own=generator in ("core", "chains")) < floor:
                below.append(f"{name} on {target}")
            if (generator, lengths) == ("everyday", (1, 4)):
                print_row(compiler, f"{name}, by `predict`", functions, target, on_its_own=True)
    return f"Agreement has fallen: {'; '.join(below)}." if below else 0


if __name__ == "__main__":
    raise SystemExit(main())

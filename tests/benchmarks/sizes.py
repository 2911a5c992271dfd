"""What each command costs at 10 times the size."""

from pathlib import Path
from random import Random

from measuring import ISELDIFF, SEED, measure, row
from peers import chain

from iseldiff.fuzz.cases.store import CORPUS, RUNS, Store, load_cases
from iseldiff.fuzz.search.entry import load_entries
from iseldiff.oracles.llvm.failures import HANG

SAVED = Path(__file__).parents[1] / "cases"
SMALL_SIZE = 100  # cases, or files


def compare(name, folder, arguments):
    """`arguments` gives those of the command at a scale."""
    small, large = (measure([*ISELDIFF, *arguments(scale)], folder, watch_memory=True) for scale in (1, 10))
    cpu, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
    value = f"{cpu:.1f} times the time ({small.cpu:.1f} to {large.cpu:.1f} s), {memory:.1f} times the memory"
    row(f"{name}, 10 times as large", value, "12", max(cpu, memory) <= 12)


def checking(folder):
    inputs = {
        "a folder": lambda scale: [chain("f", 8, Random(index)) for index in range(SMALL_SIZE * scale)],
        "a module": lambda scale: ["".join(chain(f"f{n}", 8, Random(n)) for n in range(SMALL_SIZE * scale))],
        "a function": lambda scale: [chain("f", 500 * scale, Random(SEED))],
    }
    for name, texts in inputs.items():
        for scale in 1, 10:
            (own := folder / f"{name} {scale}").mkdir()
            for index, text in enumerate(texts(scale)):
                (own / f"{index}.ll").write_text(text)
        compare(f"`check` on {name}", folder, lambda scale, name=name: ["check", f"{name} {scale}", "--jobs=1"])


def fill(folder, hunted, numbers):
    """A run's folder. Each number gives a saved case under a cause of its own, and ten entries of the corpus."""
    cases = [each for each in load_cases([SAVED]).cases.values() if each.cause != HANG]
    entries = load_entries(hunted / CORPUS)
    for part, pattern in (RUNS, "*.json"), (CORPUS, "*.json"):
        (folder / part).mkdir(parents=True)
        for path in (hunted / part).glob(pattern):
            (folder / part / path.name).write_bytes(path.read_bytes())
    for number in numbers:
        case = Random(number).choice(cases)
        Store(folder).save(case.model_copy(update={"ir": f"; {number}\n{case.ir}", "llvm": "21.1.0"}).set_apart())
        for index in range(10 * number, 10 * number + 10):
            (folder / CORPUS / f"{index:016x}.ll").write_text(str(entries[index % len(entries)]))


def folders(folder):
    measure(
        [*ISELDIFF, "run", "hunt", "--seed", SEED, "--cases=640", "--checks=crash", "--jobs=1", "--out=hunted"], folder
    )
    for scale in 1, 10:
        half = SMALL_SIZE * scale // 2
        fill(folder / f"first{scale}", folder / "hunted", range(half))
        fill(folder / f"second{scale}", folder / "hunted", range(half, 2 * half))
    compare(
        "`merge` of two folders", folder, lambda scale: ["merge", f"first{scale}", f"second{scale}", f"--out={scale}"]
    )
    compare("`replay` of a folder", folder, lambda scale: ["replay", scale, "--jobs=1"])
    compare("`report` on a folder", folder, lambda scale: ["report", scale])
    compare("`coverage` of a folder", folder, lambda scale: ["coverage", scale])

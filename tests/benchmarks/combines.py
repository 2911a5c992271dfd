"""Prove every integer combine for many more shapes than the tests do, and say how far each proof reaches."""

import argparse
import re
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "support"))

from rule_proofs import BENEATH, THOROUGH, WIDE, Unsound, integer_rules, prove


def reach(tallies):
    for way, tally in tallies.items():
        if tally.fired and not tally.open and (way != BENEATH or not tallies.get(WIDE, tally).open):
            return f"proved: {way}"
    if any(each.proved or each.partly for each in tallies.values()):
        return "proved for some constants or shapes"
    return "too hard" if any(each.fired for each in tallies.values()) else "not fired, and so left to its sample"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="?", default="", help="a regular expression for the rules' names")
    parser.add_argument("--seed", default="0")
    for name, default in THOROUGH._asdict().items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=default)
    options = parser.parse_args()
    effort, totals = THOROUGH._make(getattr(options, name) for name in THOROUGH._fields), Counter()
    for rule, places in integer_rules():
        if not re.match(options.names, rule.name):
            continue
        start = time.process_time()
        try:
            tallies = prove(rule, places, effort, options.seed)
        except Unsound as example:
            totals["UNSOUND"] += 1
            print("UNSOUND", example, flush=True)
            continue
        totals[reach(tallies)] += 1
        proved = sum((each.proved for each in tallies.values()), Counter())
        errors = {error for each in tallies.values() for error in each.errors}
        shapes = f"{proved.total()} shapes of {', '.join(map(str, sorted(proved)))} bits" if proved else ""
        print(f"{rule.name:32}{time.process_time() - start:6.2f} s  {reach(tallies):38}", shapes, *errors, flush=True)
    print(*(f"{count:5} {what}" for what, count in totals.most_common()), sep="\n")
    sys.exit("UNSOUND" in totals)

"""`iseldiff bisect`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from iseldiff.fuzz.cases.case import Case, load_case
from iseldiff.fuzz.causes.blame import blame
from iseldiff.fuzz.causes.tracing import trace
from iseldiff.fuzz.causes.trail import is_traced
from iseldiff.fuzz.markup import printable
from iseldiff.fuzz.triage.replay import replay
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import SELECTION
from iseldiff.oracles.toolchain import Toolchain, toolchain_for
from iseldiff.oracles.wording import shortened

_WORDS = {"reproduces": "affected", "fixed": "not affected", "changed": "another fault", "skipped": "cannot tell"}


def bisect_command(case: Path, builds: Sequence[str], as_json: bool) -> int:
    saved = load_case(case)
    toolchains = sorted(
        map(toolchain_for, dict.fromkeys(builds or [""])), key=lambda toolchain: toolchain.build.version
    )
    rows = [_try(toolchain, saved) for toolchain in toolchains]
    if as_json:
        print(json.dumps({"id": saved.id, "builds": rows}, indent=1))
        return 0
    lines, width = [str(saved.signature)], max(len(row["llvm"]) for row in rows)
    for row in rows:
        lines.append(f"  {row['llvm']:<{width}}  {_WORDS[row['status']]:<13}  {shortened(row['detail'], 120)}".rstrip())
        if found := row["blame"]:
            shows = (
                f"first shows once '{found['first_pass']}' runs" if found["first_pass"] else "needs no optional pass"
            )
            lines += [f"    To blame: {found['stage']}, since {found['reason']}.", f"    The fault {shows}."]
        if row["suspects"]:
            lines.append(f"    Suspects, as a lead: {', '.join(row['suspects'])}.")
    decided = [row for row in rows if row["status"] in ("reproduces", "fixed")]
    lines += [
        f"{'Appears' if later['affected'] else 'Goes away'} between {earlier['llvm']} and {later['llvm']}."
        for earlier, later in pairwise(decided)
        if earlier["affected"] != later["affected"]
    ]
    print(printable("\n".join(lines)))
    return 0


def _try(toolchain: Toolchain, case: Case) -> dict[str, Any]:
    [result] = replay(toolchain, [case])
    affected, found = result.status == "reproduces", None
    if affected and result.finding:
        case = case.model_copy(update={"evidence": dict(result.finding.evidence)})
    if affected and case.verdict == "miscompile" and CHECKS[case.check].last_pass(case.configuration) != SELECTION:
        found = blame(toolchain, case)._asdict()
    return {
        "llvm": str(toolchain.build),
        "status": result.status,
        "affected": affected,
        "detail": result.detail,
        "blame": found,
        "suspects": trace(toolchain, case).suspects if affected and is_traced(case) else (),
    }

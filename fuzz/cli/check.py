"""`iseldiff check`."""

from __future__ import annotations

import time
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from iseldiff.fuzz.batches.user import UserBatch, UserBatches, UserFunction, batches_of
from iseldiff.fuzz.campaign.loop import Campaign
from iseldiff.fuzz.cli.progress import note, progress
from iseldiff.fuzz.cli.results import ResultFiles
from iseldiff.fuzz.cli.session import open_triage, run_session
from iseldiff.fuzz.cli.statuses import BAD_INPUT, FINDINGS
from iseldiff.fuzz.files import find_files
from iseldiff.fuzz.mangling import demangle
from iseldiff.fuzz.markup import printable
from iseldiff.fuzz.plan.workloads import checks_of, matrices
from iseldiff.fuzz.profile import Profile, from_options, load_profile
from iseldiff.fuzz.records.record import LeftOut, Record
from iseldiff.fuzz.user_ir.modules import read_module
from iseldiff.fuzz.user_ir.settings import Settings, Unusable
from iseldiff.fuzz.workers.pool import InlinePool, ProcessPool, usable_cores
from iseldiff.oracles.checks.proof import Proof
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.toolchain import Toolchain, toolchain_for

WORTH_A_POOL = 1500  # instructions, counted once for each configuration and build
MAX_CONFIGURATIONS_NAMED = 6
_FROM_A_PROFILE = {"selector", "opt", "cpu", "features", "code_model", "reloc"}


def check_command(
    files: Sequence[Path],
    out: Path,
    known: Sequence[Path],
    prove: bool,
    junit: Path | None,
    markdown: Path | None,
    as_json: bool,
    verbose: bool,
    profile: str | None,
    patterns: Sequence[str],
    min_executed: float,
    **given: Any,
) -> int:
    started, flags = time.time(), from_options(given)
    if profile:
        loaded = load_profile(profile)
        flags = Profile().model_copy(update={key: getattr(loaded, key) for key in _FROM_A_PROFILE}).overlaid(flags)
    triage = open_triage(out, known, flags, thrifty=False)
    toolchain = toolchain_for(flags.builds)
    if "target" in flags.model_fields_set:
        matrices(flags, True, toolchain.compiler, note)  # flags that contradict each other are no fault of any file
    record = Record(
        command="check", llvm=str(toolchain.build), assertions=toolchain.build.has_assertions, configurations=[]
    )
    template = UserBatch(flags.builds, (), (), (*checks_of(flags, flags), *[Proof.name] * prove))
    batches = _read(
        find_files(files, (".ll", ".bc")), patterns, template, Settings(flags, toolchain, note), toolchain, record
    )
    broken = any(each.broken for each in record.left_out)
    if not batches:
        if broken:
            ResultFiles(junit, markdown).write_record(record)
            return BAD_INPUT
        raise InputError(f"no function to check{f' matches {patterns[0]!r}' if patterns else ''}")
    record.configurations = list(dict.fromkeys(str(each.configuration) for b in batches for each in b.settings))
    more = len(record.configurations) - MAX_CONFIGURATIONS_NAMED
    note(
        f"checking under {'; '.join(record.configurations[:MAX_CONFIGURATIONS_NAMED])}" + f"; {more} more" * (more > 0)
    )
    work = sum((function.size + 1) * len(batch.settings) for batch in batches for _, function in batch.functions)
    jobs = flags.jobs or usable_cores()
    pool = ProcessPool(jobs) if jobs > 1 and work * (2 if toolchain.baseline else 1) >= WORTH_A_POOL else InlinePool()
    inspection, total = UserBatches(batches), sum(len(batch.functions) for batch in batches)
    campaign = Campaign(inspection, triage, pool, flags.builds, started=started)
    status = run_session(
        campaign,
        record,
        flags,
        total,
        as_json,
        ResultFiles(junit, markdown),
        statuses=inspection.statuses,
        min_executed=min_executed,
        verbose=verbose,
    )
    return BAD_INPUT if broken and status in (0, FINDINGS) else status


def _read(
    paths: Sequence[Path],
    patterns: Sequence[str],
    template: UserBatch,
    settings: Settings,
    toolchain: Toolchain,
    record: Record,
) -> list[UserBatch]:
    """A file that cannot be checked is named here and in the record, and the rest goes on."""
    files = []
    with progress() as show:
        for number, path in enumerate(paths):
            show(number / len(paths), f"reading file {number + 1:,} of {len(paths):,}")
            name = printable(str(path))  # it goes into JSON and YAML, and need not be UTF-8
            try:
                module = read_module(path, toolchain, settings, note)
                if not module.functions:
                    raise Unusable("it defines no function")
            except (InputError, Unusable) as error:
                broken = isinstance(error, InputError)
                note(f"error: {error}" if broken else f"left out: {path}: {error}")
                record.left_out.append(LeftOut(file=name, reason=printable(str(error)).splitlines()[0], broken=broken))
                continue
            record.left_out += [
                LeftOut(file=name, reason=reason, broken=False, line=line) for line, reason in module.left_out
            ]
            chosen = [function for function in module.functions if not patterns or is_named(function.name, patterns)]
            files.append(([UserFunction(name, each) for each in chosen], module.settings))
    return batches_of(template, files)


def is_named(name: str, patterns: Sequence[str]) -> bool:
    names = filter(None, (name.strip('"'), demangle(name)))
    return any(fnmatchcase(own, pattern.removeprefix("@")) for own in names for pattern in patterns)

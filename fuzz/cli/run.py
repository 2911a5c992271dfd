"""`iseldiff run`."""

from __future__ import annotations

import re
import secrets
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from iseldiff.fuzz.campaign.guidance import Guidance
from iseldiff.fuzz.campaign.loop import Campaign
from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.cases.store import CORPUS
from iseldiff.fuzz.cli.progress import note
from iseldiff.fuzz.cli.results import ResultFiles
from iseldiff.fuzz.cli.session import open_triage, run_session
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import DEFAULT_PROFILE, from_options, load_profile
from iseldiff.fuzz.records.record import Record
from iseldiff.fuzz.user_ir.slices import read_corpus
from iseldiff.fuzz.workers.cluster import ClusterPool
from iseldiff.fuzz.workers.pool import ProcessPool, usable_cores
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.toolchain import toolchain_for
from iseldiff.oracles.wording import plural

DEFAULT_SECONDS = 30


def run_command(
    profile: str | None,
    out: Path,
    known: Sequence[Path],
    corpora: Sequence[Path],
    aim: Sequence[str],
    shard: str,
    cluster: str | None,
    junit: Path | None,
    markdown: Path | None,
    as_json: bool,
    verbose: bool,
    **given: Any,
) -> int:
    started, name = time.time(), profile or DEFAULT_PROFILE
    options, loaded, own_shard = from_options(given | {"aim": ",".join(aim) or None}), load_profile(name), _shard(shard)
    settings = loaded.overlaid(options)
    triage = open_triage(out, known, settings, thrifty=True)
    toolchain = toolchain_for(settings.builds)
    triage.resume(toolchain.build.release, bool(toolchain.baseline))
    workloads = plan(name, loaded, options, toolchain.compiler, note)
    if corpora:
        workloads = [each._replace(guided=each.guided or each.generator in ("core", "wide")) for each in workloads]
    seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed
    guidance = Guidance(workloads, toolchain, out / CORPUS, seed, settings.aim, read_corpus(corpora, toolchain, note))
    workloads = guidance.workloads
    seconds = settings.time or (None if settings.cases else DEFAULT_SECONDS)
    pool = ClusterPool(cluster) if cluster else ProcessPool(settings.jobs or usable_cores())
    record = Record(
        command="run",
        profile=name,
        seed=seed,
        shard=shard if own_shard[1] > 1 else "",
        llvm=str(toolchain.build),
        assertions=toolchain.build.has_assertions,
        configurations=[f"{each.name}: {line}" for each in workloads for line in each.spelled()],
    )
    limits = [f"{seconds:g} s" if seconds else "", f"{settings.cases:,} functions" if settings.cases else ""]
    jobs = plural(pool.size, "job")
    note(f"{name}: {' or '.join(filter(None, limits))} on {record.llvm}, seed {seed}, {jobs}, into {out}")
    note("\n".join(f"  {each}" for each in record.configurations))
    if guidance.no_blocks:
        note(f"LLVM's blocks cannot be seen, so the run steers by opcodes: {guidance.no_blocks}")
    toolchain.build.pause()  # the pool's workers have their own
    schedule = Schedule(workloads, settings.builds, seed, settings.cases, own_shard, guidance.parents)
    in_order = not seconds and not any(each.guided for each in workloads)
    campaign = Campaign(schedule, triage, pool, settings.builds, seconds, in_order, started)
    files = ResultFiles(junit, markdown)
    return run_session(campaign, record, settings, settings.cases, as_json, files, guidance, verbose=verbose)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard {text}: give I/N with I from 1 to N, as in 2/4")
    return int(match[1]), int(match[2])

"""The command line. Commands import what they need when they run, so that `--help` is quick."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import sys
import traceback
from pathlib import Path
from typing import Any

import click

from iseldiff.fuzz import GC_THRESHOLD
from iseldiff.fuzz.cli import options
from iseldiff.fuzz.cli.statuses import BAD_INPUT, INCOMPLETE, INTERNAL_ERROR, SIGNALLED
from iseldiff.fuzz.markup import PrintableStream, printable
from iseldiff.fuzz.workers.signals import Interrupted, interrupt, on_signals
from iseldiff.oracles.errors import InputError, MachineError

_GIVE_A_VERDICT = ("run", "check", "replay")


class _Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        """A command returns its exit status. Python's own status for an exception, 1, would read as a finding."""
        gc.set_threshold(GC_THRESHOLD)
        try:
            with on_signals(interrupt), contextlib.redirect_stdout(PrintableStream(sys.stdout)):
                status = super().invoke(ctx)
                sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Interrupted as error:
            status = _fail(ctx, SIGNALLED + error.number, f"stopped by {error}")
        except BrokenPipeError:  # as in `iseldiff gen | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = SIGNALLED + signal.SIGPIPE if self.name in _GIVE_A_VERDICT else 0
        except (InputError, MachineError, OSError) as error:
            status = _fail(ctx, BAD_INPUT, f"error: {error}")
        except MemoryError:
            status = _fail(ctx, INCOMPLETE, "error: out of memory")
        except Exception:
            message = f"{traceback.format_exc()}\ninternal error: this is a fault of iseldiff, not of LLVM"
            status = _fail(ctx, INTERNAL_ERROR, message)
        ctx.exit(status or 0)


def _fail(ctx: click.Context, status: int, message: str) -> int:
    """The error also goes into the JUnit and Markdown files, or an earlier run's would still show a pass."""
    with contextlib.suppress(OSError):
        click.echo(printable(message), err=True)
    if any(paths := (ctx.params.get("junit"), ctx.params.get("markdown"))):
        from iseldiff.fuzz.cli.results import ResultFiles

        with contextlib.suppress(OSError):
            ResultFiles(*paths).write_failure(str(ctx.command.name), message)
    return status


class _Commands(click.Group):
    command_class = _Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="iseldiff")
def main() -> None:
    """Differential fuzzing of LLVM's instruction selection.

    Exit status: 0 nothing new that fails a run, 1 such findings, 2 bad input or trouble of the machine,
    3 internal error, 128 + N stopped by signal N.
    """


@main.command()
@click.argument("profile", required=False)
@click.option("--time", metavar="TIME", help="How long to run: 30s, 10m, 1h30m.")
@click.option("--cases", metavar="N", help="How many functions to generate.")
@options.seed
@options.matrix
@options.campaign
@click.option(
    "--aim",
    multiple=True,
    metavar="GLOB",
    help="Spend the run on these functions of LLVM, or opcodes: 'combineShift*'.",
)
@click.option("--corpus", "corpora", type=Path, multiple=True, metavar="DIR", help="Your own functions, to mutate.")
@click.option("--shard", default="1/1", metavar="I/N", help="Take the I-th of N disjoint shares of the batches.")
@click.option("--cluster", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler.")
def run(**given: Any) -> int:
    """Fuzz, and save a minimized case for each fault.

    PROFILE is core, hunt, ci, nightly, another built-in profile, or a YAML file. Without one: 30 s of core and hunt.
    """
    from iseldiff.fuzz.cli.run import run_command

    return run_command(**given)


@main.command()
@click.argument("files", nargs=-1, required=True, type=Path)
@options.matrix
@options.campaign
@options.function
@click.option(
    "--min-executed",
    type=options.share,
    default="0",
    metavar="SHARE",
    help="Fail if less than this share of the checks is executed, such as 0.85 or 85%.",
)
@click.option("--profile", metavar="NAME", help="Compile as this profile does, such as numba.")
@click.option("--prove", is_flag=True, help="Also ask a solver whether the selected code is right for all inputs.")
def check(**given: Any) -> int:
    """Run every check that applies on your own IR.

    FILES are .ll or bitcode files, folders of them, or - for standard input. What the options leave open comes
    from each file's llc RUN lines, or else from its triple.
    """
    from iseldiff.oracles import worker

    if not given["llvm"]:
        worker.start_ahead(worker.LLVMLITE_SCRIPT)
    if not given["checks"]:
        worker.start_ahead(worker.RUNNER_SCRIPT)

    from iseldiff.fuzz.cli.check import check_command

    return check_command(**given)


@main.command()
@click.argument("folder", type=Path)
@click.option("--function", "patterns", multiple=True, metavar="GLOB", help="Only such functions of LLVM, or opcodes.")
@options.as_json
def coverage(**given: Any) -> int:
    """Show what the runs in a folder reached of LLVM: by part, by function and by opcode."""
    from iseldiff.fuzz.cli.coverage import coverage_command

    return coverage_command(**given)


@main.command()
@click.argument("paths", nargs=-1, required=True, type=Path)
@options.llvm
@options.jobs
@click.option("--update", is_flag=True, help="Rewrite the cases whose outcome has changed.")
@click.option("--git-bisect", is_flag=True, help="Exit for `git bisect run`: 0 gone, 1 reproduces, 125 cannot tell.")
@options.result_files
@options.as_json
def replay(**given: Any) -> int:
    """See whether LLVM still does what saved cases record.

    PATHS are cases, or folders of them. Exit status 1 means that for some case it does not.
    """
    from iseldiff.fuzz.cli.replay import replay_command

    return replay_command(**given)


@main.command()
@click.argument("folders", nargs=-1, required=True, type=Path)
@click.option("--out", type=Path, required=True, metavar="DIR", help="The folder to merge into. What it has, it keeps.")
@options.result_files
@options.verbose
@options.as_json
def merge(**given: Any) -> int:
    """Join the cases, corpus and counts of several runs.

    FOLDERS are their --out folders. Merging twice changes nothing.
    """
    from iseldiff.fuzz.cli.merge import merge_command

    return merge_command(**given)


@main.command()
@click.argument("folder", default=options.DEFAULT_OUT, type=Path)
@options.known
@options.llvm
def report(**given: Any) -> int:
    """Write report.html, one self-contained page, into a run's folder."""
    from iseldiff.fuzz.cli.report import report_command

    return report_command(**given)


@main.command()
@click.argument("case", type=Path)
@click.option("--llvm", "builds", multiple=True, metavar="SPEC", help="A build to try. Give one for each.")
@options.as_json
def bisect(**given: Any) -> int:
    """See which LLVM builds a case affects, and which pass is to blame."""
    from iseldiff.fuzz.cli.bisect import bisect_command

    return bisect_command(**given)


@main.command()
@click.argument("case", type=Path)
@click.option("--out", type=Path, metavar="DIR", help="Where the files go.  [default: the case's id]")
@options.llvm
@click.option("--llc", metavar="PATH", help="The llc that the lit test is for.  [default: one of that major version]")
@click.option(
    "--release",
    "releases",
    multiple=True,
    metavar="SPEC",
    help="Another build to try it on, as for --llvm.  [default: those that are installed]",
)
def export(**given: Any) -> int:
    """Write a case's lit test, reproducer and upstream report."""
    from iseldiff.fuzz.cli.export import export_command

    return export_command(**given)


@main.command()
@click.argument("file", type=Path)
@click.option("--target", default="x86_64", show_default=True, metavar="NAME", help="x86_64 or aarch64.")
@options.machine
def predict(**given: Any) -> int:
    """Print the MIR that the model predicts."""
    from iseldiff.fuzz.cli.predict import predict_command

    return predict_command(**given)


@main.command()
@click.argument("file", type=Path)
@options.matrix
@options.checks
@options.function
def explain(**given: Any) -> int:
    """Show the prediction beside LLVM's MIR, with the rules that fired."""
    from iseldiff.fuzz.cli.explain import explain_command

    return explain_command(**given)


@main.command()
@click.argument("profile", default="core")
@click.option("--cases", default="10", show_default=True, metavar="N", help="How many functions to generate.")
@options.seed
@options.target
@options.llvm
def gen(**given: Any) -> int:
    """Print a profile's functions, as one module."""
    from iseldiff.fuzz.cli.gen import gen_command

    return gen_command(**given)

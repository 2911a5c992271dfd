"""What a file is compiled under: flags, else its RUN lines, else its triple, else the default."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from iseldiff.fuzz.plan.workloads import accepted, values_for
from iseldiff.fuzz.profile import Profile
from iseldiff.fuzz.user_ir.run_lines import Omission, RunLines, Stated
from iseldiff.model.ir.function import Function
from iseldiff.model.targets import ARCHITECTURES, intrinsic_prefix
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.cpus import ANY_CPU
from iseldiff.oracles.toolchain import Toolchain
from iseldiff.oracles.triples import configuration_named, configuration_of

_CPU_ATTRIBUTES, _FEATURE_ATTRIBUTE = ('"target-cpu"', '"tune-cpu"'), '"target-features"'
_NEEDS_FEATURES = re.compile(rf"<vscale|x86_(amx|mmx)|@llvm\.({'|'.join(ARCHITECTURES)}|vscale|\w+_register)\b| asm ")
_X86_ONLY = re.compile(r"x86_fp80|\bx86_\w+cc\b|addrspace\(2[57]\d\)")
_NEVER_REACHES_LLC = re.compile(
    r"@(llvm\.(?:coro|instrprof|matrix|(?:public\.)?type\.\w+|preserve|experimental\.(?:guard|widenable)))\b|ppc_fp128"
)


class Unusable(Exception):
    """A file that is valid, but that cannot be checked. The message says why."""


class Setting(NamedTuple):
    configuration: Configuration
    source: str  # where it comes from, for people
    doubt: str = ""  # why a crash under it may be no fault of LLVM
    overrides: tuple[str, ...] = ()  # the function attributes that it wins over
    as_meant: bool = False  # whether the CPU is what a RUN line asks for, or what flags add to a file that names none
    line: int = 0  # of its RUN line

    def adapted(self, function: Function) -> Function:
        return function.throughout(self._adapted)

    def _adapted(self, function: Function) -> Function:
        """LLVM lets attributes win over all else, but llc adds its own features to theirs."""
        attributes = [each for each in function.attributes if not each.startswith(self.overrides)]
        if features := self.configuration.features:
            attributes = [
                f'{each[:-1]},{features}"'.replace('=",', '="') if each.startswith(_FEATURE_ATTRIBUTE) else each
                for each in attributes
            ]
        return function._replace(attributes=tuple(attributes))

    def doubt_about(self, original: Function, text: str) -> str:
        """Why a crash on this function, whose text is given, may be no fault of LLVM."""
        if self.doubt:
            return self.doubt
        if found := _NEVER_REACHES_LLC.search(text):
            return f"it uses {found[1] or found[0]}, which is not for this back end"
        if intrinsic_prefix(self.configuration.target) != "x86" and _X86_ONLY.search(text):
            return "it is written for x86"
        if self.configuration.other_triple and ' section "' in text:
            return "its sections may be named for another system"
        own = [each for each in original.attributes if each.startswith(('"target-cpu"', _FEATURE_ATTRIBUTE))]
        has_its_cpu = not any(each.startswith(self.overrides) for each in own) if own else self.as_meant
        return "" if has_its_cpu or not _NEEDS_FEATURES.search(text) else "it may need a CPU feature that is not on"


def _is_for(name: str, configuration: Configuration) -> bool:
    """A target's name stands for all of its triples."""
    if "-" in name:
        return name == configuration.other_triple.lower()
    return configuration_named(name).target == configuration.target


def overridden_by(cpu: str | None, features: str | None) -> tuple[str, ...]:
    """The attributes that these flags win over. A CPU brings its own features, so it replaces those of the file too."""
    return (*_CPU_ATTRIBUTES * bool(cpu), *[_FEATURE_ATTRIBUTE] * bool(cpu or features))


class Settings:
    """`flags` holds what the command line states."""

    def __init__(self, flags: Profile, toolchain: Toolchain, notify: Callable[[str], None]) -> None:
        self.flags, self.notify = flags, notify
        self.compilers = [each.compiler for each in (toolchain, toolchain.baseline) if each]
        self.answers: dict[Configuration, Configuration | str] = {}

    def of_file(self, run_lines: RunLines, triple: str) -> tuple[list[Setting], list[Omission]]:
        """The file's settings, and the RUN lines that those leave out. Raises `Unusable` if there is no setting."""
        stated, source = run_lines.stated, "RUN line"
        unsupported = run_lines.unsupported
        if not stated and not unsupported and triple:
            own, source = configuration_of(triple), "triple"
            stated, unsupported = ([Stated(own, run_lines.doubt)], []) if own else ([], [triple])
        names_a_target = bool(stated or unsupported)
        is_forced = "target" in self.flags.model_fields_set
        if unsupported and not stated and not is_forced:
            raise Unusable(f"unsupported triple {', '.join(dict.fromkeys(unsupported))}")
        wanted = [
            setting
            for each in stated
            if not is_forced or any(_is_for(name, each.configuration) for name in self.flags.target)
            for setting in self._overlaid(each, source)
        ]
        doubt = run_lines.doubt or next((each.doubt for each in stated if each.doubt), "")
        for target in self.flags.target if is_forced or not names_a_target else ():
            if not any(_is_for(target, each.configuration) for each in stated):
                plain = self._overlaid(Stated(configuration_named(target), doubt), "flags" if is_forced else "default")
                if names_a_target:  # its attributes are for another one
                    overrides = (*_CPU_ATTRIBUTES, _FEATURE_ATTRIBUTE)
                    plain = [each._replace(overrides=overrides, as_meant=False) for each in plain]
                wanted += plain
        settings, refused = self._accepted(wanted)
        unwanted = {each.line for each in stated} - {each.line for each in wanted} - {0}
        omissions = [
            *(Omission.whole(line, "--target names another target") for line in unwanted),
            *refused,
            *(each for each in run_lines.omissions if each.line not in unwanted),
        ]
        return settings, sorted(set(omissions))

    def _overlaid(self, stated: Stated, source: str) -> list[Setting]:
        base, flags = stated.configuration, self.flags
        cpus, features = values_for(flags.cpu, base.target, None), values_for(flags.features, base.target, None)
        cpus = tuple(each for each in cpus if each != ANY_CPU) or cpus  # only a run draws one
        settings = []
        for selector, opt, cpu, feature in product(
            values_for(flags.selector, base.target, base.selector),
            values_for(flags.opt, base.target, base.opt),
            cpus,
            features,
        ):
            overrides = overridden_by(cpu, feature)
            configuration = base._replace(
                selector=selector,
                opt=opt,
                cpu=cpu or base.cpu,
                features=feature or ("" if cpu else base.features),
            ).with_models(flags.code_model or base.code_model, flags.reloc or base.reloc)
            as_meant = not (overrides and (base.cpu or base.features)) if source == "RUN line" else bool(overrides)
            flagged = "flags" if source in ("flags", "default") else f"{source} and flags"
            told = source if configuration == base else flagged
            settings.append(Setting(configuration, told, stated.doubt, overrides, as_meant, stated.line))
        return settings

    def _accepted(self, wanted: list[Setting]) -> tuple[list[Setting], list[Omission]]:
        """Each configuration once. Of two RUN lines that give the same one, the one without a doubt counts."""
        settings: dict[Configuration, Setting] = {}
        complaints, fresh, refused = [], [], []
        for setting in wanted:
            if setting.configuration not in self.answers:
                try:
                    self.answers[setting.configuration] = accepted(setting.configuration, self.compilers)
                except InputError as error:
                    self.answers[setting.configuration] = str(error).splitlines()[0]
                    fresh.append(str(error).splitlines()[0])
            if isinstance(answer := self.answers[setting.configuration], str):
                complaints.append(answer)
                refused += [Omission.whole(setting.line, answer)] * bool(setting.line)
            elif answer not in settings or settings[answer].doubt:
                settings[answer] = setting._replace(configuration=answer)
        if not settings:
            raise Unusable("; ".join(dict.fromkeys(complaints)))
        for complaint in dict.fromkeys(fresh):
            self.notify(f"left out: {complaint}")
        return list(settings.values()), refused

"""What `--cpu native` stands for. It is spelled out, so that a saved case means the same on another machine."""

from __future__ import annotations

import platform
import re
from collections.abc import Sequence

from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.errors import InputError
from iseldiff.oracles.llvm.builds import PROBE, Build
from iseldiff.oracles.llvm.own import host_cpu

NATIVE = "native"
_HOSTS = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
_PLAIN_CPUS = {"x86_64": "x86-64", "aarch64": "generic"}
_SECONDS = 10


def on_this_cpu(configuration: Configuration, builds: Sequence[Build]) -> Configuration:
    """With this machine's CPU and all its features, as a JIT passes them, as far as every build knows their names."""
    if configuration.target != _HOSTS.get(platform.machine().lower()):
        raise InputError(f"the native CPU is no {configuration.target} CPU")
    cpu, has = host_cpu()
    features = ",".join(f"{'+' if has[name] else '-'}{name}" for name in sorted(has))
    probe = Configuration(configuration.target, cpu=cpu, features=features)
    logs = "".join(build.emit(PROBE, probe, [], _SECONDS).log for build in builds)
    unknown = set(re.findall(r"'([^']*)' is not a recognized", logs))
    known = [each for each in features.split(",") if each not in unknown]
    return configuration._replace(
        cpu=_PLAIN_CPUS[configuration.target] if cpu in unknown else cpu,
        features=",".join(filter(None, (*known, configuration.features))),
    )

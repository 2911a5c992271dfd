"""The floor: what bare llvmlite takes to parse IR and emit objects."""

import json
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

from iseldiff.model.ir.printer import join_entities
from iseldiff.oracles.configuration import SELECTORS
from iseldiff.oracles.llvm.units import compatible_groups, unit_of


class Floor:
    """Adds up what bare llvmlite takes, in one process for each selector."""

    def __init__(self):
        self.seconds, self.processes = 0.0, {}

    def compile(self, functions, configuration):
        """As one module. If LLVM dies on it, it is tried again in halves."""
        units = [unit_of(function, f"f{index}") for index, function in enumerate(functions)]
        for group in compatible_groups(units):
            text = join_entities({name: each for index in group for name, each in units[index].items()})
            if not self.compile_text(text, configuration) and (half := len(group) // 2):
                for part in group[:half], group[half:]:
                    self.compile([functions[index] for index in part], configuration)

    def compile_text(self, text, configuration):
        """Gives whether LLVM survived."""
        selector = configuration.selector
        if selector not in self.processes:
            command = [sys.executable, Path(__file__).with_name("bare_script.py"), *SELECTORS[selector]]
            self.processes[selector] = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
        process = self.processes[selector]
        print(json.dumps((text, *configuration.machine[:4])), file=process.stdin, flush=True)
        if seconds := process.stdout.readline():
            self.seconds += float(seconds)
        else:
            self.processes.pop(selector).wait()
        return bool(seconds)

    def close(self):
        for process in self.processes.values():
            process.communicate()
        return self.seconds

from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import Toolchain


class Tampered:
    """A real LLVM, with a fault planted in what goes in or in the object that comes out."""

    def __init__(self, build, ir=("", ""), code=(b"", b"")):
        self.build, self.ir, self.code = build, ir, code

    def __getattr__(self, name):
        return getattr(self.build, name)

    def emit(self, text, *arguments):
        emitted = self.build.emit(text.replace(*self.ir), *arguments)
        assert self.code[0] in emitted.output
        return emitted._replace(output=emitted.output.replace(*self.code))


def trial_of(toolchain, text, target, **fault):
    own = Toolchain(Tampered(toolchain.build, **fault))
    own.runner = toolchain.runner
    [trial] = examine(own, [Subject(parse_function(text))], Configuration(target), ["execution"])
    return trial

"""The ways in which a command can fail without there being a verdict on LLVM."""


class InputError(Exception):
    """The user's command or file is wrong. The message says where, and stands without a traceback."""


class MachineError(Exception):
    """The machine kept work from being done, by a kill, a stall or a lack of something. The message names the cause."""


class InternalError(Exception):
    """A fault of iseldiff itself."""

"""The exit statuses."""

FINDINGS, BAD_INPUT, INTERNAL_ERROR = 1, 2, 3
INCOMPLETE = BAD_INPUT  # the machine's trouble, like bad input, is for the user to mend
SIGNALLED = 128  # and the signal's number

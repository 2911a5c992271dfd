"""Functions that are aimed at the opcodes which have a meaning. Lines end in `;`, and capitals stand for types."""

import re


def fill(template, **words):
    return re.sub(r"\b[A-Z]+\b", lambda word: str(words[word[0]]), template)

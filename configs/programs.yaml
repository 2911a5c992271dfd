description: Whole programs, with calls under every convention, globals, allocas, loops and long functions.
extends: hunt
generator: programs

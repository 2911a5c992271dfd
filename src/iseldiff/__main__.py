"""`python -m iseldiff`."""

from iseldiff.fuzz.cli import main

if __name__ == "__main__":
    main(prog_name="iseldiff")

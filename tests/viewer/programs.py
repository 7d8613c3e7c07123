"""Finding the programs that some tests need."""

import os
import shutil
import sys

SKIPPED = 77


def find_program(variable: str, *names: str) -> str:
    """Exits if it is missing: with a failure in CI, and otherwise with a skip."""
    found = next(filter(None, map(shutil.which, [os.environ[variable]] if variable in os.environ else names)), None)
    if not found:
        print(f"This test cannot run: install {names[0]}, or set {variable} to its path.")
        sys.exit(1 if os.environ.get("CI", "").lower() not in ("", "0", "false") else SKIPPED)
    return found

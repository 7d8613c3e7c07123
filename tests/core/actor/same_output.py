"""Fails unless two programs succeed and print the same.

usage: same_output.py PROGRAM PROGRAM
"""
import subprocess
import sys
from itertools import zip_longest

if __name__ == "__main__":
    outputs = [subprocess.check_output([program], encoding="utf-8").splitlines() for program in sys.argv[1:3]]
    differences = [f"{first} is not {second}" for first, second in zip_longest(*outputs) if first != second]
    print("\n".join(differences) or f"{len(outputs[0])} lines are the same")
    sys.exit(1 if differences or not outputs[0] else 0)

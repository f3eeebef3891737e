#!/usr/bin/env python3
"""Prints the CPU time that compiling dbgmalloc.c takes, next to that of a baseline commit."""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
FLAG_SETS = (["-g"], ["-g", "-O2"])


def get_child_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_compilation(source_directory: Path, flags: list[str], output: Path) -> float:
    """Returns the CPU seconds of one compilation of the library in `source_directory`."""
    start = get_child_cpu_seconds()
    subprocess.run(["cc", *flags, "-c", source_directory / "dbgmalloc.c", "-o", output], check=True)
    return get_child_cpu_seconds() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("baseline", help="the git commit to compare with")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory_name:
        baseline = Path(directory_name)
        archive = subprocess.check_output(["git", "archive", arguments.baseline], cwd=TOP)
        subprocess.run(["tar", "-x", "-C", baseline], input=archive, check=True)
        print(f"\nCompile time (CPU seconds, median of {arguments.rounds} interleaved runs)\n")
        print(f"| | this tree | {arguments.baseline} | ratio |\n| --- | ---: | ---: | ---: |")
        for flags in FLAG_SETS:
            rounds = [
                [measure_compilation(tree, flags, baseline / "out.o") for tree in (TOP, baseline)]
                for _ in range(arguments.rounds)
            ]
            current, previous = (statistics.median(times) for times in zip(*rounds, strict=True))
            ratio = statistics.median(times[0] / times[1] for times in rounds)
            print(f"| `cc {' '.join(flags)} -c` | {current:.1f} | {previous:.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()

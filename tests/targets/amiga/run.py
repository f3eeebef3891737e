"""Builds programs for the Amiga, and runs them. rules.mk sets the environment.

usage: run.py test FILE...   judges fault programs on each machine
       run.py bench          prints what malloc and free cost on a 68000
"""
import concurrent.futures
import functools
import os
import pathlib
import re
import shlex
import subprocess
import sys

import emulator

OUT = pathlib.Path("build/amiga/programs")
RIG = ["tests/harness/fault.c", "tests/targets/amiga/target_support.c", "tests/targets/amiga/system_support.c"]
RETURN_FAIL = 20
STACK_LIMIT = 1024
VBCC_START_UP_STACK = 188  # in use before main() is called


def judge(verb, *arguments, output=""):
    command = [os.environ["SPEC_TOOL"], verb, os.environ["FEATURES"], *arguments]
    return subprocess.run(command, input=output, stdout=subprocess.PIPE, encoding="latin-1")


def compile_to(target, arguments):
    """Returns the target's path, or None if it does not build."""
    path = OUT / target
    path.parent.mkdir(parents=True, exist_ok=True)
    step = "-c " if path.suffix == ".o" else ""
    command = f"{os.environ['AMIGA_CC']} {step}-o {path} -I$SOURCE -I. {arguments}"
    return None if subprocess.run(command, shell=True).returncode else path


@functools.cache
def common_objects():
    sources = [os.environ["SOURCE"] + "/dbgmalloc.c", *RIG]
    flags = os.environ["AMIGA_CFLAGS"]
    objects = [compile_to(pathlib.Path(source).stem + ".o", f"{flags} {source}") for source in sources]
    if not all(objects):
        sys.exit("the library does not build")
    return shlex.join(map(str, objects))


def build_without_startup(source):
    """Links a program that is its own entry point. A use of libc's start-up code fails to link."""
    linker_flags = "-nostdlib -lvc" if "vbcc" in os.environ["FEATURES"].split() else ""
    sources = f"{source} $SOURCE/dbgmalloc.c"
    return compile_to(source.removesuffix(".c"), f"-DDBGMALLOC_NO_STARTUP {sources} {linker_flags}")


def build(source):
    if stated(source, None, "Runner: no start-up code"):
        return build_without_startup(source)
    flags = judge("flags", source).stdout.strip()
    return compile_to(source.removesuffix(".c"), f"-g {flags} {source} {common_objects()}")


def stated(source, case, directive):
    """Whether a directive of this rig's stands before the first case, or under this one."""
    parts = re.split(r"@case (\d+)", pathlib.Path(source).read_text("latin-1"))
    cases = dict(zip(parts[1::2], parts[2::2]))
    return directive in parts[0] + cases.get(case, "")


def with_lines(output, program):
    """Turns offsets into files and lines, as a user would. Access mode and callers have only offsets."""
    pattern = re.compile(r"hunk0\+(0x\w+)")
    offsets = pattern.findall(output)
    if not offsets:
        return output
    command = ["m68k-linux-gnu-addr2line", "-e", f"{program}.elf", *offsets]
    lines = iter(subprocess.check_output(command, text=True).splitlines())
    return pattern.sub(lambda _: next(lines).split()[0], output)


def complaint(source, case, outcome):
    """What is wrong with a run, or nothing."""
    status = "abort" if outcome.status == RETURN_FAIL else str(outcome.status)
    if outcome.trouble:
        why = outcome.trouble
    elif (outcome.memory_lost != 0) != stated(source, case, "Runner: keeps memory"):
        why = f"AvailMem fell by {outcome.memory_lost} bytes"
    elif outcome.stack_used > STACK_LIMIT and not stated(source, case, "Runner: deep stack"):
        why = f"it used {outcome.stack_used} bytes of stack"
    else:
        verdict = judge("check", source, case, status, output=outcome.output)
        return verdict.stdout or ("the judge failed\n" if verdict.returncode else "")
    return f"FAIL {source} case {case}: {why}\n{outcome.output}"


def test_on(machine, cases, jobs):
    """Returns the number of failures."""
    settings = emulator.MACHINES[machine]
    outcomes = emulator.run(OUT / machine, settings, os.environ["RUNNER"], jobs)
    for job, outcome in zip(jobs, outcomes):
        outcome.output = with_lines(outcome.output, job.program)
        if "vbcc" in os.environ["FEATURES"].split():
            outcome.stack_used -= VBCC_START_UP_STACK
    runs = [(source, case, outcome) for (source, case, _), outcome in zip(cases, outcomes)]
    complaints = [text for text in (complaint(*run) for run in runs) if text]
    stack = [run[2].stack_used for run in runs if not stated(*run[:2], "Runner: deep stack")]
    print("".join(f"{machine}: {text}" for text in complaints), end="")
    print(f"{machine}: {len(runs)} runs, with at most {max(stack, default=0)} bytes of stack")
    return len(complaints)


def test(*sources):
    cases = [line.split(" ", 2) for line in judge("cases", *sources).stdout.splitlines()]
    sources = sorted({source for source, _, _ in cases})
    machines = os.environ["AMIGA_MODELS"].split()
    common_objects()
    with concurrent.futures.ThreadPoolExecutor(2) as workers:
        programs = dict(zip(sources, workers.map(build, sources)))
        cases = [case for case in cases if programs[case[0]]]
        jobs = [emulator.Job(programs[source], case, options) for source, case, options in cases]
        failed = sum(workers.map(lambda machine: test_on(machine, cases, jobs), machines))
    passed = len(cases) * len(machines) - failed
    failed += list(programs.values()).count(None)
    print(f"{passed} passed, {failed} failed")
    return failed > 0 or passed == 0


def bench():
    source, flags = "tests/bench/amiga.c", os.environ["AMIGA_CFLAGS"]
    program = compile_to("bench", f"{flags} {source} {common_objects()}")
    settings = {**emulator.MACHINES["A500"], "uae_cpu_speed": "real"}
    jobs = [emulator.Job(program, blocks) for blocks in ("10", "10000")]
    outcomes = emulator.run(OUT / "timed", settings, os.environ["RUNNER"], jobs)
    print("".join(outcome.output + outcome.trouble for outcome in outcomes), end="")
    return any(outcome.trouble or outcome.status for outcome in outcomes)


if __name__ == "__main__":
    sys.exit({"test": test, "bench": bench}[sys.argv[1]](*sys.argv[2:]))

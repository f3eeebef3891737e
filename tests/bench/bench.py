#!/usr/bin/env python3
"""Runs each contender in turn on each workload, and prints time and peak memory as ratios."""
import argparse
import os
import statistics
import subprocess
import time

from builds import HERE, OUT, executable, output_of, progress

QUARANTINE_MB = 16
TIME_LIMIT = 40

# A run that takes this long is not repeated.
LONG_RUN = 8


def preload(library, compiler="gcc"):
    return output_of(compiler, f"-print-file-name={library}").strip()


# Like access mode, ASan checks for stack use after return.
ASAN = {"ASAN_OPTIONS": f"quarantine_size_mb={QUARANTINE_MB}:detect_leaks=0:"
        "detect_stack_use_after_return=1"}

# Each is a build, an environment and a command to run under.
CONTENDERS = {
    "glibc": ("plain", {}, []),
    "dbgmalloc": ("ours", {}, []),
    "no-frame-pointers": ("ours-no-fp", {}, []),
    "library-at-O0": ("ours-O0", {}, []),
    "glibc-check": ("plain", {"LD_PRELOAD": preload("libc_malloc_debug.so.0"), "MALLOC_CHECK_": "3",
                              "MALLOC_PERTURB_": "165"}, []),
    "tcmalloc-debug": ("plain", {"LD_PRELOAD": preload("libtcmalloc_minimal_debug.so.4"),
                                 "TCMALLOC_MAX_FREE_QUEUE_SIZE": str(QUARANTINE_MB << 20)}, []),
    "scudo": ("plain", {"LD_PRELOAD": preload("libclang_rt.scudo_standalone-x86_64.so", "clang-22"),
                        "SCUDO_OPTIONS": f"quarantine_size_kb={QUARANTINE_MB << 10}:"
                        "thread_local_quarantine_size_kb=256:quarantine_max_chunk_size=4194304"}, []),
    "dmalloc": ("plain", {"LD_PRELOAD": preload("libdmallocth.so.5"),
                          "DMALLOC_OPTIONS": "check-fence,check-blank,free-blank,alloc-blank,lockon=1"},
                []),
    "asan-allocator": ("asan-link", ASAN, []),
    "access-mode": ("access", {}, []),
    "asan": ("asan", ASAN, []),
    "uninit-reads": ("access", {"DBGMALLOC_OPTIONS": "uninit=reads"}, []),
    "msan": ("msan", {"MSAN_OPTIONS": "halt_on_error=0:exitcode=0"}, []),
    "uninit-mode": ("uninit", {}, []),
    "msan-origins": ("msan-origins", {"MSAN_OPTIONS": "halt_on_error=0:exitcode=0"}, []),
    "valgrind": ("plain", {}, ["valgrind", "-q", f"--freelist-vol={QUARANTINE_MB << 20}"]),
}

SYNTHETIC = {name: ("workloads", [name])
             for name in ("churn", "tree", "growth", "buffers", "millions", "exchange")}
REAL = {"duktape": ("duktape", [HERE / "objects.js"]),
        "jq": ("jq", ["-n", "-f", HERE / "records.jq"]),
        "sqlite": ("sqlite", ["--size", "20", "--memdb", "unused.db"]),
        "tinyxml2": ("tinyxml2", []),
        "cjson": ("cjson", []),
        "lua": ("lua", [HERE / "large_heap.lua"])}

# A title, the program, its argument, three sizes, and whether the peers have the path too.
PATHS = [("calloc of so many MB", "paths", "calloc", (10, 100, 1000), True),
         ("a buffer grown bytewise to so many MB", "paths", "grow", (1, 10, 100), False),
         ("validating so many blocks", "paths", "validate", (10**5, 10**6, 10**7), False),
         ("scanning so many blocks for leaks", "paths", "scan", (10**5, 10**6, 10**7), False),
         ("reporting so many distinct leaks", "paths", "symbolise", (100, 1000, 10000), False),
         ("so many malloc/free pairs with guard pages", "paths", "guard", (10**4, 10**5, 10**6), False),
         ("so many new/delete pairs in a std::map", "operators", "map", (10**5, 10**6, 10**7), True)]

# Ours, and the peer that it is measured against.
DUELS = [("dbgmalloc", "asan-allocator"), ("dbgmalloc", "tcmalloc-debug"),
         ("no-frame-pointers", "asan-allocator"), ("access-mode", "asan"), ("uninit-reads", "msan"),
         ("uninit-reads", "valgrind"), ("uninit-mode", "msan-origins"), ("uninit-mode", "valgrind")]


def run_once(contender, program, arguments):
    """Seconds and peak kilobytes, or None if a peer fails or passes the time limit."""
    build, environment, wrapper = CONTENDERS[contender]
    command = ["time", "-f", "%M", "-o", OUT / "peak", "env",
               *(f"{name}={value}" for name, value in environment.items()),
               *wrapper, executable(program, build), *arguments]
    progress(f"running {program} {arguments[0] if program == 'workloads' else ''} under {contender}")
    with open(OUT / "log", "w") as log:
        start = time.perf_counter()
        status = subprocess.call(["timeout", "-s", "KILL", str(TIME_LIMIT), *command],
                                 stdout=log, stderr=log, cwd=OUT)
        seconds = time.perf_counter() - start
    if status and build.startswith(("ours", "access")):
        raise SystemExit(f"\n{program} failed under {contender}: see {OUT / 'log'}")
    if status:
        return None
    return seconds, int((OUT / "peak").read_text())


def measure(entries, rounds):
    """The runs of each contender, program and arguments, one in each round. They are interleaved, so
    that a slow period of the machine does not affect one alone."""
    for contender, program, _ in entries:
        executable(program, CONTENDERS[contender][0])
    runs = [[run_once(*entry)] for entry in entries]
    for _ in range(rounds - 1):
        for entry, previous in zip(entries, runs):
            if previous[-1] and previous[-1][0] < LONG_RUN:
                previous.append(run_once(*entry))
    return [previous if all(previous) else None for previous in runs]


def get_ratios(runs, other_runs, field):
    """The ratio of each pair of runs from one round."""
    return [run[field] / other[field] for run, other in zip(runs, other_runs)]


def measure_all(contenders, program, arguments, rounds):
    """Valgrind would take minutes over a synthetic workload."""
    names = [name for name in contenders if name != "valgrind" or program != "workloads"]
    runs = measure([(name, program, arguments) for name in names], rounds)
    return {**dict.fromkeys(contenders), **dict(zip(names, runs))}


def print_table(title, columns, rows):
    progress("")
    print(f"\n{title}\n\n| | " + " | ".join(columns) + " |\n| --- " + "| ---: " * len(columns) + "|")
    for name, cells in rows:
        print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


def ratio_cells(results, groups, over, under, field):
    """The median ratio for each workload, and their geometric mean after each group."""
    cells = []
    for group in groups:
        ratios = [statistics.median(get_ratios(results[name][over], results[name][under], field))
                  if results[name][over] and results[name][under] else None for name in group]
        ratios.append(statistics.geometric_mean(ratios) if all(ratios) else None)
        cells += [f"{ratio:.2f}" if ratio else "-" for ratio in ratios]
    return cells


def get_spread_cells(results, groups, contender):
    """The lowest and the highest time ratio to glibc for each workload."""
    cells = []
    for group in groups:
        ratios = [get_ratios(results[name][contender], results[name]["glibc"], 0) for name in group]
        cells += [*(f"{min(values):.2f}-{max(values):.2f}" for values in ratios), ""]
    return cells


def compare(contenders, workloads, rounds):
    groups = [[name for name in group if name in workloads] for group in (SYNTHETIC, REAL)]
    groups = [group for group in groups if group]
    results = {name: measure_all(contenders, *{**SYNTHETIC, **REAL}[name], rounds)
               for group in groups for name in group}
    columns = [name for group in groups for name in [*group, "mean"]]
    for field, title in enumerate([f"Time (glibc = 1; - is failed, over {TIME_LIMIT} s or not run)",
                                   "Peak memory (glibc = 1)"]):
        print_table(title, columns, [(name, ratio_cells(results, groups, name, "glibc", field))
                                     for name in contenders if name != "glibc"])
    print_table("Spread of the time over the rounds (glibc = 1)", columns,
                [(name, get_spread_cells(results, groups, name))
                 for name in ("dbgmalloc", "access-mode") if name in contenders])
    print_table("Times as fast", columns,
                [(f"{ours} against {peer}", ratio_cells(results, groups, peer, ours, 0))
                 for ours, peer in DUELS if {ours, peer} <= set(contenders)])


def scaling(rounds):
    """It takes more rounds, since both processors are seldom left in peace at once."""
    def gain(contender):
        one, two = measure([(contender, "workloads", [name]) for name in ("churn", "churn-2")],
                           4 * rounds)
        return f"{2 * statistics.median(get_ratios(one, two, 0)):.2f}"

    print_table("Throughput of two threads that share no blocks (one thread = 1)", ["churn"],
                [(name, [gain(name)]) for name in ("glibc", "dbgmalloc")])


def start_up():
    def seconds(program):
        start = time.perf_counter()
        os.waitpid(os.posix_spawn(program, [program, "trivial"], {}), 0)
        return time.perf_counter() - start

    programs = [executable("workloads", build) for build in ("plain", "ours")]
    plain, ours = map(statistics.median, zip(*([*map(seconds, programs)] for _ in range(500))))
    peaks = measure_all(["glibc", "dbgmalloc"], "workloads", ["trivial"], 1)
    print_table("A trivial program, over glibc", ["ms", "KB"],
                [("dbgmalloc", [f"{(ours - plain) * 1000:.2f}",
                                str(peaks["dbgmalloc"][0][1] - peaks["glibc"][0][1])])])


def paths():
    def milliseconds(contender, program, name, size):
        build, environment, _ = CONTENDERS[contender]
        progress(f"running {name} {size} under {contender}")
        done = subprocess.run([executable(program, build), name, str(size)], check=True,
                              env={**os.environ, **environment}, capture_output=True)
        return f"{float(done.stdout) * 1000:.1f}"

    contenders = ["dbgmalloc", "glibc", "asan-allocator"]
    print_table("Other paths (ms)", ["sizes", *contenders], [
        (title, [" / ".join(f"{size:,}" for size in sizes),
                 *(" / ".join(milliseconds(contender, program, name, size) for size in sizes)
                   if shared or contender == "dbgmalloc" else "" for contender in contenders)])
        for title, program, name, sizes, shared in PATHS])


def main():
    extras = {"scaling": lambda: scaling(options.rounds), "start-up": start_up, "paths": paths}
    workloads = [*SYNTHETIC, *REAL, *extras]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, required=True)
    parser.add_argument("only", nargs="*", choices=[[], *CONTENDERS, *workloads], metavar="NAME",
                        help="run only these: " + " ".join([*CONTENDERS, *workloads]))
    options = parser.parse_args()
    contenders = [name for name in CONTENDERS if name in options.only] or CONTENDERS
    workloads = [name for name in workloads if name in options.only] or workloads
    OUT.mkdir(parents=True, exist_ok=True)
    if set(workloads) - set(extras):
        compare([*dict.fromkeys(["glibc", *contenders])], workloads, options.rounds)
    for name, extra in extras.items():
        if name in workloads:
            extra()


if __name__ == "__main__":
    main()

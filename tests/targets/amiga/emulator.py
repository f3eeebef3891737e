"""Runs Amiga programs in fs-uae, on the AROS ROM that it carries, many to one boot."""
import dataclasses
import os
import pathlib
import re
import select
import shutil
import subprocess
import textwrap
import time
import tty

# Seconds for one program. A busy host can stretch the clock's, so the processor's come first.
PROCESSOR_PATIENCE = 240
CLOCK_PATIENCE = 1800

MACHINES = {
    "A500": {"amiga_model": "A500", "chip_memory": 1024, "fast_memory": 4096},
    "A1200": {"amiga_model": "A1200", "chip_memory": 2048, "fast_memory": 8192},
}

HEADLESS = {
    "SDL_VIDEODRIVER": "offscreen",
    "SDL_AUDIODRIVER": "dummy",
    "ALSOFT_DRIVERS": "null",
    "LP_NUM_THREADS": "0",
}


@dataclasses.dataclass
class Job:
    program: os.PathLike
    arguments: str = ""
    options: str = ""


@dataclasses.dataclass
class Outcome:
    output: str  # the output stream, and then the serial port's lines, each after "serial: "
    trouble: str = ""  # a crash or a hang; the numbers below are then unknown
    status: int = 0
    memory_lost: int = 0
    stack_used: int = 0


def read_text(path):
    return path.read_text("latin-1") if path.exists() else ""


def prepare_disk(disk, runner, jobs):
    (disk / "S").mkdir(parents=True)
    (disk / "S/Startup-Sequence").write_text("SYS:runner\n")
    shutil.copy(runner, disk / "runner")
    for number, job in enumerate(jobs):
        shutil.copy(job.program, disk / f"{number}.program")
    lines = [f"{n}\n{n}.program\n{job.arguments}\n{job.options}\n" for n, job in enumerate(jobs)]
    (disk / "jobs").write_text("".join(lines), "latin-1")


def start(folder, settings):
    settings = {
        "base_dir": folder,
        "hard_drive_0": folder / "disk",
        "kickstart_file": "internal",
        "warp_mode": 1,
        "accuracy": 0,
        # Otherwise the disk has a thread, whose interrupts fs-uae can lose: a dos.library call then
        # never returns. See https://github.com/FrodeSolheim/fs-uae/issues/190.
        "deterministic": 1,
        "floppy_drive_volume": 0,
        "uae_sound_output": "none",
        "uae_gfx_framerate": 20,
        "window_width": 64,
        "window_height": 64,
        **settings,
    }
    config = folder / "config.fs-uae"
    config.write_text("[fs-uae]\n" + "".join(f"{k} = {v}\n" for k, v in settings.items()))
    with open(folder / "log", "w", encoding="utf-8") as log:
        return subprocess.Popen(
            ["fs-uae", config],
            env={**os.environ, **HEADLESS, "HOME": str(folder)},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )


def times_of(process):
    """The seconds that a process has run for, and those of the clock."""
    fields = pathlib.Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), time.monotonic()


def is_overdue(process, started):
    processor, clock = times_of(process)
    return processor - started[0] > PROCESSOR_PATIENCE or clock - started[1] > CLOCK_PATIENCE


def watch(emulator, disk, serial):
    """Waits until the emulator quits or a job hangs. Returns what came from the serial port."""
    received, finished, started = b"", 0, times_of(emulator)
    while not is_overdue(emulator, started):
        if select.select([serial], [], [], 0.1)[0]:
            received += os.read(serial, 65536)
        elif emulator.poll() is not None:
            break
        while (disk / f"{finished}.result").exists():
            finished, started = finished + 1, times_of(emulator)
    emulator.kill()
    emulator.wait()
    return received.decode("latin-1").replace("\r", "")


def read_outcome(disk, number, serial):
    serial = re.sub(r"^\[\w+\] .*\n", "", serial, flags=re.MULTILINE)  # the ROM's own chatter
    outcome = Outcome(read_text(disk / f"{number}.out") + textwrap.indent(serial, "serial: "))
    result = read_text(disk / f"{number}.result") or "the Amiga hung or reset"
    if result[0].isalpha():
        outcome.trouble = result.strip()
    else:
        outcome.status, outcome.memory_lost, outcome.stack_used = map(int, result.split())
    return outcome


def boot(folder, settings, runner, jobs):
    """Returns the outcomes of the jobs, up to the first that takes the machine down."""
    shutil.rmtree(folder, ignore_errors=True)
    disk = folder / "disk"
    prepare_disk(disk, runner, jobs)
    serial, cable = os.openpty()
    tty.setraw(cable)
    emulator = start(folder, {**settings, "serial_port": os.ttyname(cable)})
    by_job = watch(emulator, disk, serial).split("\f")[1:]
    os.close(serial)
    os.close(cable)
    if not (disk / "0.out").exists():
        raise SystemExit(f"fs-uae did not boot: see {folder / 'log'}")
    outcomes = []
    while len(outcomes) < len(jobs) and not (outcomes and outcomes[-1].trouble):
        outcomes.append(read_outcome(disk, len(outcomes), by_job.pop(0) if by_job else ""))
    return outcomes


def run(folder, settings, runner, jobs):
    """Returns an outcome for each job."""
    outcomes = []
    while len(outcomes) < len(jobs):
        outcomes += boot(folder.resolve(), settings, runner, jobs[len(outcomes) :])
    return outcomes

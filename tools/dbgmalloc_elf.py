"""The --elf option of dbgmalloc-report: turns the code addresses in the log of a firmware or an
Amiga program into source lines."""

import json
import re
import shutil
import struct
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

JsonObject = dict[str, Any]

# The prefixes of addr2line to try for each ELF machine, before LLVM's and the host's.
TOOL_PREFIXES = {
    4: ("m68k-amiga-elf-", "m68k-elf-", "m68k-linux-gnu-"),
    40: ("arm-none-eabi-", "arm-zephyr-eabi-"),
    243: ("riscv64-unknown-elf-", "riscv32-unknown-elf-", "riscv-none-elf-", "riscv64-zephyr-elf-"),
}
SECTION_IS_ALLOCATED = 2

# A terminal or a logger may put a time stamp before a line, so no pattern is anchored at its start.
ADDRESS_LINE = re.compile(
    r"(?<![\w+])(?:(?P<module>hunk\d)\+)?(?P<offset>0x[0-9a-f]+): (?P<level>error|warning|note): "
)
DIAGNOSTIC_LINE = re.compile(
    r"(?P<location>\S+?)(?::(?P<line>\d+))?: (?P<level>error|warning|note): (?P<text>.*?)"
    r"(?: \[dbgmalloc:(?P<kind>[a-z-]+)\])?\s*$"
)
NOTE_ROLES = {"freed": "freed", "allocated": "allocated", "detected": "found", "happened": "found"}
STACK_ROLES = ("found", "freed", "allocated")
RECORD_START = '{"version":'

# The library's inline definitions of libc's functions are not the program's frames.
LIBRARY_HEADER = re.compile(r"(^|/)(dbgmalloc\.h|internal/redirect/.*)$")


class SymbolizerError(Exception):
    """The ELF file or addr2line cannot be used."""


@dataclass(frozen=True)
class SourceLine:
    """`function` is empty if it is unknown, and so is `file` without debug information."""

    function: str
    file: str
    line: int


def read_elf_layout(path: str) -> tuple[int, list[str]]:
    """Returns the machine number, and the names of the non-empty sections that are loaded."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise SymbolizerError(f"cannot read {path}: {error.strerror}") from error
    if not data.startswith(b"\x7fELF"):
        raise SymbolizerError(f"{path} is not an ELF file")
    try:
        order, word = "<" if data[5] == 1 else ">", "I" if data[4] == 1 else "Q"
        machine, _, _, table, entry_size, count, names_index = struct.unpack_from(
            f"{order}18xH4x3{word}10x3H", data
        )
        sections = [
            struct.unpack_from(f"{order}I4x4{word}", data, table + index * entry_size)
            for index in range(count)
        ]
        names_offset = sections[names_index][3]
        return machine, [
            data[names_offset + name : data.index(0, names_offset + name)].decode(errors="replace")
            for name, flags, _, _, size in sections
            if flags & SECTION_IS_ALLOCATED and size
        ]
    except (struct.error, IndexError, ValueError) as error:
        raise SymbolizerError(f"{path} is truncated or has no section table") from error


def shorten_path(file: str) -> str:
    path = Path(file)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else file


class Symbolizer:
    """Looks addresses up in the ELF file at `path`, with the program `addr2line` if it is given."""

    def __init__(self, path: str, addr2line: str | None) -> None:
        machine, self.sections = read_elf_layout(path)
        prefixes = (*TOOL_PREFIXES.get(machine, ()), "llvm-", "")
        names = [addr2line] if addr2line else [f"{prefix}addr2line" for prefix in prefixes]
        tool = next((name for name in names if shutil.which(name)), None)
        if not tool:
            raise SymbolizerError(f"cannot find {names[0]}; name the program with --addr2line")
        self.command = [tool, "--functions", "--inlines", "--demangle", f"--exe={path}"]
        self.results: dict[tuple[str, str], list[SourceLine]] = {}

    def find_lines(self, module: str, offset: str) -> list[SourceLine]:
        """Returns the lines of an address and of the calls that are inlined there, innermost first.
        `module` is empty, or "hunkN" for an offset in the Nth section."""
        if (module, offset) not in self.results:
            self.results[module, offset] = self.run_addr2line(module, offset)
        return self.results[module, offset]

    def run_addr2line(self, module: str, offset: str) -> list[SourceLine]:
        command = [*self.command, offset]
        if module:
            hunks = {f"hunk{index}": name for index, name in enumerate(self.sections)}
            if module not in hunks:
                return []
            command.append(f"--section={hunks[module]}")
        result = subprocess.run(command, capture_output=True, errors="replace", check=False)
        if result.returncode:
            raise SymbolizerError(f"{command[0]} failed: {result.stderr.strip()}")
        output = result.stdout.splitlines()
        lines = []
        for function, location in zip(output[::2], output[1::2], strict=False):
            match = re.match(r"(.*):([1-9]\d*)", location)
            file, line = (shorten_path(match[1]), int(match[2])) if match else ("", 0)
            if (file or function != "??") and not LIBRARY_HEADER.search(file):
                lines.append(SourceLine("" if function == "??" else function, file, line))
        return lines

    def count_unresolved_addresses(self) -> int:
        return sum(not lines or not lines[0].file for lines in self.results.values())


def name_function(note: str, function: str) -> str:
    """Puts `function` in the place of the word "here" in `note`."""
    preposition = "" if note.startswith("  called from") else "in "
    return note.replace(" here", f" {preposition}{function}", 1) if function else note


def symbolize_text_line(symbolizer: Symbolizer, text: str) -> Iterator[str]:
    match = ADDRESS_LINE.search(text)
    lines = symbolizer.find_lines(match["module"] or "", match["offset"]) if match else []
    if not match or not lines:
        yield text
        return
    prefix, message = text[: match.start()], text[match.end() :]
    is_frame = "[dbgmalloc:" not in message
    address = text[match.start() : match.end("offset")]
    for source in lines if is_frame else lines[:1]:
        location = f"{source.file}:{source.line}" if source.file else address
        message = name_function(message, source.function) if is_frame else message
        yield f"{prefix}{location}: {match['level']}: {message}"
        message = "  called from here"


def symbolize_frame(symbolizer: Symbolizer, frame: JsonObject) -> list[JsonObject]:
    offset = frame.get("offset", "")
    if frame.get("file") or not re.fullmatch("0x[0-9a-f]+", offset):
        return [frame]
    lines = symbolizer.find_lines(str(frame.get("module", "")), offset)
    return [frame | vars(source) for source in lines] or [frame]


def symbolize_record(symbolizer: Symbolizer, text: str) -> str:
    """Returns a malformed record unchanged, for the reader of JSON logs to diagnose."""
    prefix, start, rest = text.partition(RECORD_START)
    try:
        record = json.loads(start + rest)
        for role in record.keys() & STACK_ROLES:
            record[role] = [new for old in record[role] for new in symbolize_frame(symbolizer, old)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return text
    return prefix + json.dumps(record, separators=(",", ":"))


def symbolize_log(symbolizer: Symbolizer, lines: Iterable[str]) -> Iterator[str]:
    """Yields all `lines`, the program's own included, with their addresses replaced."""
    for text in lines:
        if RECORD_START in text:
            yield symbolize_record(symbolizer, text)
        else:
            yield from symbolize_text_line(symbolizer, text)


def parse_location(match: re.Match[str]) -> JsonObject:
    function = re.match(r" *(?:called from|\w+ in) (?!here\b)(.+?)(?:, in .*)?$", match["text"])
    frame: JsonObject = {"function": function[1]} if function and not match["kind"] else {}
    if match["line"]:
        return frame | {"file": match["location"], "line": int(match["line"])}
    module, _, offset = match["location"].rpartition("+")
    return frame | ({"module": module, "offset": offset} if offset.startswith("0x") else {})


def extract_records(lines: Iterable[str]) -> Iterator[str]:
    """Yields a JSON record for each report in `lines`, and skips the program's own output."""
    record: JsonObject = {}
    stack: list[JsonObject] = []
    for text in lines:
        match = DIAGNOSTIC_LINE.search(text) if ": " in text else None
        if RECORD_START in text:
            yield text[text.index(RECORD_START) :]
        elif match and match["kind"]:
            if record:
                yield json.dumps(record)
            location = parse_location(match)
            record = {"version": 1, "kind": match["kind"], "level": match["level"], **location}
            record["message"], stack = match["text"], [location]
            if match["kind"] not in ("leak", "reachable"):
                record["found"] = stack
        elif match and match["level"] == "note":
            if role := NOTE_ROLES.get(match["text"].partition(" ")[0]):
                stack = [parse_location(match)]
                record = record and record | {role: stack}
            elif match["text"].startswith("  called from"):
                stack.append(parse_location(match))
    if record:
        yield json.dumps(record)

#!/usr/bin/env python3
"""Checks that each file of the library includes only its own layer and lower ones.

Run it at the top of the tree. docs/design.md describes the layers.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the lowest layer to the highest. Each entry is a module: a directory, or a few files.
LAYERS: list[list[tuple[str, ...]]] = [
    [("port/target.h",)],
    [("dbgmalloc.h", "internal/redirect/")],
    [("port/",)],
    [("internal/base/",)],
    [("internal/heap/",)],
    [("internal/stack/",)],
    [("internal/report/",)],
    [("internal/verify/", "shadow.c", "quarantine.c")],
    [("internal/allocator/",)],
    [("internal/libc/",), ("internal/leak/",), ("internal/pool/",), ("internal/tools/",)],
    [("internal/access/",), ("internal/amiga/",), ("internal/uninit/",)],
    [("internal/crash/",)],
    [("internal/runtime/",)],
    [("dbgmalloc.c", "internal/sources.h", "port/new_delete.cpp"), ("port/freertos/",)],
]

INCLUDE_PATTERN = re.compile(r'^\s*#\s*include\s+"([^"]+)"')


def find_module(path: str) -> tuple[int, tuple[str, ...]]:
    """Returns the layer index and the module that has the longest prefix of `path`."""
    matches = [
        (len(prefix), index, module)
        for index, layer in enumerate(LAYERS)
        for module in layer
        for prefix in module
        if path.startswith(prefix)
    ]
    if not matches:
        sys.exit(f"{path}: error: not in any layer of {sys.argv[0]}")
    _, index, module = max(matches)
    return index, module


def is_allowed(source: str, target: str) -> bool:
    """Returns whether the file `source` may include the file `target`."""
    source_layer, source_module = find_module(source)
    target_layer, target_module = find_module(target)
    if source_module == ("port/",) and target.startswith("internal/"):
        return False
    return target_layer < source_layer or target_module == source_module


def find_violations(path: Path) -> Iterator[str]:
    """Yields a message for each #include line of `path` that is not allowed."""
    for line_number, line in enumerate(path.read_text().splitlines(), 1):
        if match := INCLUDE_PATTERN.match(line):
            target = os.path.normpath(path.parent / match[1])
            if not is_allowed(str(path), target):
                yield f"{path}:{line_number}: error: includes {target}, which is not below it"


def main() -> int:
    paths = [*Path().glob("*.[ch]"), *Path("internal").rglob("*.*"), *Path("port").rglob("*.*")]
    violations = [message for path in sorted(paths) for message in find_violations(path)]
    for message in violations:
        print(message, file=sys.stderr)
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())

"""Builds each benchmark program for each contender, under build/bench."""
import functools
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
HERE = TOP / "tests/bench"
OUT = TOP / "build/bench"
SOURCES = TOP / "build/sources"

COMMON = ["-O2", "-g", "-w", "-fno-omit-frame-pointer", "-pthread"]
OURS = ["-I", str(TOP), "-include", "dbgmalloc.h"]


def progress(text):
    """Shows one line that the next overwrites, on a terminal."""
    print(f"\r\033[K{text}" if sys.stderr.isatty() else text + "\n", end="", file=sys.stderr, flush=True)


def output_of(*command, cwd=TOP):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def fetched(package):
    output_of(TOP / "tests/real/fetch-source", package, SOURCES / package)
    return SOURCES / package


def duktape():
    top = fetched("duktape")
    return ([top / "src/duktape.c", top / "examples/cmdline/duk_cmdline.c",
             top / "extras/print-alert/duk_print_alert.c"],
            [f"-I{top}/src", f"-I{top}/extras/print-alert", "-DDUK_CMDLINE_PRINTALERT_SUPPORT"])


def jq():
    source = fetched("jq") / "src"
    generated = OUT / "jq-include"
    (generated / "src").mkdir(parents=True, exist_ok=True)
    (generated / "src/version.h").write_text('#define JQ_VERSION "bench"\n')
    (generated / "src/builtin.inc").write_text(json.dumps((source / "builtin.jq").read_text()))
    return ([path for path in sorted(source.glob("*.c")) if path.name != "inject_errors.c"],
            [f"-I{generated}", f"-I{source.parent}", "-D_GNU_SOURCE", "-DIEEE_8087",
             "-DHAVE_MEMMEM", "-DHAVE_MKSTEMP", "-DHAVE_ALLOCA_H"])


def sqlite():
    top = fetched("sqlite3")
    generated = OUT / "sqlite-amalgamation"
    if not (generated / "sqlite3.c").exists():
        generated.mkdir(parents=True, exist_ok=True)
        output_of(top / "configure", "--disable-tcl", cwd=generated)
        output_of("make", "-s", "sqlite3.c", cwd=generated)
    return ([generated / "sqlite3.c", top / "test/speedtest1.c"],
            [f"-I{generated}", "-DSQLITE_OMIT_LOAD_EXTENSION"])


def tinyxml2():
    top = fetched("tinyxml2")
    return [top / "tinyxml2.cpp", HERE / "xml_documents.cpp"], [f"-I{top}", "-std=c++23"]


def cjson():
    top = fetched("cjson")
    return [top / "cJSON.c", HERE / "json_threads.c"], [f"-I{SOURCES}", "-std=gnu23"]


def lua():
    source = fetched("lua5.4") / "src"
    generated = OUT / "lua-include"
    generated.mkdir(parents=True, exist_ok=True)
    (generated / "lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH ""\n')
    return ([path for path in sorted(source.glob("*.c")) if path.name != "luac.c"],
            [f"-I{generated}", "-DLUA_USE_POSIX"])


PROGRAMS = {"workloads": lambda: ([HERE / "workloads.c"], ["-std=gnu23", "-fno-builtin"]),
            "paths": lambda: ([HERE / "paths.c"], ["-std=gnu23", "-fno-builtin", f"-I{TOP}"]),
            "operators": lambda: ([HERE / "operators.cpp"], ["-std=c++23"]),
            "duktape": duktape, "jq": jq, "sqlite": sqlite,
            "tinyxml2": tinyxml2, "cjson": cjson, "lua": lua}


@functools.cache
def access_flags():
    return output_of(TOP / "tools/access-flags", "gcc").split()


@functools.cache
def uninit_flags():
    return output_of(TOP / "tools/uninit-flags", "clang-22").split()


def recipe(build):
    """The compiler, the program's flags, the library's flags (None for none), and the link's."""
    return {
        "plain": ("gcc", ["-DDBGMALLOC_DISABLE"], None, []),
        "asan-link": ("gcc", ["-DDBGMALLOC_DISABLE"], None, ["-fsanitize=address"]),
        "asan": ("gcc", ["-DDBGMALLOC_DISABLE", "-fsanitize=address"], None, ["-fsanitize=address"]),
        "msan": ("clang-22", ["-DDBGMALLOC_DISABLE", "-fsanitize=memory", "-fsanitize-recover=memory"],
                 None, ["-fsanitize=memory"]),
        "msan-origins": ("clang-22", ["-DDBGMALLOC_DISABLE", "-fsanitize=memory", "-fsanitize-recover=memory",
                                      "-fsanitize-memory-track-origins=2"], None, ["-fsanitize=memory"]),
        "uninit": ("clang-22", OURS + uninit_flags(), [], []),
        "ours": ("gcc", OURS, [], []),
        "ours-O0": ("gcc", OURS, ["-O0"], []),
        "ours-no-fp": ("gcc", OURS + ["-fomit-frame-pointer"], [], []),
        "access": ("gcc", OURS + access_flags(), [], []),
    }[build]


def compiled(compiler, flags, source):
    """An object file, named for its flags and its preprocessed text so that it is built once."""
    command = [compiler, *COMMON, *flags]
    text = subprocess.run([*command, "-E", "-P", source], check=True, stdout=subprocess.PIPE).stdout
    target = OUT / "objects" / (hashlib.sha1(repr(command).encode() + text).hexdigest() + ".o")
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        output_of(*command, "-c", source, "-o", target.with_suffix(".part"))
        shutil.move(target.with_suffix(".part"), target)
    return target


@functools.cache
def executable(program, build):
    progress(f"building {program} for {build}")
    compiler, flags, library_flags, link_flags = recipe(build)
    sources, program_flags = PROGRAMS[program]()
    objects = [compiled(compiler, flags + program_flags, source) for source in sources]
    is_cxx = any(source.suffix == ".cpp" for source in sources)
    if library_flags is not None:
        objects.append(compiled(compiler, library_flags, TOP / "dbgmalloc.c"))
        if is_cxx:
            objects.append(compiled(compiler, library_flags, TOP / "port/new_delete.cpp"))
    target = OUT / f"{program}-{build}"
    output_of(compiler, "-pthread", *link_flags, "-o", target, *objects, "-lm",
              *(["-lstdc++"] if is_cxx else []))
    return target

#!/usr/bin/env python3
"""Generates the bindings and wrappers of the calls in calls.def, which describes its own format."""

import argparse
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROW_PATTERN = re.compile(r"(\w+) (\w+)\((.*)\);((?: large_file| glibc| custom| c23=\w+)*)")
SCALAR_TYPES = {"int", "unsigned", "long", "size_t", "double", "float", "void"}
HANDLE_TYPES = {"handle", "memory_stream"}

# For each group: the condition on `result` for success, and the result of a rejected call.
FAILURES = {
    "-1": ("(long)result != -1", "-1"),
    "NULL": ("result != NULL", "0"),
    "0": ("result != 0", "0"),
    "nonzero": ("result == 0", "EFAULT"),
    "none": ("1", "0"),
}

# The rules that have nothing to do after the call.
PRECHECK_RULES = set(
    """read modify string strings integer real descriptor_set output_vectors output_message
    variable_name command kept_variable stream unmapped""".split()
)

GLIBC = "defined DBGMALLOC_GLIBC"
GLIBC_C23 = "defined DBGMALLOC_GLIBC_2_38"


@dataclass(frozen=True)
class Call:
    name: str
    result_type: str
    arguments: list[str]
    failure: str
    attributes: dict[str, str]


@dataclass(frozen=True)
class Symbol:
    """A libc symbol of a call. An aliased symbol has a `substitute` with the same behaviour."""

    name: str
    condition: str = ""
    substitute: str = ""


def read_table(path: Path) -> list[Call]:
    calls = []
    failure = ""
    for line_number, line in enumerate(path.read_text().splitlines(), 1):
        if line.strip("[]") in FAILURES:
            failure = line.strip("[]")
        elif line and not line.startswith("#"):
            match = ROW_PATTERN.fullmatch(line)
            if not match or not failure:
                sys.exit(f"{path}:{line_number}: expected a group, or a row inside a group")
            arguments = re.findall(r"[.\w]+(?:\([^)]*\))?", match[3])
            attributes = dict(word.partition("=")[::2] for word in match[4].split())
            calls.append(Call(match[2], match[1], arguments, failure, attributes))
    return calls


def get_symbols(call: Call) -> list[Symbol]:
    if substitute := call.attributes.get("c23"):
        return [
            Symbol(call.name, f"!{GLIBC_C23}"),
            Symbol(call.name, GLIBC_C23, substitute),
            Symbol(f"__isoc23_{call.name}", GLIBC_C23, f"__isoc23_{substitute}"),
        ]
    symbols = [Symbol(call.name, GLIBC if "glibc" in call.attributes else "")]
    if "large_file" in call.attributes:
        symbols.append(Symbol(f"{call.name}64", GLIBC, call.name))
    return symbols


def get_c_type(name: str) -> str:
    name = name.removeprefix("...")
    return name if name in SCALAR_TYPES else "void *"


def format_rule(argument_index: int, argument: str) -> str:
    """Returns an initialiser of struct argument_rule. An operand $N is encoded as -N."""
    kind, *operands = re.split(r"\(|, ", argument.removesuffix(")"))
    size = count = "1"
    if kind in ("acquire", "release"):
        size = f"sizeof({operands[0]})" if operands else "0"
        count = f"offsetof({', '.join(operands)})" if operands else "0"
    elif operands:
        size = operands[0] if operands[0].startswith("$") else f"sizeof({operands[0]})"
        count = operands[1] if len(operands) > 1 else "1"
    return f"{{RULE_{kind.upper()}, {argument_index}, {size}, {count}}}".replace("$", "-")


def get_rules(call: Call) -> list[tuple[int, str]]:
    rules = [
        (index, argument)
        for index, argument in enumerate(call.arguments)
        if get_c_type(argument) == "void *" and argument != "pointer"
    ]
    if call.result_type in HANDLE_TYPES:
        rules.append((0, f"return_{call.result_type}"))
    return rules


def format_wrapper(call: Call, symbol: Symbol) -> list[str]:
    if "custom" in call.attributes:
        return []
    result_type = get_c_type(call.result_type)
    names = [f"argument{index}" for index in range(len(call.arguments))]
    parameters = [
        f"{get_c_type(text)} {name}" for text, name in zip(call.arguments, names, strict=True)
    ]
    locals_and_setup = []
    if call.arguments and call.arguments[-1].startswith("..."):
        locals_and_setup = [
            f"    {parameters[-1]};",
            f"    GET_OPTIONAL_ARGUMENT({names[-1]}, {names[-2]});",
        ]
        parameters[-1] = "..."
    signature = ", ".join(parameters) or "void"
    wrapper = f"dbgmalloc_{symbol.name}"
    callee = f"libc_symbol_{symbol.name}"
    lines = [f'{result_type} {callee}({signature}) __asm__("{symbol.name}");']
    if symbol.substitute:
        substitute = f"libc_substitute_{symbol.name}"
        lines.append(f'{result_type} {substitute}({signature}) __asm__("{symbol.substitute}");')
        callee = f"(IS_ALIAS({callee}, {wrapper}) ? {substitute} : {callee})"

    rules = get_rules(call)
    initialisers = "".join(f"{format_rule(*rule)}, " for rule in rules)
    success, rejection = FAILURES[call.failure]
    has_result = result_type != "void"
    lines += [
        f"DEFINE_WRAPPER({result_type} {wrapper}({signature}))",
        "{",
        f"    static const struct argument_rule rules[] = {{{initialisers}END_OF_RULES}};",
        "    struct described_call state;",
        *[f"    {result_type} result;"] * has_result,
        *locals_and_setup,
        *(f"    state.arguments[{index}] = (uptr){name};" for index, name in enumerate(names)),
        f'    if (!BEGIN_DESCRIBED_CALL(state, "{call.name}", rules))',
        f"        return ({result_type})(long){rejection};" if has_result else "        return;",
        f"    {'result = ' * has_result}{callee}({', '.join(names)});",
    ]
    if any(argument.partition("(")[0] not in PRECHECK_RULES for _, argument in rules):
        value = "0" if call.failure == "none" else "(uptr)result"
        lines.append(f"    end_described_call(&state, {value}, {success});")
    return [*lines, *["    return result;"] * has_result, "}"]


def format_symbols(
    calls: list[Call], format_symbol: Callable[[Call, Symbol], list[str]]
) -> list[str]:
    """Formats each symbol of `calls`. The symbols with one condition share an #if."""
    sections: dict[str, list[str]] = {}
    for call in calls:
        for symbol in get_symbols(call):
            sections.setdefault(symbol.condition, []).extend(format_symbol(call, symbol))
    lines = []
    for condition, body in sections.items():
        lines += [f"#if {condition}", *body, "#endif"] if condition and body else body
    return lines


def guard_renaming(call: Call, lines: list[str]) -> list[str]:
    """Omits `lines` if the function has a label, which would conflict with a later declaration."""
    if "large_file" in call.attributes:
        return ["#ifndef DBGMALLOC_LARGE_FILE_LABELS", *lines, "#endif"]
    return lines


def format_binding(call: Call, symbol: Symbol) -> list[str]:
    if symbol.substitute:
        return [f'DBGMALLOC_ALIAS_LABEL("{symbol.name}")']
    return guard_renaming(call, [f"#pragma redefine_extname {call.name} dbgmalloc_{call.name}"])


def format_unbinding(call: Call, symbol: Symbol) -> list[str]:
    if symbol.substitute:
        return []
    alias = f"dbgmalloc_libc_{call.name}"
    lines = [f"#pragma redefine_extname {alias} {call.name}", f"#define {call.name} {alias}"]
    return guard_renaming(call, lines)


OUTPUTS = {
    "redirect/generated/call_bindings.h": format_binding,
    "redirect/generated/call_unbindings.h": format_unbinding,
    "libc/generated/call_wrappers.h": format_wrapper,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="the library's internal/ directory")
    parser.add_argument("--check", action="store_true", help="fail if an output is out of date")
    options = parser.parse_args()

    calls = read_table(options.directory / "redirect/calls.def")
    for file_name, format_symbol in OUTPUTS.items():
        path = options.directory / file_name
        lines = [
            "/* Generated from calls.def by tools/generate_calls.py. Do not edit. */",
            "/* clang-format off */",
            *format_symbols(calls, format_symbol),
            "/* clang-format on */\n",
        ]
        if path.exists() and path.read_text() == "\n".join(lines):
            continue
        if options.check:
            sys.exit(f"{path} is out of date; run `make generate`")
        path.write_text("\n".join(lines))


if __name__ == "__main__":
    main()

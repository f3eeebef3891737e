"""Reads functions.def, and formats what several generated headers share."""

import itertools
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROLES = ("heap", "copy", "check")

# For each attribute, the pattern that its value must match. A flag has an empty value.
GROUP_ATTRIBUTES = {"role": "|".join(ROLES), "if": r"\w+", "reserved": ""}
FUNCTION_ATTRIBUTES = {
    "site": r"\w+,\w+",
    "site_unless": r"\w+",
    "site_label": "",
    "c89": "",
    "builtin": "",
    "fortified": "typeof|call|prototype",
    "fortified_if": r"\w+",
    "bound": r"\w+,\w+",
    "member": "",
    "chk": r"\w+(,\w+)+",
    "inline_only": "",
    "bsd_macro": "",
    "darwin_label": "",
}


@dataclass(frozen=True)
class Declarator:
    """A name and its type. The ellipsis has the type `...` and an empty name."""

    type: str
    name: str


@dataclass(frozen=True)
class Group:
    name: str
    attributes: dict[str, str]


@dataclass(frozen=True)
class Function:
    name: str
    return_type: str
    parameters: list[Declarator]
    group: Group
    attributes: dict[str, str]

    @property
    def is_variadic(self) -> bool:
        return self.parameters[-1].type == "..."

    @property
    def id(self) -> str:
        return f"DBGMALLOC_ID_{self.name}"

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.name for parameter in self.parameters if parameter.name]

    def get_parameter_type(self, name: str) -> str:
        return self.parameters[self.parameter_names.index(name)].type

    def get_operands(self, attribute: str) -> list[str]:
        """Returns the comma-separated values of `attribute`, or an empty list."""
        return self.attributes[attribute].split(",") if attribute in self.attributes else []


def parse_attributes(text: str, patterns: dict[str, str]) -> dict[str, str]:
    attributes = {}
    for word in text.split():
        name, _, value = word.partition("=")
        if name not in patterns or not re.fullmatch(patterns[name], value):
            raise ValueError(f"invalid attribute '{word}'")
        attributes[name] = value
    return attributes


def parse_declarator(text: str) -> Declarator:
    match = re.fullmatch(r"\s*(\.\.\.|\w.*[ *])(\w*)", text)
    if not match:
        raise ValueError(f"expected a type and a name in '{text}'")
    return Declarator(match[1].strip(), match[2])


def parse_group(line: str) -> Group:
    name, _, text = line[1:].partition("]")
    attributes = parse_attributes(text, GROUP_ATTRIBUTES)
    if "role" not in attributes:
        raise ValueError(f"group {name} has no role")
    return Group(name, attributes)


def parse_function(line: str, group: Group | None) -> Function:
    match = re.fullmatch(r"([^(]+)\((.+)\);(.*)", line)
    if not match or not group:
        raise ValueError("expected 'prototype; attributes' inside a group")
    result = parse_declarator(match[1])
    parameters = [parse_declarator(text) for text in match[2].split(",")]
    attributes = parse_attributes(match[3], FUNCTION_ATTRIBUTES)
    return Function(result.name, result.type, parameters, group, attributes)


def read_table(path: Path) -> list[Function]:
    functions: list[Function] = []
    group = None
    for line_number, line in enumerate(path.read_text().splitlines(), 1):
        try:
            if line.startswith("["):
                group = parse_group(line)
            elif line and not line.startswith("#"):
                functions.append(parse_function(line, group))
        except ValueError as error:
            sys.exit(f"{path}:{line_number}: {error}")
    return functions


def select_functions(functions: list[Function], attribute: str) -> list[Function]:
    return [function for function in functions if attribute in function.attributes]


def format_conditionally(
    functions: list[Function],
    format_function: Callable[[Function], list[str]],
    get_extra_condition: Callable[[Function], str] = lambda _: "",
) -> list[str]:
    """Formats each function under its conditions. Neighbours share an #if where they can."""

    def get_condition(function: Function) -> str:
        macro = function.group.attributes.get("if")
        terms = [f"defined {macro}" if macro else "", get_extra_condition(function)]
        return " && ".join(filter(None, terms))

    lines = []
    for condition, members in itertools.groupby(functions, get_condition):
        body = [line for function in members for line in format_function(function)]
        lines += [f"#if {condition}", *body, "#endif"] if condition else body
    return lines


def format_site_macro(function: Function, has_bound: bool = False, prefix: str = "") -> list[str]:
    """Defines the site macro of `function`, under its name with `prefix`."""
    name = prefix + function.name
    header, signature = function.get_operands("site")
    count = len(function.parameters)
    arity = f"{count - 1}_UP" if function.is_variadic else count
    rewrite, operand = ("BOUND", "(~, ##__VA_ARGS__)") if has_bound else ("SITE", signature)
    operands = f"{function.name}, {header}, {arity}, {operand}, __VA_ARGS__"
    body = f"{name}(DBGMALLOC_WITH_{rewrite}({operands}))"
    if "site_label" in function.attributes:
        body += f" DBGMALLOC_LABEL({name}, __VA_ARGS__)"
    macro = function.attributes.get("site_unless")
    test = f"#if !defined {name} && !defined {macro}" if macro else f"#ifndef {name}"
    return [test, f"#define {name}(...) {body}", "#endif"]

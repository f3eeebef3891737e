#!/usr/bin/env python3
"""Generates the per-function headers of the redirection from functions.def.

functions.def describes its own format. To add an attribute, add its name to FUNCTION_ATTRIBUTES
in redirect_table.py, and read it in the generator that needs it.
"""

import argparse
import itertools
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from redirect_bounds import (
    format_bounded_definition,
    generate_bound_macros,
    generate_clang_bindings,
    generate_fortify_hooks,
)
from redirect_table import (
    ROLES,
    Function,
    format_conditionally,
    format_site_macro,
    read_table,
    select_functions,
)

LINE_WIDTH = 100

# Spellings of types that need no system header.
HEADERLESS_TYPES = {
    "size_t": "DBGMALLOC_SIZE_T",
    "ssize_t": "DBGMALLOC_SSIZE_T",
    "wchar_t *": "DBGMALLOC_WCHAR_T *",
    "sighandler_t": "void *",
}


def format_list_macro(name: str, items: Iterable[str]) -> list[str]:
    """Returns the definition of the macro `name(X)`, wrapped at LINE_WIDTH."""
    lines = [f"#define {name}(X)"]
    for item in items:
        if len(f"{lines[-1]} {item} \\") > LINE_WIDTH:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += f" {item}"
    return lines


def format_wrapper_prototype(function: Function) -> str:
    """Omits the parameter names, which a program may have defined as macros."""
    types = ", ".join(parameter.type for parameter in function.parameters)
    separator = "" if function.return_type.endswith("*") else " "
    return f"{function.return_type}{separator}dbgmalloc_{function.name}({types});"


def format_rename(function: Function) -> list[str]:
    return [f"#undef {function.name}", f"#define {function.name} dbgmalloc_{function.name}"]


def generate_function_lists(functions: list[Function]) -> list[str]:
    """Lists of X(return type, name): one for each group, and their unions."""
    lines = []
    groups = []
    for group, members in itertools.groupby(functions, lambda function: function.group):
        groups.append(group)
        macro = f"DBGMALLOC_{group.name}_FUNCTIONS"
        items = (
            f"X({HEADERLESS_TYPES.get(f.return_type, f.return_type)}, {f.name})" for f in members
        )
        definition = format_list_macro(macro, items)
        if condition := group.attributes.get("if"):
            definition = [
                f"#ifdef {condition}",
                *definition,
                "#else",
                f"#define {macro}(X)",
                "#endif",
            ]
        lines += definition

    unions = {
        f"DBGMALLOC_ROLE_{role.upper()}_FUNCTIONS": [
            g for g in groups if g.attributes["role"] == role
        ]
        for role in ROLES
    }
    unions["DBGMALLOC_RESERVED_FUNCTIONS"] = [g for g in groups if "reserved" in g.attributes]
    unions["DBGMALLOC_FUNCTIONS"] = groups
    for macro, subset in unions.items():
        lines += format_list_macro(macro, (f"DBGMALLOC_{g.name}_FUNCTIONS(X)" for g in subset))
    items = (f"X(~, {function.name})" for function in select_functions(functions, "darwin_label"))
    return lines + format_list_macro("DBGMALLOC_DARWIN_LABEL_FUNCTIONS", items)


def generate_site_macros(functions: list[Function]) -> list[str]:
    """The site macros. A name that the program has defined as a macro is left alone."""
    return format_conditionally(select_functions(functions, "site"), format_site_macro)


def format_c89_site_macro(function: Function) -> list[str]:
    signature = function.attributes["site"].split(",")[1]
    index = {"SECOND": 1, "THIRD": 2}.get(signature.split("_")[0], 0)
    kind = "SIZE" if signature.endswith("SIZE") else "POINTER"
    names = [parameter.name for parameter in function.parameters]
    arguments = names.copy()
    arguments[index] = f"DBGMALLOC_RECORD_{kind}({function.name}, {names[index]})"
    wrapper = f"dbgmalloc_{function.name}"
    return [f"#define {wrapper}({', '.join(names)}) {wrapper}({', '.join(arguments)})"]


def generate_c89_macros(functions: list[Function]) -> list[str]:
    """For c89.h: prototypes and renaming macros, then site macros. C89 has no variadic macros."""
    renamed = select_functions(functions, "c89")
    with_site = [f for f in select_functions(renamed, "site") if not f.is_variadic]
    return [
        *format_conditionally(renamed, lambda f: [format_wrapper_prototype(f), *format_rename(f)]),
        "#ifdef DBGMALLOC_RECORD_SIZE",
        *format_conditionally(with_site, format_c89_site_macro),
        "#endif",
    ]


def format_fortify_rename(function: Function) -> list[str]:
    name = function.name
    form = function.attributes["fortified"]
    if form == "prototype":
        declaration = format_wrapper_prototype(function).replace("va_list", "__builtin_va_list")
    else:
        declaration = f"extern __typeof__({name}) dbgmalloc_{name};"
    lines = [declaration, "#ifndef __clang__", *format_bounded_definition(function), "#endif"]
    if form == "call":
        return [*lines, f"#undef {name}", f"#define {name}(...) dbgmalloc_{name}(__VA_ARGS__)"]
    return [*lines, *format_rename(function)]


def generate_fortify_macros(functions: list[Function]) -> list[str]:
    """For fortify.h: declares the wrappers, and renames glibc's fortified functions to them."""

    def get_declared_condition(function: Function) -> str:
        macro = function.attributes.get("fortified_if")
        return f"defined {macro}" if macro else ""

    fortified = select_functions(functions, "fortified")
    return format_conditionally(fortified, format_fortify_rename, get_declared_condition)


def generate_bsd_undefs(functions: list[Function]) -> list[str]:
    """For bsd.h: removes the macros of fortified system headers."""
    return [f"#undef {function.name}" for function in select_functions(functions, "bsd_macro")]


def generate_site_undefs(functions: list[Function]) -> list[str]:
    """For unbind.h: removes the site macros."""
    return [f"#undef {function.name}" for function in select_functions(functions, "site")]


def generate_libc_aliases(functions: list[Function]) -> list[str]:
    """For unbind.h: renames each function to an alias of libc's symbol, unless a label binds it."""
    aliased = [function for function in functions if "builtin" not in function.attributes]
    aliased.sort(key=lambda function: "darwin_label" in function.attributes)
    return format_conditionally(
        aliased,
        lambda f: [f"#define {f.name} dbgmalloc_libc_{f.name}"],
        lambda f: "!defined DBGMALLOC_DARWIN" if "darwin_label" in f.attributes else "",
    )


# Each function's docstring becomes its header's opening comment.
GENERATORS: dict[str, Callable[[list[Function]], list[str]]] = {
    "function_lists.h": generate_function_lists,
    "site_macros.h": generate_site_macros,
    "bound_macros.h": generate_bound_macros,
    "fortify_hooks.h": generate_fortify_hooks,
    "clang_bindings.h": generate_clang_bindings,
    "c89_macros.h": generate_c89_macros,
    "fortify_macros.h": generate_fortify_macros,
    "bsd_undefs.h": generate_bsd_undefs,
    "site_undefs.h": generate_site_undefs,
    "libc_aliases.h": generate_libc_aliases,
}


def generate_header(file_name: str, functions: list[Function]) -> str:
    generate = GENERATORS[file_name]
    lines = [
        "/* Generated from functions.def by tools/generate_redirects.py. Do not edit.",
        f"   {generate.__doc__} */",
        "/* clang-format off */",
        *generate(functions),
        "/* clang-format on */",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="the directory that holds functions.def")
    parser.add_argument("--check", action="store_true", help="fail if generated/ is out of date")
    options = parser.parse_args()

    functions = read_table(options.directory / "functions.def")
    for file_name in GENERATORS:
        path = options.directory / "generated" / file_name
        expected = generate_header(file_name, functions)
        if path.exists() and path.read_text() == expected:
            continue
        if options.check:
            sys.exit(f"{path} is out of date; run `make generate`")
        path.write_text(expected)


if __name__ == "__main__":
    main()

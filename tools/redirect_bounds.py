"""Generates the headers that pass object sizes and _FORTIFY_SOURCE's rules to the wrappers."""

import re
from collections.abc import Iterable

from redirect_table import Function, format_conditionally, format_site_macro, select_functions

# Spellings of glibc's types that need no system header.
GLIBC_TYPES = {
    "size_t": "DBGMALLOC_UINTPTR_T",
    "ssize_t": "__PTRDIFF_TYPE__",
    "wchar_t": "DBGMALLOC_WCHAR_T",
    "off_t": "long",
    "off64_t": "__INT64_TYPE__",
    "socklen_t": "unsigned",
    "va_list": "__builtin_va_list",
    "FILE": "struct _IO_FILE",
    "struct sockaddr": "void",
}


def format_signature(function: Function, arguments: Iterable[str]) -> str:
    """Defines the macro with which DBGMALLOC_WITH_BOUND() rewrites a call to `arguments`."""
    ellipsis, rest = (", ...", ", ##__VA_ARGS__") if function.is_variadic else ("", "")
    parameters = f"raw, {', '.join(function.parameter_names)}{ellipsis}"
    macro = f"DBGMALLOC_BOUND_SIGNATURE_{function.name}({parameters})"
    return f"#define {macro} {', '.join(arguments)}{rest}"


def format_bound_signature(function: Function) -> str:
    """Defines the signature that records the site and the bound of a call to `function`."""
    names = function.parameter_names
    destination, extent = function.get_operands("bound")
    kind = "MEMBER" if "member" in function.attributes else "OBJECT"
    sizes = f"DBGMALLOC_SIZES_{kind}(DBGMALLOC_RAW_{names.index(destination)} raw)"
    extent_kind = "POINTER" if "*" in function.get_parameter_type(extent) else "SIZE"
    recorders = {
        destination: "DESTINATION",
        extent: "EXTENT_FORMAT" if extent == "format" else f"EXTENT_{extent_kind}",
    }
    arguments = dict(zip(names, names, strict=True))
    if function.attributes["site"].endswith("FORMAT"):
        arguments["format"] = "DBGMALLOC_RECORD_FORMAT(DBGMALLOC_NO_FUNCTION, format)"
    for name, recorder in recorders.items():
        arguments[name] = f"DBGMALLOC_{recorder}({function.id}, {name}, {sizes})"
    return format_signature(function, arguments.values())


def format_strict_format_macro(function: Function) -> list[str]:
    """Stands in for format_bounded_definition() where a function has only a format to check."""
    strict = f"DBGMALLOC_STRICT_FORMAT({function.id}, format)"
    arguments = (strict if name == "format" else name for name in function.parameter_names)
    return [format_signature(function, arguments), *format_site_macro(function, True, "dbgmalloc_")]


def generate_bound_macros(functions: list[Function]) -> list[str]:
    """The site macros that also record a bound. They take precedence over site_macros.h."""

    def has_site_at_destination(function: Function) -> bool:
        index = 1 if function.get_operands("site")[1] == "SECOND_POINTER" else 0
        return function.parameter_names[index] == function.get_operands("bound")[0]

    def format_macros(function: Function) -> list[str]:
        lines = [format_bound_signature(function), *format_site_macro(function, True)]
        # With optimisation, a copy's inline definition records its bound, and only on overflow.
        if function.group.attributes["role"] == "copy":
            lines = [lines[0], "#ifndef __OPTIMIZE__", *lines[1:], "#endif"]
        if "fortified" in function.attributes:
            renamed = format_site_macro(function, True, "dbgmalloc_")
            lines += ["#ifdef DBGMALLOC_FORTIFIED_EARLIER", *renamed, "#endif"]
        return lines

    with_site = select_functions(functions, "site")
    with_bound = list(filter(has_site_at_destination, select_functions(with_site, "bound")))
    renamed = [f for f in select_functions(with_site, "fortified") if "bound" not in f.attributes]
    return [
        *format_conditionally(with_bound, format_macros),
        "#if defined DBGMALLOC_FORTIFIED_EARLIER && defined __clang__",
        *format_conditionally(renamed, format_strict_format_macro),
        "#endif",
    ]


def format_glibc_type(type_name: str) -> str:
    pattern = rf"\b({'|'.join(GLIBC_TYPES)})\b"
    return re.sub(pattern, lambda match: GLIBC_TYPES[match[1]], type_name)


def format_glibc_prototype(function: Function, name: str) -> str:
    """Declares `name` with the parameters of `function`, in types that need no header."""
    parameters = [f"{p.type} __{p.name}" if p.name else p.type for p in function.parameters]
    return format_glibc_type(f"{function.return_type} {name}({', '.join(parameters)})")


def format_second_declaration(function: Function) -> str:
    """Declares the wrapper under a second name, which no header or macro redefines."""
    name = function.name
    prototype = format_glibc_prototype(function, f"dbgmalloc_call_{name}")
    return f'DBGMALLOC_IMPORT {prototype} __asm__("dbgmalloc_{name}");'


def format_chk_size(function: Function, size: str) -> str:
    """Converts the `size` that glibc passes, which is in characters, to bytes."""
    is_wide = "wchar_t" in function.get_parameter_type(function.get_operands("bound")[0])
    return f"({size}) * sizeof(DBGMALLOC_WCHAR_T)" if is_wide else size


def format_argument(name: str) -> str:
    """Converts the macro parameter `name` to the type that format_glibc_type() gives it."""
    return f"DBGMALLOC_SOCKET_ADDRESS({name})" if name == "peer" else name


def format_chk_call(function: Function) -> str:
    """Replaces __NAME_chk() for a function that is not variadic. An inline function in its place
    would add a frame to reports."""
    name = function.name
    variables = {parameter: f"__dbg_{parameter}" for parameter in function.parameter_names}
    statements = [
        f"{format_glibc_type(p.type)} {variables[p.name]} = {format_argument(p.name)}"
        for p in function.parameters
        if p.type != "va_list"
    ]
    if "arguments" in variables:
        variables["arguments"] = "arguments"
    arguments = ", ".join(variables.values())
    level = "FLAG + 1" if "FLAG" in function.get_operands("chk") else "1"
    call = f"dbgmalloc_call_{name}({arguments})"
    if "bound" not in function.attributes:
        record = f"DBGMALLOC_BOUND_FORMAT({function.id}, {level})"
    else:
        destination, extent = (variables[operand] for operand in function.get_operands("bound"))
        statements.append(f"DBGMALLOC_UINTPTR_T __dbg_bound = {format_chk_size(function, 'SIZE')}")
        kind = "BYTES" if function.group.attributes["role"] == "copy" else "CALL"
        record = (
            f"DBGMALLOC_BOUND_{kind}({function.id}, {destination}, {extent}, __dbg_bound, {level})"
        )
        if kind == "BYTES":
            is_inlined = f"DBGMALLOC_IS_SINGLE_ACCESS({extent}) && {extent} <= __dbg_bound"
            call = f"{is_inlined} ? __builtin_{name}({arguments}) : {call}"
    statements += [record, call if function.return_type == "void" else f"DBGMALLOC_CALL({call})"]
    return f"__extension__({{ {'; '.join(statements)}; }})"


def format_variadic_chk_call(function: Function) -> str:
    """Under Clang the arguments are the program's own expressions, so each is evaluated once."""
    name = function.name
    arguments = {parameter: parameter for parameter in function.parameter_names[:-1]}
    record = ""
    if "bound" in function.attributes:
        destination, extent = function.get_operands("bound")
        size = format_chk_size(function, "SIZE")
        cast = "(DBGMALLOC_WCHAR_T *)" if size != "SIZE" else "(char *)"
        arguments[destination] = (
            f"{cast}dbgmalloc_record_destination((DBGMALLOC_UINTPTR_T){cast}({destination}), "
            f"DBGMALLOC_OBJECT_SIZE({destination}, 0), {size}, FLAG + 1, {function.id})"
        )
        recorder = "extent_text(format, 1" if extent == "format" else f"extent({extent}"
        arguments[extent] = f"dbgmalloc_record_{recorder}, {function.id})"
    else:
        record = f"DBGMALLOC_BOUND_FORMAT({function.id}, FLAG + 1), "
    arguments.setdefault("format", "format")
    if "site" in function.attributes:
        first = function.parameters[0]
        operands = f"{function.id}, {format_glibc_type(first.type)}, {arguments[first.name]}"
        arguments[first.name] = f"DBGMALLOC_HOOK_SITE({operands})"
    return f"({record}dbgmalloc_call_{name}({', '.join(arguments.values())}, ##__VA_ARGS__))"


def format_hook(function: Function, hook: str, operands: list[str], call: str) -> list[str]:
    """Makes calls to glibc's function `hook` expand to `call`, and leaves its declaration alone."""
    ellipsis, rest = (", ...", ", ##__VA_ARGS__") if function.is_variadic else ("", "")
    names = ", ".join(operands)
    probe = "FLAG" if "FLAG" in operands else operands[0]
    replacement = f"DBGMALLOC_HOOK{hook}"
    return [
        f"#define {replacement}(name, {names}{ellipsis}) {call}",
        f"#define {hook}({names}{ellipsis}) "
        f"DBGMALLOC_SELECT_HOOK({probe}, {replacement})({hook}, {names}{rest})",
    ]


def format_fortify_hooks(function: Function) -> list[str]:
    name = function.name
    operands = function.get_operands("chk")
    call = format_variadic_chk_call(function) if function.is_variadic else format_chk_call(function)
    lines = [format_second_declaration(function)]
    lines += format_hook(function, f"__{name}_chk", operands, call)
    lines.append(f"#define __builtin___{name}_chk(...) DBGMALLOC_HOOK__{name}_chk(~, __VA_ARGS__)")
    if "bound" in function.attributes:
        names = function.parameter_names
        rest = ["__VA_ARGS__"] * function.is_variadic
        call = f"DBGMALLOC_HOOK__{name}_chk(~, {', '.join(operands + rest)})"
        lines += format_hook(function, f"__{name}_chk_warn", operands, call)
        call = f"dbgmalloc_call_{name}({', '.join([*map(format_argument, names), *rest])})"
        lines += format_hook(function, f"__{name}_alias", names, call)
    return lines


def generate_fortify_hooks(functions: list[Function]) -> list[str]:
    """For fortify_hooks.h: sends the calls of glibc's fortified definitions to the wrappers."""
    return format_conditionally(select_functions(functions, "chk"), format_fortify_hooks)


def generate_clang_bindings(functions: list[Function]) -> list[str]:
    """For gnu.h: binds the checking functions for which glibc gives Clang no inline definition."""

    def has_inline_definition(function: Function) -> bool:
        is_fortified = "chk" in function.attributes or "inline_only" in function.attributes
        return is_fortified and not function.is_variadic

    def get_level_condition(function: Function) -> str:
        return "DBGMALLOC_FORTIFY_SOURCE < 2" if has_inline_definition(function) else ""

    bound = [
        function
        for function in functions
        if not has_inline_definition(function) or "bound" not in function.attributes
        if function.group.attributes["role"] != "copy" and "inline_only" not in function.attributes
    ]
    return format_conditionally(
        bound, lambda function: [f"DBGMALLOC_BIND(~, {function.name})"], get_level_condition
    )


def format_bounded_definition(function: Function) -> list[str]:
    """Defines the wrapper's name inline, to record the bound where no site macro applies."""
    name = function.name
    names = function.parameter_names
    arguments = [f"__{parameter}" for parameter in names]
    arguments += ["__builtin_va_arg_pack()"] * function.is_variadic
    if "bound" in function.attributes:
        destination, extent = function.get_operands("bound")
        size_type = "__USE_FORTIFY_LEVEL > 1" if "member" in function.attributes else "0"
        size = f"DBGMALLOC_OBJECT_SIZE(__{destination}, {size_type})"
        level = "__USE_FORTIFY_LEVEL" if "format" in names else "1"
        record = (
            f"DBGMALLOC_BOUND_CALL({function.id}, __{destination}, __{extent}, {size}, {level})"
        )
    else:
        record = f"DBGMALLOC_BOUND_FORMAT({function.id}, __USE_FORTIFY_LEVEL)"
    return [
        format_second_declaration(function),
        f"DBGMALLOC_INLINE {format_glibc_prototype(function, f'dbgmalloc_{name}')}",
        "{",
        f"    {record};",
        f"    return dbgmalloc_call_{name}({', '.join(arguments)});",
        "}",
    ]

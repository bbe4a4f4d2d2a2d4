"""The surface of a set of headers: all that a program may name through them, and where."""

import lzma
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from clang.cindex import Config, Cursor, CursorKind, Diagnostic, TranslationUnit
from contexts import Context, Headers
from declarations import constant_value, describe, is_ours, spell
from preprocessor import Macro, clang, clang_path, files_reached, preprocess, real_path

# Each entry has its places. A place is a context, such as `host`, or one header in it, such as `host:hip/hip_fp16.h`.
Surface = dict[str, set[str]]
# An entry, and the files that declare it.
Found = tuple[str, set[str]]

SOURCE = "surface-probe"
VISIT_IMPLICIT_ATTRIBUTES = 0x2000
TYPE_PROBE = "__rosehip_type_of_"
VALUE_PROBE = "__rosehip_value_of_"


@cache
def resource_directory() -> str:
    """Also tells the bindings where clang's library is, so it must be called before the first parse."""
    Config.set_library_file(str(Path(clang_path()).parents[1] / "lib/libclang-22.so.1"))
    return clang(["-print-resource-dir"], "").stdout.strip()


def including(names: list[str]) -> str:
    return "".join(f"#include <{name}>\n" for name in names)


def is_expression(macro: Macro) -> bool:
    """Whether the macro is worth evaluating, and cannot derail the parser."""
    is_plain = re.fullmatch(r"[\w\s()+\-*/<>|&~.]+", macro.body) and "__attribute__" not in macro.body
    return macro.parameters is None and bool(is_plain) and macro.body.count("(") == macro.body.count(")")


def macro_probes(macros: dict[str, Macro]) -> str:
    """Declarations that reveal each macro's type and value. Those that do not compile reveal nothing."""
    return "".join(
        f"typedef decltype(({name})) {TYPE_PROBE}{name};\nconstexpr auto {VALUE_PROBE}{name} = ({name});\n"
        for name, macro in macros.items()
        if is_expression(macro)
    )


def describe_macro(name: str, macro: Macro) -> str:
    if macro.parameters is None:
        return f"macro {name}"
    words = [word.strip() for word in macro.parameters[1:-1].split(",") if word.strip()]
    return f"macro {name}({', '.join('...' if word.endswith('...') else '_' for word in words)})"


def macro_values(root: Cursor, macros: dict[str, Macro]) -> Iterator[Found]:
    probes = {cursor.spelling: cursor for cursor in root.get_children() if is_ours(cursor.spelling)}
    for name, macro in macros.items():
        kind = probes.get(TYPE_PROBE + name)
        variable = probes.get(VALUE_PROBE + name)
        value = constant_value(variable) if variable is not None else None
        if kind is not None and value is not None:
            yield f"value {name}: {spell(kind.underlying_typedef_type)} = {value}", macro.files
        elif macro.parameters is None and macro.body.startswith("hip") and macro.body.isidentifier():
            yield f"value {name}: {macro.body}", macro.files


def declarations(parent: Cursor, scope: str, counts: Callable[[str], bool]) -> Iterator[Found]:
    for cursor in parent.get_children():
        file = cursor.location.file
        if file is None or not counts(real_path(file.name)) or is_ours(cursor.spelling):
            continue
        if cursor.kind == CursorKind.NAMESPACE:
            yield from declarations(cursor, f"{scope}{cursor.spelling}::" if cursor.spelling else scope, counts)
        elif cursor.kind == CursorKind.LINKAGE_SPEC:
            yield from declarations(cursor, scope, counts)
        else:
            yield from ((entry, {real_path(file.name)}) for entry in describe(cursor, scope))


def parse(arguments: list[str], source: str) -> TranslationUnit:
    arguments = [*arguments, "-resource-dir", resource_directory()]
    options = TranslationUnit.PARSE_SKIP_FUNCTION_BODIES | VISIT_IMPLICIT_ATTRIBUTES
    unit = TranslationUnit.from_source(SOURCE, arguments, [(SOURCE, source)], options)
    for diagnostic in unit.diagnostics:
        file = diagnostic.location.file
        is_in_probe = file is not None and file.name == SOURCE and diagnostic.severity != Diagnostic.Fatal
        if diagnostic.severity >= Diagnostic.Error and not is_in_probe:
            raise SystemExit(f"the headers do not compile with {' '.join(arguments)}:\n{diagnostic}")
    return unit


def usable_headers(headers: Headers, context: Context) -> list[str]:
    """Some of AMD's headers are for C++ alone, or for HIP alone."""
    if context.is_run_time:
        return []
    if context.language == "hip":
        return headers.public(context.family)
    check = [*context.arguments(headers), "-fsyntax-only"]
    return [name for name in headers.public(context.family) if clang(check, including([name])).returncode == 0]


def compatible_groups(names: list[str]) -> list[list[str]]:
    """AMD's headers for 4-bit and 6-bit floats define the same helpers, so one source cannot include both."""
    apart = "hip/hip_fp6.h"
    if apart not in names:
        return [names]
    return [[name for name in names if name != apart], ["hip/hip_runtime.h", apart]]


def find_entries(headers: Headers, context: Context, names: list[str]) -> Iterator[Found]:
    folders = tuple(real_path(str(headers.include / folder)) + "/" for folder in context.family.folders)

    def counts(file: str) -> bool:
        # AMD's built-in header is a single file that holds clang's own headers too, so all that hiprtc gives counts.
        return not file.startswith("<") if context.is_run_time else file.startswith(folders)

    arguments = context.arguments(headers)
    source = including(sorted(names, key=lambda name: name != "hip/hip_runtime.h"))
    text = preprocess(arguments, source)
    macros = {name: macro for name, macro in text.macros.items() if any(map(counts, macro.files)) and not is_ours(name)}
    yield from ((describe_macro(name, macro), macro.files) for name, macro in macros.items())
    for name, files in text.inclusions.items():
        is_outside = "/" not in name and not any(Path(file).with_name(name).exists() for file in files if counts(file))
        if is_outside and any(map(counts, files)) and not context.is_run_time:
            yield f"include <{name}>", files

    unit = parse(arguments, source + macro_probes(macros) * (context.language != "c"))
    yield from declarations(unit.cursor, "", counts)
    if context.language != "c":
        yield from macro_values(unit.cursor, macros)


def survey(headers: Headers, context: Context) -> Surface:
    names = usable_headers(headers, context)
    listed = headers.all(context.family) if context.name.endswith("host") else names
    surface: Surface = {f"header {name}": {context.name} for name in listed}
    traced = names if context.traces_headers else []
    reached = {name: files_reached(context.arguments(headers), including([name])) for name in traced}
    for group in compatible_groups(names):
        for entry, files in find_entries(headers, context, group):
            places = surface.setdefault(entry, {context.name})
            places.update(f"{context.name}:{name}" for name in traced if files & reached[name])
    return surface


def write(surface: Surface, path: Path, preface: str) -> None:
    """Entries that have the same places stand together, under a line that starts with `@` and names the places."""
    groups: dict[str, list[str]] = {}
    for entry, places in surface.items():
        groups.setdefault(" ".join(sorted(places)), []).append(entry)
    sections = [f"@ {places}\n" + "\n".join(sorted(entries)) + "\n" for places, entries in sorted(groups.items())]
    text = "\n".join([preface, *sections]).encode()
    path.write_bytes(lzma.compress(text) if path.suffix == ".xz" else text)


def read(path: Path) -> Surface:
    surface: Surface = {}
    places: set[str] = set()
    stored = path.read_bytes()
    for line in (lzma.decompress(stored) if path.suffix == ".xz" else stored).decode().splitlines():
        if line.startswith("@ "):
            places = set(line.split()[1:])
        elif line and not line.startswith("#"):
            surface[line] = places
    return surface

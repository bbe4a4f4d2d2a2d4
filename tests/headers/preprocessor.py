"""What clang's preprocessor says of a source: its macros and the files that it includes."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from functools import cache

LINE_MARKER = re.compile(r'# \d+ "(.*)"')
DEFINITION = re.compile(r"#define (\w+)(\([^)]*\))? ?(.*)")
INCLUSION = re.compile(r'#include [<"]([^>"]*)[>"]')


@dataclass
class Macro:
    # The parameter list, if the macro is like a function.
    parameters: str | None
    body: str
    files: set[str]


@dataclass
class Preprocessed:
    macros: dict[str, Macro] = field(default_factory=dict)
    # Each name in an #include, with the files that include it.
    inclusions: dict[str, set[str]] = field(default_factory=dict)


@cache
def clang_path() -> str:
    return os.path.realpath(os.environ.get("ROSEHIP_CLANG") or shutil.which("clang-22") or "clang-22")


@cache
def real_path(path: str) -> str:
    return os.path.realpath(path)


def clang(arguments: list[str], source: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([clang_path(), *arguments, "-"], input=source, capture_output=True, text=True)


def files_reached(arguments: list[str], source: str) -> set[str]:
    listed = clang([*arguments, "-E", "-H", "-o", os.devnull], source).stderr
    return {real_path(path) for path in re.findall(r"(?m)^\.+ (.*)", listed)}


def preprocess(arguments: list[str], source: str) -> Preprocessed:
    found = Preprocessed()
    file = ""
    for line in clang([*arguments, "-E", "-dD", "-dI", "-o", "-"], source).stdout.splitlines():
        if not line.startswith("#"):
            continue
        if marker := LINE_MARKER.match(line):
            file = marker[1] if marker[1].startswith("<") else real_path(marker[1])
        elif definition := DEFINITION.match(line):
            name, parameters, body = definition.groups()
            earlier = found.macros[name].files if name in found.macros else set()
            found.macros[name] = Macro(parameters, body.strip(), earlier | {file})
        elif line.startswith("#undef "):
            found.macros.pop(line.split()[1], None)
        elif inclusion := INCLUSION.match(line):
            found.inclusions.setdefault(inclusion[1], set()).add(file)
    return found

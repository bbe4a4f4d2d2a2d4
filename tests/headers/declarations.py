"""Describes each declaration in one line, which holds what a program can tell and not how the header spells it."""

import ctypes
import re
from collections.abc import Iterator

from clang.cindex import (
    AccessSpecifier,
    AvailabilityKind,
    Cursor,
    CursorKind,
    PrintingPolicy,
    PrintingPolicyProperty,
    StorageClass,
    Type,
    TypeKind,
    conf,
)

FUNCTIONS = {
    CursorKind.FUNCTION_DECL,
    CursorKind.FUNCTION_TEMPLATE,
    CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR,
    CursorKind.DESTRUCTOR,
    CursorKind.CONVERSION_FUNCTION,
}
RECORDS = {CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.UNION_DECL}
CLASS_TEMPLATES = {CursorKind.CLASS_TEMPLATE, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION}
TEMPLATE_PARAMETERS = {CursorKind.TEMPLATE_TYPE_PARAMETER, CursorKind.TEMPLATE_NON_TYPE_PARAMETER}
ALIASES = {CursorKind.TYPEDEF_DECL, CursorKind.TYPE_ALIAS_DECL}
ATTRIBUTES = {
    CursorKind.CUDAHOST_ATTR: "host",
    CursorKind.CUDADEVICE_ATTR: "device",
    CursorKind.CUDAGLOBAL_ATTR: "global",
    CursorKind.CUDACONSTANT_ATTR: "constant",
    CursorKind.WARN_UNUSED_RESULT_ATTR: "nodiscard",
}
AVAILABILITY = {AvailabilityKind.DEPRECATED: "deprecated", AvailabilityKind.NOT_AVAILABLE: "unavailable"}


def is_ours(name: str) -> bool:
    return name.lower().startswith("__rosehip")


def constant_value(cursor: Cursor) -> str | None:
    """The number that a variable or a default argument holds. The bindings do not wrap clang's evaluator."""
    library = conf.lib
    library.clang_Cursor_Evaluate.argtypes = [Cursor]
    library.clang_Cursor_Evaluate.restype = ctypes.c_void_p
    library.clang_EvalResult_getAsLongLong.restype = ctypes.c_longlong
    library.clang_EvalResult_getAsDouble.restype = ctypes.c_double
    result = ctypes.c_void_p(library.clang_Cursor_Evaluate(cursor))
    if not result:
        return None
    readers = {1: library.clang_EvalResult_getAsLongLong, 2: library.clang_EvalResult_getAsDouble}
    reader = readers.get(library.clang_EvalResult_getKind(result))
    value = repr(reader(result)) if reader else None
    library.clang_EvalResult_dispose(result)
    return value


def spell(kind: Type) -> str:
    """A type with its aliases resolved, and alike in C and C++."""
    text: str = kind.get_canonical().spelling
    text = re.sub(r"(\w+::)*\((unnamed|anonymous)[^)]*\)", "(unnamed)", text)
    text = re.sub(r"\b(struct|enum|union|class) ", "", text).replace("_Bool", "bool").replace("(void)", "()")
    text = re.sub(r"__attribute__\(\(ext_vector_type\((\d+)\)\)\)", r"vector(\1)", text)
    return re.sub(r"(?:type|value)-parameter-(\d+)-(\d+)", lambda at: f"{'TUVW'[int(at[1])]}{at[2]}", text)


def spell_in_signature(kind: Type) -> str:
    """A type that is computed from template parameters can be written in many ways, so tests compare those."""
    text = spell(kind)
    return "(computed)" if re.search(r"\b(typename|decltype|enable_if\w*|auto)\b|>::type\b", text) else text


def declaration_text(cursor: Cursor) -> str:
    policy = PrintingPolicy.create(cursor)
    policy.set_property(PrintingPolicyProperty.TerseOutput, 1)
    text: str = cursor.pretty_printed(policy)
    return text


def marks(cursor: Cursor, children: list[Cursor]) -> list[str]:
    found = sorted({ATTRIBUTES[child.kind] for child in children if child.kind in ATTRIBUTES})
    if cursor.availability in AVAILABILITY:
        found.append(AVAILABILITY[cursor.availability])
    if cursor.access_specifier == AccessSpecifier.PROTECTED:
        found.append("protected")
    return found


def describe_parameter(parameter: Cursor, kind: Type) -> str:
    if " = " not in declaration_text(parameter):
        return spell_in_signature(kind)
    return f"{spell_in_signature(kind)} = {constant_value(parameter) or 'default'}"


def describe_function(cursor: Cursor, scope: str) -> str:
    children = list(cursor.get_children())
    signature = cursor.type.get_canonical()
    named = [child for child in children if child.kind == CursorKind.PARM_DECL]
    has_prototype = signature.kind == TypeKind.FUNCTIONPROTO
    kinds = list(signature.argument_types()) if has_prototype else []
    parameters = [describe_parameter(*pair) for pair in zip(named[len(named) - len(kinds) :], kinds, strict=False)]
    if has_prototype and signature.is_function_variadic():
        parameters.append("...")

    text = declaration_text(cursor)
    words = marks(cursor, children)
    if not {"host", "device", "global"} & set(words) and not cursor.is_default_method():
        words.insert(0, "host")
    words += [word for word in ("constexpr", "explicit") if re.search(rf"\b{word}\b", text)]
    words += re.findall(r"\) (const volatile|const|volatile)\b", signature.spelling)[-1:]
    words += ["static"] * cursor.is_static_method()
    words += ["noexcept"] * signature.spelling.endswith(" noexcept")
    words += ["defaulted"] * cursor.is_default_method()

    name = re.sub(r"^(~?\w+)<.*", r"\1", cursor.spelling) if not cursor.spelling.startswith("operator") else None
    result = spell_in_signature(signature.get_result())
    if name is None:
        is_conversion = re.match(r"operator \w", cursor.spelling) and not re.search("new|delete", cursor.spelling)
        name = f"operator {result}" if is_conversion else cursor.spelling
    kind = "function template" if cursor.kind == CursorKind.FUNCTION_TEMPLATE else "function"
    return f"{kind} {scope}{name}({', '.join(parameters)}) -> {result} {{{' '.join(words)}}}"


def has_tag(cursor: Cursor) -> bool:
    """Whether `struct NAME` or `enum NAME` finds it. clang names a type that has no tag after its typedef."""
    return not cursor.is_anonymous() and not re.search(r"@[SUE]A@\w+$", cursor.get_usr())


def describe_fields(record: Type, scope: str, start: int = 0) -> Iterator[str]:
    """The members of an unnamed struct or union are listed with those of the record that holds it."""
    for member in record.get_fields():
        if member.access_specifier == AccessSpecifier.PRIVATE or is_ours(member.spelling):
            continue
        offset = start + member.get_field_offsetof()
        inner = member.type.get_canonical()
        is_unnamed = not member.spelling.isidentifier()
        if spell(inner) == "(unnamed)" and inner.get_declaration().kind in RECORDS:
            yield from describe_fields(inner, scope if is_unnamed else f"{scope}{member.spelling}.", offset)
        elif not is_unnamed:
            place = f"bit {offset}" if member.is_bitfield() else f"byte {offset // 8}"
            protection = " {protected}" * (member.access_specifier == AccessSpecifier.PROTECTED)
            yield f"field {scope}{member.spelling}: {spell(inner)} at {place}{protection}"


def is_as_if_implicit(member: Cursor) -> bool:
    """A defaulted copy, move or destructor is what a class has when it declares none."""
    return member.is_default_method() and not member.is_default_constructor()


def describe_record(cursor: Cursor, scope: str) -> Iterator[str]:
    """Inside a class template, clang spells the class with its parameters' names, which no program can see."""
    parameters = [child.spelling for child in cursor.get_children() if child.kind in TEMPLATE_PARAMETERS]
    for entry in describe_record_as_written(cursor, scope):
        for index, name in enumerate(parameters):
            entry = re.sub(rf"(?<=[< ]){name}(?=[,>])", f"T{index}", entry) if name else entry
        yield entry


def describe_record_as_written(cursor: Cursor, scope: str) -> Iterator[str]:
    if cursor.is_anonymous():
        return
    is_template = cursor.kind in CLASS_TEMPLATES
    name = scope + cursor.spelling if is_template else spell(cursor.type)
    children = list(cursor.get_children())
    if is_template:
        yield f"class template {name}"
    elif has_tag(cursor):
        yield f"{'union' if cursor.kind == CursorKind.UNION_DECL else 'struct'} {name}"
    if cursor.is_definition() and not is_template:
        yield f"layout {name}: {cursor.type.get_size()} bytes, aligned to {cursor.type.get_align()}"
        yield from describe_fields(cursor.type, f"{name}::")
    for child in children:
        if child.access_specifier == AccessSpecifier.PRIVATE and child.kind != CursorKind.FRIEND_DECL:
            continue
        if child.kind == CursorKind.CXX_BASE_SPECIFIER and "__rosehip" not in spell(child.type):
            yield f"base {name}: {spell(child.type)}"
        elif child.kind == CursorKind.FRIEND_DECL:
            friends = [friend for friend in child.get_children() if friend.kind in FUNCTIONS]
            yield from (f"friend {describe_function(f, scope)}" for f in friends if f.spelling.startswith("operator"))
        elif not is_as_if_implicit(child):
            yield from describe(child, f"{name}::")


def describe_enum(cursor: Cursor, scope: str) -> Iterator[str]:
    children = list(cursor.get_children())
    name = spell(cursor.type)
    if has_tag(cursor):
        yield f"enum {'class ' * cursor.is_scoped_enum()}{name}"
    if words := marks(cursor, children):
        yield f"enum {name} {{{' '.join(words)}}}"
    for child in children:
        if child.kind == CursorKind.ENUM_CONSTANT_DECL:
            yield f"enumerator {scope}{child.spelling}: {name} = {child.enum_value}"


def describe_variable(cursor: Cursor, scope: str) -> str:
    words = marks(cursor, list(cursor.get_children()))
    words += ["extern"] * (cursor.storage_class == StorageClass.EXTERN)
    value = constant_value(cursor)
    initial = f" = {value}" if value else ""
    return f"variable {scope}{cursor.spelling}: {spell_in_signature(cursor.type)}{initial} {{{' '.join(words)}}}"


def describe(cursor: Cursor, scope: str) -> Iterator[str]:
    """Describes a declaration that is not a namespace, and its members."""
    kind = cursor.kind
    if is_ours(cursor.spelling):
        return
    if kind in FUNCTIONS:
        # A member that is defined outside its class was listed with the class.
        if cursor.semantic_parent == cursor.lexical_parent or cursor.semantic_parent.kind == CursorKind.NAMESPACE:
            yield describe_function(cursor, scope)
    elif kind in RECORDS or kind in CLASS_TEMPLATES:
        yield from describe_record(cursor, scope)
    elif kind == CursorKind.ENUM_DECL:
        yield from describe_enum(cursor, scope)
    elif kind in ALIASES:
        words = marks(cursor, [])
        suffix = f" {{{' '.join(words)}}}" if words else ""
        yield f"typedef {scope}{cursor.spelling} = {spell_in_signature(cursor.underlying_typedef_type)}{suffix}"
    elif kind == CursorKind.TYPE_ALIAS_TEMPLATE_DECL:
        yield f"alias template {scope}{cursor.spelling}"
    elif kind == CursorKind.VAR_DECL:
        yield describe_variable(cursor, scope)
    elif kind in (CursorKind.USING_DECLARATION, CursorKind.NAMESPACE_ALIAS):
        yield f"using {scope}{cursor.spelling}"

"""Python's declarations, for ctypes and for type checkers."""

import keyword
from collections.abc import Iterator

from header import Enum, Function, Header, Struct, Type, Variable
from text import NOTICE, WIDTH, listed, pascal_case, wrapped

# These are arrays in Python, so that they index, unpack and become numpy's subarrays.
VECTORS = {"xz", "vec3", "quat"}
# Each in ctypes, and as an annotation.
SCALARS = {
    "bool": ("c_int32", "int"), "char": ("c_char", "bytes"), "double": ("c_double", "float"),
    "float": ("c_float", "float"), "int32_t": ("c_int32", "int"), "int64_t": ("c_int64", "int"),
    "size_t": ("c_size_t", "int"), "uint8_t": ("c_uint8", "int"), "uint16_t": ("c_uint16", "int"),
    "uint32_t": ("c_uint32", "int"), "uint64_t": ("c_uint64", "int"),
}


class Types:
    """Spells C's types for a module that reaches the structs through `scope`."""

    def __init__(self, header: Header, scope: str) -> None:
        self.header = header
        self.scope = scope

    def element(self, name: str) -> str:
        if name in self.header.handles:
            return f"{self.scope}Opaque{pascal_case(name)}"
        if name in self.header.structs:
            return self.scope + pascal_case(name)
        return "ct." + SCALARS[self.header.enums[name].integer if name in self.header.enums else name][0]

    def in_ctypes(self, of: Type) -> str:
        if of.name == "void":
            return "ct.c_void_p" if of.pointers else "None"
        if of == Type("char", is_const=True, pointers=1):
            return "ct.c_char_p"
        whole = "ct.POINTER(" * of.pointers + self.element(of.name) + ")" * of.pointers
        return f"{whole} * {of.length}" if of.length else whole

    def annotation(self, of: Type) -> str:
        if of.name == "void":
            return "int | None" if of.pointers else "None"
        if of == Type("char", is_const=True, pointers=1):
            return "bytes | None"
        if of.pointers:
            return f"Pointer[{self.element(of.name)}]"
        if of.name in self.header.structs:
            return self.element(of.name)
        return "int" if of.name in self.header.enums else SCALARS[of.name][1]

    def of_parameter(self, of: Type) -> str:
        """ctypes takes the address of whatever is given for a pointer to it."""
        if of.name in self.header.enums and not of.pointers:
            return self.scope + pascal_case(of.name)
        annotation = self.annotation(of)
        return annotation if of.name in self.header.handles else annotation.replace("Pointer[", "Reference[")


def _docstring(text: str) -> list[str]:
    text = text.replace("\\", "\\\\")
    if len(line := f'    """{text}"""') <= WIDTH and not text.endswith('"'):
        return [line] if text else []
    return [*wrapped("    ", f'"""{text}'), '    """']


def _class(opening: str, comment: str, body: list[str]) -> list[str]:
    parts = _docstring(comment) + ([""] if comment and body else []) + body
    return ["", "", f"class {opening}:", *(parts or ["    pass"])]


def _commented(line: str, comment: str) -> list[str]:
    beside = f"{line}  # {comment}"
    return [beside] if comment and len(beside) <= WIDTH else [*wrapped("    # ", comment), line]


def _enum(enum: Enum) -> list[str]:
    body = [line for one in enum.constants for line in _commented(f"    {one.name} = {one.value}", one.comment)]
    return _class(f"{pascal_case(enum.name)}(enum.{'IntFlag' if enum.is_flags else 'IntEnum'})", enum.comment, body)


def _vector(struct: Struct) -> list[str]:
    return _class(f"{pascal_case(struct.name)}(ct.Array[ct.c_double])", ", ".join(one.name for one in struct.fields),
                  ["    _type_ = ct.c_double", f"    _length_ = {len(struct.fields)}"])


def _attribute(field: Variable, types: Types) -> list[str]:
    annotation = types.annotation(field.type)
    if field.type.length:
        annotation = f"VectorField[ct.Array[{types.element(field.type.name)}]]"
    elif field.type.name in VECTORS and not field.type.pointers:
        annotation = f"VectorField[{annotation}]"
    kind = f"`{pascal_case(field.type.name)}`. " if field.type.name in types.header.enums else ""
    return _commented(f"    {field.name}: {annotation}", (kind + field.comment).strip())


def _struct(struct: Struct, types: Types) -> list[str]:
    counts = {field: count for field in struct.fields
              if (count := struct.count_of(field)) and field.type.name in types.header.structs}
    hidden = {*counts, *counts.values(), *(field for field in struct.fields if field.is_padding)}
    body: list[str] = []
    for field in struct.fields:
        if field in counts:
            array = f'CountedArray({types.element(field.type.name)}, "_{field.name}", "_{counts[field].name}")'
            body += _commented(f"    {field.name} = {array}", f"{counts[field].comment} {field.comment}".strip())
        elif field not in hidden:
            body += _attribute(field, types)
    layout = (f'("{"_" * (field in hidden)}{field.name}", {types.in_ctypes(field.type)})' for field in struct.fields)
    body += ["", *listed("    _fields_ = [", layout, "]", " " * 8)]
    return _class(f"{pascal_case(struct.name)}({'Sized' if struct.is_sized else 'Struct'})", struct.comment, body)


def _function(function: Function, types: Types) -> list[str]:
    raises = function.result.name == "status"
    in_ctypes = ["structs.Status" if raises else types.in_ctypes(function.result),
                 *(types.in_ctypes(one.type) for one in function.parameters)]
    annotated = [f"{one.name}{'_' * keyword.iskeyword(one.name)}: {types.of_parameter(one.type)}"
                 for one in function.parameters]
    result = "None" if raises else types.annotation(function.result)
    return ["", "", *listed("@exported(", in_ctypes, ")", " " * 4),
            *listed(f"def {function.name}(", annotated and [*annotated, "/"], f") -> {result}:", " " * 8),
            *(_docstring(function.comment) or ["    ..."])]


def structs(header: Header) -> Iterator[str]:
    yield f'''# {NOTICE}
"""The structs and constants of talus.h, whose opening comment has the rules for all of them."""

from __future__ import annotations

import ctypes as ct
import enum

from ._fields import CountedArray, Pointer, Sized, Struct, VectorField'''
    for enum in header.enums.values():
        yield from _enum(enum)
    for name, comment in header.handles.items():
        yield from _class(f"Opaque{pascal_case(name)}(ct.Structure)", comment, [])
    for struct in header.structs.values():
        yield from _vector(struct) if struct.name in VECTORS else _struct(struct, Types(header, ""))


def functions(header: Header) -> Iterator[str]:
    yield f'''# {NOTICE}
# mypy: disable-error-code="empty-body"
"""The functions of talus.h. Those that return a status there raise `Error` here."""

from __future__ import annotations

import ctypes as ct

from . import structs
from ._fields import Pointer, Reference
from ._library import exported'''
    for section in header.sections:
        yield from ["", "", f"# ---- {section.title} ----", *wrapped("# ", section.comment)]
        for function in section.functions:
            yield from _function(function, Types(header, "structs."))

"""The declarations of talus.h, from the syntax tree that clang prints. Names lose their `talus_` prefix."""

import itertools
import json
import pathlib
import subprocess
import sys
from dataclasses import dataclass, field
from typing import Any

Node = dict[str, Any]


@dataclass(frozen=True)
class Type:
    name: str
    is_const: bool = False
    pointers: int = 0
    length: int = 0  # Of an array, and otherwise 0.


@dataclass(frozen=True)
class Variable:
    """A field or a parameter."""

    name: str
    type: Type
    comment: str

    @property
    def is_padding(self) -> bool:
        return self.name.endswith("padding")


@dataclass(frozen=True)
class Constant:
    name: str  # Without the prefix that its enum's constants share.
    value: int
    comment: str


@dataclass(frozen=True)
class Enum:
    """A typedef of an integer, and the constants that follow it."""

    name: str
    integer: str
    constants: list[Constant]
    comment: str

    @property
    def is_flags(self) -> bool:
        return self.integer == "uint32_t"


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Variable]
    comment: str

    @property
    def is_sized(self) -> bool:
        return self.fields[0].name == "struct_size"

    def count_of(self, array: Variable) -> Variable | None:
        """The field before a pointer, if that holds its length."""
        before = self.fields[self.fields.index(array) - 1]
        return before if array.type.pointers and before.name.endswith("_count") else None


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    comment: str


@dataclass(frozen=True)
class Section:
    """What follows a comment such as `// ---- Worlds ----`."""

    title: str
    comment: str
    offset: int
    functions: list[Function] = field(default_factory=list)


@dataclass(frozen=True)
class Header:
    sections: list[Section]
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    handles: dict[str, str] = field(default_factory=dict)  # The opaque structs, with their comments.


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def _comment(node: Node, source: bytes) -> str:
    spans = [(found["range"]["begin"], found["range"]["end"]) for found in _children(node, "FullComment")]
    text = b" ".join(source[first["offset"]:last["offset"] + last["tokLen"]] for first, last in spans)
    return " ".join(word for word in text.decode().split() if word not in ("///", "///<"))


def _type(spelling: str) -> Type:
    """From clang's own spelling, such as `const talus_xz *` or `double[16]`."""
    element, _, length = spelling.partition("[")
    name = element.removeprefix("const ").rstrip(" *").removeprefix("talus_")
    return Type(name, element.startswith("const "), element.count("*"), int(length.rstrip("]") or 0))


def _variables(node: Node, kind: str, source: bytes) -> list[Variable]:
    return [Variable(child["name"], _type(child["type"]["qualType"]), _comment(child, source))
            for child in _children(node, kind)]


def _enum(typedef: Node, node: Node, source: bytes) -> Enum:
    members = _children(node, "EnumConstantDecl")
    if typedef["kind"] != "TypedefDecl" or not all(_children(member, "ConstantExpr") for member in members):
        sys.exit(f"put the enum of {members[0]['name']} after a typedef of an integer, and give each constant a value")
    own = typedef["name"].upper()
    prefix = next(prefix for prefix in (f"{own}_", f"{own.removesuffix('S')}_", "TALUS_", "")
                  if all(member["name"].startswith(prefix) for member in members))
    constants = [Constant(member["name"].removeprefix(prefix), int(_children(member, "ConstantExpr")[0]["value"]),
                          _comment(member, source)) for member in members]
    return Enum(_type(typedef["name"]).name, typedef["type"]["qualType"], constants, _comment(typedef, source))


def _sections(source: bytes) -> list[Section]:
    sections = []
    lines = source.decode().splitlines()
    for index, line in enumerate(lines):
        if line.startswith("// ---- "):
            below = itertools.takewhile(lambda text: text.startswith("//"), lines[index + 1:])
            comment = " ".join(word for text in below for word in text.split()[1:])
            sections.append(Section(line.strip("/- "), comment, source.index(line.encode())))
    return sections


def read_header(path: pathlib.Path, clang: str) -> Header:
    tree = json.loads(subprocess.check_output([clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-xc", path]))
    nodes = list(itertools.dropwhile(lambda node: not node.get("name", "").startswith("talus_"), tree["inner"]))
    source = path.read_bytes()
    header = Header(_sections(source))
    for before, node in itertools.pairwise(nodes):
        name, comment = node.get("name", "").removeprefix("talus_"), _comment(node, source)
        if node["kind"] == "EnumDecl":
            enum = _enum(before, node, source)
            header.enums[enum.name] = enum
        elif node["kind"] == "TypedefDecl" and before["kind"] == "RecordDecl":
            if fields := _variables(before, "FieldDecl", source):
                header.structs[name] = Struct(name, fields, comment)
            else:
                header.handles[name] = comment
        elif node["kind"] == "FunctionDecl":
            result = _type(node["type"]["qualType"].partition("(")[0])
            section = [section for section in header.sections if section.offset < node["loc"]["offset"]][-1]
            section.functions.append(Function(name, result, _variables(node, "ParmVarDecl", source), comment))
    return header

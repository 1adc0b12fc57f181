"""C#'s declarations. They are blittable, and need no unsafe code."""

import html
from collections.abc import Iterator

from header import Enum, Function, Header, Struct, Type, Variable
from text import NOTICE, camel_case, listed, pascal_case, wrapped

# Where UnityEngine, System.IO or the binding's own classes have C's name.
RENAMED = {"camera": "Pinhole", "frame": "HostFrame", "light": "PointLight", "mesh": "MeshArrays",
           "path": "RenderPath", "ray": "GroundRay", "render_settings": "DrawSettings"}
# What no public method takes or gives, and fields that one works out itself.
INTERNAL = {"depth_range", "features", "frame", "heightmap", "look_at", "mesh", "mountains", "offscreen_settings",
            "picture", "stamp.height", "stamp.width", "vulkan_caster", "vulkan_device", "vulkan_pass",
            "vulkan_shadows", "vulkan_targets"}
SCALARS = {"bool": "Bool", "double": "double", "float": "float", "int32_t": "int", "int64_t": "long",
           "size_t": "UIntPtr", "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong",
           "void": "void"}
MEMBER = " " * 8


def _name(name: str) -> str:
    return SCALARS.get(name) or RENAMED.get(name) or pascal_case(name)


def _value(of: Type) -> str:
    return "IntPtr" if of.pointers else _name(of.name)


def _summary(indent: str, comment: str) -> list[str]:
    return wrapped(f"{indent}/// ", comment and f"<summary>{html.escape(comment, quote=False)}</summary>")


def _access(name: str) -> str:
    return "internal" if name in INTERNAL else "public"


def _enum(enum: Enum) -> Iterator[str]:
    yield from _summary("    ", enum.comment)
    yield f"    {'[Flags] ' * enum.is_flags}{_access(enum.name)} enum {_name(enum.name)} : {SCALARS[enum.integer]}"
    yield "    {"
    for constant in enum.constants:
        yield from [*_summary(MEMBER, constant.comment), f"{MEMBER}{pascal_case(constant.name)} = {constant.value},"]
    yield "    }"


def _field(struct: Struct, field: Variable) -> Iterator[str]:
    private = camel_case(field.name)
    if field.type == Type("uint8_t") and field.name.startswith("is_"):
        yield from [f"{MEMBER}private byte {private};", *_summary(MEMBER, field.comment)]
        yield f"{MEMBER}public bool {pascal_case(field.name)} => {private} != 0;"
        return
    # An address, and the length of what is there, hold only during the call that pins it.
    is_pinned = field.type.pointers > 0 or field in map(struct.count_of, struct.fields)
    access = "internal" if is_pinned or field.name == "struct_size" else _access(f"{struct.name}.{field.name}")
    access, name = ("private", private) if field.is_padding else (access, pascal_case(field.name))
    # A fixed array would be unsafe code.
    names = [f"{name}{index}" for index in range(field.type.length)] or [name]
    yield from _summary(MEMBER, field.comment)
    yield from (line.rstrip() for line in listed(f"{MEMBER}{access} {_value(field.type)} ", names, ";", " " * 12))


def _struct(struct: Struct, has_defaults: bool) -> Iterator[str]:
    name = _name(struct.name)
    yield from [*_summary("    ", struct.comment), f"    {_access(struct.name)} partial struct {name}", "    {"]
    for field in struct.fields:
        yield from _field(struct, field)
    if struct.is_sized:
        yield f"\n{MEMBER}internal static {name} Blank => new {name} {{ StructSize = Size<{name}>.Bytes }};"
    if has_defaults:
        yield f"""
        public static {name} Default
        {{
            get
            {{
                {name} filled = Blank;
                Native.Check(Native.talus_{struct.name}_defaults(ref filled));
                return filled;
            }}
        }}"""
    yield "    }"


def _parameter(of: Type, function: Function, header: Header) -> str:
    if of.name in header.handles:
        # A Handle keeps its object alive through the call, and destroys it by its address.
        return "out IntPtr" if of.pointers == 2 else "IntPtr" if function.name.endswith("_destroy") else "Handle"
    if of.pointers and (of.name == "char" or of.name == "void" and of.is_const):
        return "byte[]" if of.is_const else "[Out] byte[]"
    if of.pointers != 1 or of.name == "void":
        return "out IntPtr" if of.pointers == 2 else _value(of)
    is_read = of.is_const or of.name in header.structs and header.structs[of.name].is_sized
    return f"{'ref' if is_read else 'out'} {_name(of.name)}"


def _function(function: Function, header: Header) -> Iterator[str]:
    parameters = (f"{_parameter(one.type, function, header)} {camel_case(one.name)}" for one in function.parameters)
    yield from _summary(MEMBER, function.comment)
    yield f"{MEMBER}[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]"
    yield from listed(f"{MEMBER}public static extern {_value(function.result)} talus_{function.name}(", parameters,
                      ");", " " * 12)


def _apart(blocks: list[Iterator[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks)


def structs(header: Header) -> Iterator[str]:
    names = {function.name for section in header.sections for function in section.functions}
    yield f"""// {NOTICE}
// The structs and constants. The header's opening comment has the rules for all of them.
using System;

// The library fills and reads fields that no C# code names.
#pragma warning disable 169, 414, 649

namespace Talus
{{"""
    yield _apart([*map(_enum, header.enums.values()),
                  *(_struct(struct, f"{name}_defaults" in names) for name, struct in header.structs.items())])
    yield "}"


def functions(header: Header) -> Iterator[str]:
    yield f"""// {NOTICE}
// The calls themselves. There are no callbacks, and no marshalling but of handles, so IL2CPP needs no hints.
using System;
using System.Runtime.InteropServices;

namespace Talus
{{
    static partial class Native
    {{
        const string Library = "talus";"""
    for section in header.sections:
        yield from ["", f"{MEMBER}// ---- {section.title} ----", *wrapped(f"{MEMBER}// ", section.comment), ""]
        yield _apart([_function(function, header) for function in section.functions])
    yield "    }\n}"

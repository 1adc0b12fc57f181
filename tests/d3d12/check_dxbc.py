"""Finds instructions from vkd3d-compiler that give wrong results in silence.

Version 2.1 may join casts of one value to different types into a single instruction, and says nothing. So this
follows each register through the listing, and reports floats that are used as integers or the other way round.
It also reports the instructions that the compiler, libvkd3d 1.2 or lavapipe 22.3 is known to get wrong.

usage: check_dxbc.py COMPILER FOLDER
"""
import re
import subprocess
import sys
from pathlib import Path

FLOAT, INTEGER = "float", "integer"
ARITHMETIC = set("add mul div mad min max frc exp log sqrt rsq round_ni round_pi round_ne round_z".split())
COUNTING = set("iadd imul ineg imax imin umax umin ishl ishr ushr udiv".split())
TAKES = (dict.fromkeys(ARITHMETIC | {"lt", "ge", "eq", "ne", "ftoi", "ftou"}, FLOAT)
         | dict.fromkeys(COUNTING | {"ilt", "ige", "ult", "uge", "ieq", "ine", "itof", "utof"}, INTEGER))
GIVES = dict.fromkeys(ARITHMETIC | {"itof", "utof"}, FLOAT) | dict.fromkeys(COUNTING | {"ftoi", "ftou"}, INTEGER)
ADDRESSED = {"ld", "ld_uav_typed", "store_uav_typed", "ld_structured", "store_structured"}
# Shaders work on a float's bits on purpose: counting from those of 1, making an exponent, and spreading the sign.
BIT_TRICK = re.compile(r"1065353216|^ishl .* l\(23\)$|^ishr .* l\(31\)$")
MISHANDLED = re.compile("|".join([
    r"^mov \S+\.yzw, [rvx]\S+\.xyzw$",  # It overwrites x too. The build should have respelt it.
    r"^dcl_tgsm_structured g\d+, (?!(4|8|12|16),)",  # An array of arrays, of which a load loses one index.
    r"^(?!dcl).*\bcb[3-9]\[\d+\]",  # A branch by such a constant crashes lavapipe.
]))

Kinds = dict[tuple[str, str], str | None]


def kind_of(operand: str, lane: str, kinds: Kinds) -> str | None:
    if re.match(r"-?vThread", operand):
        return INTEGER
    register = re.match(r"-?\|?(r\d+)\.(\w+)", operand)
    if not register:
        return None
    swizzle = register[2]
    return kinds.get((register[1], swizzle if len(swizzle) == 1 else swizzle["xyzw".index(lane)]))


def is_sound(line: str, kinds: Kinds) -> bool:
    """Judges an instruction, and notes what it writes."""
    name, _, rest = line.partition(" ")
    name = name.removesuffix("_sat")
    operands = re.sub(r"l\([^)]*\)", "literal", rest).split(", ")
    addresses = re.findall(r"\[(r\d+\.\w)", rest) + (operands[1:2] if name in ADDRESSED else [])
    sound = all(kind_of(address, lane, kinds) != FLOAT for address in addresses for lane in "xy")
    result_count = 2 if name in ("imul", "udiv", "sincos") else 1
    sources = operands[result_count:]
    for result in operands[:result_count] if sources else []:
        if target := re.fullmatch(r"(r\d+)\.(\w+)", result):
            given = {lane: [kind_of(source, lane, kinds) for source in sources] for lane in target[2]}
            for lane, taken in given.items():
                if BIT_TRICK.search(line):
                    kinds[target[1], lane] = None
                    continue
                sound &= name not in TAKES or set(taken) <= {None, TAKES[name]}
                kinds[target[1], lane] = taken[0] if name == "mov" else GIVES.get(name)
    return sound


def faults_in(listing: str) -> list[str]:
    kinds: Kinds = {}
    return [line for line in map(str.strip, listing.splitlines())
            if not is_sound(line, kinds) or MISHANDLED.search(line)]


def main(compiler: str, folder: str) -> int:
    assert faults_in("utof r1.xy, r0.x\nineg r2.x, r1.y") == ["ineg r2.x, r1.y"]
    assert faults_in("mov r2.yzw, r4.xyzw\nmov r2.yzw, r4.yyzw") == ["mov r2.yzw, r4.xyzw"]
    assert len(faults_in("dcl_tgsm_structured g0, 64, 16\ndcl_tgsm_structured g0, 4, 256")) == 1
    assert len(faults_in("if_nz cb3[7].x\nmov r0.x, cb3[r1.x + 0].x\nif_nz cb13[0].x")) == 1
    shaders = sorted(Path(folder).glob("*.dxbc"))
    assert shaders, f"{folder} has no shader"
    faults = [f"{shader.name}: {fault}" for shader in shaders
              for fault in faults_in(subprocess.check_output([compiler, "-b", "d3d-asm", shader], text=True))]
    print("\n".join(faults) or f"{len(shaders)} shaders are sound")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

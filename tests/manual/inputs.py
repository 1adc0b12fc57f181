"""The files that the manual expects its reader to have: real ones where they matter, and small made-up ones."""

import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

REAL_FILES = {"canyon.tif": "terrain/canyon.tif", "fox.glb": "meshes/Fox.glb", "materials": "materials"}

OCTAHEDRON = """v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 0 1
f 1/1 3/2 5/3\nf 3/1 2/2 5/3\nf 2/1 4/2 5/3\nf 4/1 1/2 5/3\nf 3/1 1/2 6/3\nf 2/1 3/2 6/3\nf 4/1 2/2 6/3\nf 1/1 4/2 6/3
"""


def hills(side: int) -> NDArray[np.float64]:
    """From 0 to 1. Opposite edges match, so copies join like tiles that share an edge."""
    wave = np.cos(np.linspace(0, 2 * np.pi, side))
    return np.asarray(0.5 + 0.5 * np.outer(wave, wave))


def write_png(file: Path, *channels: NDArray[np.float64], bits: int = 8) -> None:
    """Takes grey, RGB or RGBA, from 0 to 1."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = np.rint(np.dstack(channels) * (2**bits - 1)).astype(f">u{bits // 8}")
    header = struct.pack(">IIBB3x", pixels.shape[1], pixels.shape[0], bits, {1: 0, 3: 2, 4: 6}[len(channels)])
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND"))


def make_inputs(folder: Path, data: Path, tool: Path) -> None:
    for name, real in REAL_FILES.items():
        (folder / name).symlink_to(data / real)
    (folder / "boulder.obj").write_text(OCTAHEDRON)

    ground = hills(65)
    for name in ["hill.r16", "terrain.raw"]:
        (ground * 65535).astype("<u2").tofile(folder / name)
    for name in ["landscape", "peak", "atoll_x0_y0", "atoll_x1_y0", "atoll_x0_y1", "atoll_x1_y1"]:
        write_png(folder / f"{name}.png", ground, bits=16)
    for name in ["sketch", "highlands/heightmap"]:
        write_png(folder / f"{name}.png", ground)
    write_png(folder / "maps/splat.png", ground, (1 - ground) / 2, (1 - ground) / 2)
    write_png(folder / "highlands/splatmap_00.png", *[ground / 4] * 4)
    write_png(folder / "highlands/splatmap_01.png", (1 - ground) / 2, (1 - ground) / 2, 0 * ground, 0 * ground)

    terrarium = np.rint(32768 + 1000 + 500 * hills(256))
    for name in ["770/1605", "770/1606", "771/1605", "771/1606"]:
        write_png(folder / f"12/{name}.png", terrarium // 256 / 255, terrarium % 256 / 255, 0 * terrarium)
    for name in ["N36W113.hgt", "N36W112.hgt"]:
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            archive.writestr(name, (1000 + 500 * hills(1201)).astype(">i2").tobytes())

    for output in ["county_dtm.tif", "Erosion_Out.exr --range fit", "height.exr --range fit"]:
        arguments = f"export peak.png --spacing 2 --height-range 0,40 -o {output}".split()
        subprocess.run([str(tool), *arguments], cwd=folder, check=True, capture_output=True)

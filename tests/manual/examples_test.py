"""Follows the manual as its reader would: page after page, in one folder, on the real Grand Canyon.

- A `toml` or `csv` block is saved under the name in its first line. One with no name is a scene, and gets a
  terrain if it has none. A scene that no command names is drawn.
- Each `talus` command of an `sh` block must succeed with no warning, or be refused if its comment says so.
- The command of a `console` block must also print the lines under it.
- Every scene of the canyon must keep its true size.

`cheapened` has the only changes that are made to a command.

usage: examples_test.py TALUS DATA_FOLDER
"""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from inputs import REAL_FILES, make_inputs
from pages import ROOT, blocks_of, reading_order

SKIPPED = 77
UNNAMED = "unnamed.toml"
# Its commands are benchmarks, which take minutes and gigabytes.
LEFT_OUT = ROOT / "docs/reference/performance.md"
# The canyon is one degree square, at 36.5 degrees north. A sphere is within 0.3% of the ellipsoid there.
DEGREE_M = math.radians(6_371_000)
CANYON_EXTENT_M = (DEGREE_M * math.cos(math.radians(36.5)), DEGREE_M)


def cheapened(command: str) -> str:
    """Draws one tiny, plain frame, exports one square kilometre, and needs no window and no network."""
    command = re.sub(r"\w+://[^\s']*/([\w.]+)[^\s']*", r"\1", command)  # A URL stands for the local file of its name.
    command = re.sub(r"talus view (.*)", r"talus render \1 -o view.png", command)
    if re.search("talus (render|check|bench)", command):
        command = re.sub(r" --size \S+", "", command) + " --size 64x36"
    if re.search("talus (render|bench)", command):
        command += " --shading-cost low"
    if "talus check" in command:
        command += " --views 1"
    if "talus bench" in command:
        command += " --frames 1"
    if "--compare" in command:  # The textbook rules draw as many triangles in any size of picture.
        command += " --max-factor 4 --patches 4"
    if "talus export canyon.talus" in command and "--region" not in command:
        command += " --region 0,0,1000,1000"
    return command


class Reader:
    def __init__(self, tool: Path, folder: Path) -> None:
        self.folder = folder
        self.environment = os.environ | {"PATH": f"{tool.parent}{os.pathsep}{os.environ['PATH']}"}
        self.failures: list[str] = []
        self.commands = 0
        self.canyon_scenes = 0

    def run(self, line: str) -> str:
        """Gives what the command printed."""
        command, _, comment = line.partition(" # ")
        command = cheapened(command.strip())
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)
        if comment.startswith("refused"):
            is_right = done.returncode == 2 and "--overwrite" in done.stderr
        else:
            is_right = done.returncode == 0 and "warning:" not in done.stderr
        if not is_right:
            self.failures.append(f"{command}\nexited with {done.returncode}\n{done.stderr}")
        self.commands += 1
        return done.stdout

    def run_transcript(self, transcript: str) -> None:
        command, _, shown = transcript.removeprefix("$ ").partition("\n")
        printed = self.run(command)
        if printed != shown:
            self.failures.append(f"{command}\nprints other lines than the manual shows:\n{printed}")

    def save(self, text: str) -> str:
        """Gives the file's name."""
        named = re.match(r"# (\w+\.(toml|csv))\n", text)
        name = named[1] if named else UNNAMED
        is_fragment = not named and "[terrain]" not in text
        (self.folder / name).write_text(f'{text}\n[terrain]\nfile = "island.talus"\n' if is_fragment else text)
        return name

    def check_scene(self, scene: str, named_by_commands: set[str]) -> None:
        if scene not in named_by_commands:
            self.run(f"talus render {scene} -o scene.png")
        if not tomllib.loads((self.folder / scene).read_text())["terrain"]["file"].startswith("canyon."):
            return
        self.canyon_scenes += 1
        extent_m = json.loads(self.run(f"talus info {scene} --json") or "{}").get("extent", [0, 0])
        if not all(math.isclose(found, true, rel_tol=0.005) for found, true in zip(extent_m, CANYON_EXTENT_M)):
            self.failures.append(f"{scene} makes the canyon {extent_m} m, and not {CANYON_EXTENT_M}")

    def follow(self, page: Path) -> None:
        scenes: list[str] = []
        named: set[str] = set()
        for block in blocks_of(page):
            if block.info in ("toml", "csv"):
                name = self.save(block.content)
                if name == UNNAMED:
                    self.check_scene(name, named)
                elif block.info == "toml":
                    scenes.append(name)
            elif block.info == "console":
                self.run_transcript(block.content)
            elif block.info == "sh":
                for line in block.content.replace("\\\n", " ").splitlines():
                    if re.match(r"(echo .*\| )?talus ", line):
                        self.run(line)
                        named.update(line.split())
        for scene in scenes:
            self.check_scene(scene, named)


def main() -> int:
    tool, data = (Path(argument).resolve() for argument in sys.argv[1:])
    if not all((data / file).exists() for file in REAL_FILES.values()):
        print(f"Skipped: {data} lacks the real files")
        return SKIPPED
    with tempfile.TemporaryDirectory() as name:
        reader = Reader(tool, Path(name))
        make_inputs(reader.folder, data, tool)
        for page in reading_order():
            if page != LEFT_OUT:
                reader.follow(page)
        shutil.copy(ROOT / "docs/highlands.toml", reader.folder)
        reader.run("talus info highlands.toml")
    print(*reader.failures, sep="\n")
    print(f"{reader.commands} commands, {reader.canyon_scenes} scenes of the canyon, {len(reader.failures)} failures")
    return 1 if reader.failures or not reader.canyon_scenes else 0


if __name__ == "__main__":
    sys.exit(main())

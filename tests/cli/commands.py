"""Helpers that run any subcommand, for tests of which files it reads, publishes and overwrites."""
import os
import subprocess
from pathlib import Path

import numpy as np
from baking import WELKIN, BakeTest, run_tool
from PIL import Image

IMAGE_EXTENSIONS = ["png", "exr", "hdr", "ktx2"]


def run_welkin(command_line, **options):
    return run_tool(WELKIN, *command_line.split(), **options)


def render_pixels(command_line, **options):
    return run_welkin(f"render {command_line} --size 24 -o -", **options)


def write_file(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


def write_texture(path, seed=1, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.random.default_rng(seed).integers(0, 256, (16, 16), np.uint8)).save(path, **options)


def write_scene(path, texture_path):
    write_file(path, f"[night_sky]\ncloud_noise = {texture_path}\n")


def read_tree(directory="."):
    """Maps each path to its bytes, or to None for a directory or a dangling link."""
    return {str(path): path.read_bytes() if path.is_file() else None for path in Path(directory).rglob("*")}


def get_inode(path):
    return os.stat(path).st_ino


class CommandTest(BakeTest):
    def assert_rejected(self, command_line, *fragments):
        """The command exits with 2, prints one line that has every fragment, and changes no file."""
        before = read_tree()
        result = subprocess.run([WELKIN, *command_line.split()], capture_output=True, text=True, timeout=60, check=False)
        self.assertEqual(result.returncode, 2, f"{command_line}: {result.stderr}")
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        for fragment in fragments:
            self.assertIn(fragment, result.stderr)
        self.assertEqual(read_tree(), before)

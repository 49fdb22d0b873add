#!/usr/bin/python3
"""Writes build/golden.png: each golden's display image beside its linear image, which is shown on a log scale."""
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

IMAGE_DIRECTORY = Path(__file__).resolve().parent / "images"
OUTPUT_PATH = IMAGE_DIRECTORY.parents[2] / "build/golden.png"
TILE_WIDTH, TILE_HEIGHT, LABEL_HEIGHT, COLUMN_COUNT = 240, 135, 16, 4
BLACK_STOPS, WHITE_STOPS = -10, 4


def read_tiles(linear_path):
    """Returns the display and linear images of one golden as 8-bit RGB arrays."""
    _, size, _, samples = linear_path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    linear = np.frombuffer(samples, "<f4").reshape(height, width, 3)[::-1]
    stops = np.log2(np.clip(linear, 2.0**BLACK_STOPS, 2.0**WHITE_STOPS))
    display = np.frombuffer(linear_path.with_suffix(".pam").read_bytes().split(b"ENDHDR\n", 1)[1], np.uint8)
    return display.reshape(height, width, 4)[..., :3], np.uint8(255 * (stops - BLACK_STOPS) / (WHITE_STOPS - BLACK_STOPS))


def write_contact_sheet():
    paths = sorted(IMAGE_DIRECTORY.glob("*.pfm"))
    cell_width, cell_height = 2 * TILE_WIDTH + 8, TILE_HEIGHT + LABEL_HEIGHT
    row_count = -(-len(paths) // COLUMN_COUNT)
    sheet = Image.new("RGB", (COLUMN_COUNT * cell_width, row_count * cell_height), "#303030")
    for index, path in enumerate(paths):
        left, top = index % COLUMN_COUNT * cell_width, index // COLUMN_COUNT * cell_height
        ImageDraw.Draw(sheet).text((left + 2, top + 2), path.stem)
        for side, pixels in enumerate(read_tiles(path)):
            size = (TILE_HEIGHT * pixels.shape[1] // pixels.shape[0], TILE_HEIGHT)
            sheet.paste(Image.fromarray(pixels).resize(size, Image.NEAREST), (left + side * TILE_WIDTH, top + LABEL_HEIGHT))
    OUTPUT_PATH.parent.mkdir(exist_ok=True)
    sheet.save(OUTPUT_PATH)
    print(f"Wrote {OUTPUT_PATH}")


write_contact_sheet()

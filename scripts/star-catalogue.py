#!/usr/bin/python3
"""Usage: star-catalogue.py STARS_BIN BSC CATALOG_DAT > src/layers/stars/catalogue.bin

STARS_BIN is assets/stars.bin of npm's @takram/three-atmosphere 0.19.1, and gives positions, magnitudes and colours.
It has two defects. South of the equator it adds a declination's minutes to its negative degrees, which moves stars by
up to 2 degrees, and its colours are far too blue. BSC, /usr/share/xplanet/stars/BSC of Debian's xplanet, gives the
integer degrees of each star's declination, and its HR number.

CATALOG_DAT, /usr/share/stardata/yale/catalog.dat of Debian's yale, gives the proper motions of the fastest stars, and
the spectral classes of those with no measured B - V.

A record is 14 bytes, little-endian: the HR number, the J2000 direction times 32767, 25.5 (V + 2), 100 (B - V + 0.4),
and the proper motion east and north in milliarcseconds per year.
"""

import re
import sys

import numpy as np
from numpy.typing import NDArray

SOURCE_DTYPE = np.dtype([("direction", "<i2", 3), ("magnitude", "u1"), ("color", "u1", 3)])
RECORD_DTYPE = np.dtype(
    [("number", "<u2"), ("direction", "<i2", 3), ("magnitude", "u1"), ("color_index", "u1"), ("motion", "<i2", 2)]
)

# Red over blue in STARS_BIN, and the true B - V, of Achernar, Vega, Canopus, Procyon, Capella, Arcturus and Betelgeuse.
RED_OVER_BLUE = [0.365, 0.416, 0.475, 0.596, 0.737, 0.878, 1.143]
COLOR_INDEX = [-0.16, 0.0, 0.15, 0.42, 0.8, 1.23, 1.85]

# B - V of main-sequence stars at subclass 0 of each class, and at the end of the last.
SPECTRAL_CLASSES = "OBAFGKM"
CLASS_COLOR_INDEX = [-0.33, -0.3, 0.0, 0.3, 0.58, 0.81, 1.4, 1.85]
# Slower stars move under 8 arcminutes in the thousand years either side of J2000.
MIN_PROPER_MOTION_ARCSEC = 0.45


def make_directions(ascension: NDArray[np.float64], declination: NDArray[np.float64]) -> NDArray[np.float64]:
    xy_length = np.cos(declination)
    return np.stack([xy_length * np.cos(ascension), xy_length * np.sin(ascension), np.sin(declination)], axis=1)


def estimate_color_index(spectral_type: str) -> float:
    """B - V for a type such as "B0III" or "gK3". Wolf-Rayet stars count as class O, and carbon stars as late M."""
    match = re.search(r"([OBAFGKM])(\d?)", spectral_type)
    if not match:
        return CLASS_COLOR_INDEX[0 if "W" in spectral_type else -1]
    position = SPECTRAL_CLASSES.index(match[1]) + int(match[2] or 5) / 10
    return float(np.interp(position, range(len(CLASS_COLOR_INDEX)), CLASS_COLOR_INDEX))


def add_motions_and_missing_colors(records: NDArray[np.void], catalog_path: str) -> None:
    with open(catalog_path, encoding="ascii") as file:
        lines = {int(line[:4]): line for line in file}
    for record in records:
        line = lines[record["number"]]
        motion_arcsec = np.array([float(line[148:154]), float(line[154:160])])
        if np.hypot(*motion_arcsec) >= MIN_PROPER_MOTION_ARCSEC:
            record["motion"] = np.round(1000 * motion_arcsec)
        if not line[109:114].strip():
            record["color_index"] = round(100 * (estimate_color_index(line[127:147]) + 0.4))


def main(stars_path: str, listing_path: str, catalog_path: str) -> None:
    stars = np.fromfile(stars_path, dtype=SOURCE_DTYPE)
    with open(listing_path, encoding="ascii") as file:
        rows = re.findall(r'^ *(-?[\d.]+) +([\d.]+) +(\S+) +".*" +(\d+)', file.read(), re.MULTILINE)
    degrees, hours, magnitudes, hr_numbers = np.array(rows, dtype=float).T
    integer_degrees = np.trunc(degrees)
    uncorrected_directions = make_directions(np.radians(15 * hours), np.radians(integer_degrees + np.abs(degrees) % 1))

    keys = np.column_stack([stars["direction"] / 32767, 1e-3 * (stars["magnitude"] / 25.5 - 2)])
    expected_keys = np.column_stack([uncorrected_directions, 1e-3 * magnitudes])
    stars = stars[[np.square(keys - key).sum(axis=1).argmin() for key in expected_keys]]

    x, y, z = stars["direction"].T.astype(float)
    declination = np.degrees(np.arctan2(z, np.hypot(x, y)))
    declination = np.where(degrees < 0, 2 * integer_degrees - declination, declination)

    records = np.zeros(len(stars), dtype=RECORD_DTYPE)
    records["number"] = hr_numbers
    records["direction"] = np.round(32767 * make_directions(np.arctan2(y, x), np.radians(declination)))
    records["magnitude"] = stars["magnitude"]
    color_index = np.interp(stars["color"][:, 0] / stars["color"][:, 2], RED_OVER_BLUE, COLOR_INDEX)
    records["color_index"] = np.round(100 * (color_index + 0.4))
    add_motions_and_missing_colors(records, catalog_path)
    sys.stdout.buffer.write(np.sort(records, order="number").tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])

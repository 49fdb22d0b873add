"""Shared test helpers: run the program in a temporary directory, and read its output with independent tools."""
import json
import os
import struct
import subprocess
import tempfile
import unittest
from collections import namedtuple

import numpy as np
from PIL import Image, TiffImagePlugin

WELKIN = os.path.abspath(os.environ["WELKIN"])

# Statistics of the absolute difference between two images, or inclusive limits on them: the mean over all channels,
# then the 99.9th percentile and the maximum of each pixel's largest. Only `max` detects a sun of a single pixel.
ImageError = namedtuple("ImageError", "mean p999 max")
LOSSLESS_LIMITS = ImageError(mean=0.05, p999=1, max=2)  # in levels of 255


def run_tool(*arguments, **options):
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, timeout=120, **options).stdout


def render(command_line, *arguments, **options):
    return run_tool(WELKIN, "render", *command_line.split(), *arguments, **options)


def measure_peak_mib(command_line):
    no_quarantine_env = os.environ | {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"}
    return int(run_tool("time", "-f", "%M", WELKIN, "render", *command_line.split(), stderr=subprocess.STDOUT, env=no_quarantine_env)) / 1024


def render_raw_frames(command_line, width, height):
    pixels = render(f"{command_line} --size {width}x{height} -o -")
    return np.frombuffer(pixels, np.uint8).reshape(-1, height, width, 4).astype(float)


def read_levels(path, mode="RGBA"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode)).astype(float)


def read_floats(path):
    """Reads an image with OpenImageIO as rows x columns x channels, without premultiplying its alpha."""
    run_tool("oiiotool", "--no-autopremult", path, "--eraseattrib", ".*", "-d", "float", "--compression", "none", "-o", "read.tif")
    with open("read.tif", "rb") as file:
        tags = TiffImagePlugin.ImageFileDirectory_v2(file.read(8))
        file.seek(tags.next)
        tags.load(file)
        file.seek(tags[TiffImagePlugin.STRIPOFFSETS][0])
        values = np.frombuffer(file.read(sum(tags[TiffImagePlugin.STRIPBYTECOUNTS])), "<f4")
    os.remove("read.tif")
    return values.reshape(tags[TiffImagePlugin.IMAGELENGTH], tags[TiffImagePlugin.IMAGEWIDTH], -1).astype(float)


def read_ktx2_levels(path):
    """Returns each mip level as faces x rows x columns x RGBA."""
    data = read_bytes(path)
    vk_format, _, side, _, _, _, faces, level_count = struct.unpack_from("<8I", data, 12)
    mip_chain = []
    for level in range(level_count):
        offset, length = struct.unpack_from("<2Q", data, 80 + 24 * level)
        texels = np.frombuffer(data[offset : offset + length], {97: "<f2", 109: "<f4"}[vk_format])
        mip_chain.append(texels.reshape(faces, side >> level, side >> level, 4).astype(float))
    return mip_chain


def probe_video(path):
    return json.loads(run_tool("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path))["streams"][0]


def read_bytes(path):
    with open(path, "rb") as file:
        return file.read()


skip_under_asan = unittest.skipIf(b"__asan_init" in read_bytes(WELKIN), "AddressSanitizer's own memory would be measured")


def write_text(path, text):
    with open(path, "w") as file:
        file.write(text)


def encode_srgb(linear):
    return 255 * np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * np.maximum(linear, 1e-9) ** (1 / 2.4) - 0.055)


def composite_over(straight, background):
    alpha = straight[..., 3:] / 255
    return straight[..., :3] * alpha + np.asarray(background) * (1 - alpha)


def measure_image_error(actual, expected):
    """Returns the ImageError of two arrays whose last axis holds the channels."""
    assert actual.shape == expected.shape, f"shape is {actual.shape}; expected {expected.shape}"
    difference = np.abs(actual - expected)
    pixel_errors = np.sort(difference.max(-1), None)
    return ImageError(difference.mean(), pixel_errors[-1 - pixel_errors.size // 1000], pixel_errors[-1])


def is_within_limits(error, limits):
    return all(value <= limit for value, limit in zip(error, limits))


def make_cube_directions(side):
    """Returns the unnormalized direction of each texel in OpenGL's cube map convention, as faces x rows x columns x XYZ."""
    s, t = np.meshgrid(*[(np.arange(side) + 0.5) * 2 / side - 1] * 2)
    one = np.ones_like(s)
    faces = [(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)]
    return np.stack([np.stack(face, -1) for face in faces])


def normalize(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def compute_cube_solid_angles(side):
    return (2 / side) ** 2 / np.linalg.norm(make_cube_directions(side), axis=-1) ** 3


def make_direction(azimuth_deg, elevation_deg):
    azimuth, elevation = np.radians(azimuth_deg), np.radians(elevation_deg)
    return np.array([np.sin(azimuth) * np.cos(elevation), np.sin(elevation), -np.cos(azimuth) * np.cos(elevation)])


class BakeTest(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        os.chdir(directory.name)

    def assert_within(self, actual, expected, tolerance):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)

    def assert_images_match(self, actual, expected, limits):
        error = measure_image_error(actual, expected)
        self.assertTrue(is_within_limits(error, limits), f"error is {error}; expected at most {limits}")

    def assert_fails(self, command_line, status, fragment, **options):
        """The render exits with `status`, prints one line that contains `fragment`, and creates or removes no file."""
        before = sorted(os.listdir())
        result = subprocess.run([WELKIN, "render", *command_line.split()], capture_output=True, text=True, timeout=60, **options)
        self.assertEqual(result.returncode, status, f"{command_line}: {result.stderr}")
        self.assertIn(fragment, result.stderr)
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
        self.assertEqual(sorted(os.listdir()), before)

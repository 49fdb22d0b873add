"""PNG and JPEG textures as editors and cameras save them. An export's copy shows the decoded texels."""
import io
import itertools
import struct
import unittest
import zlib

import numpy as np
from baking import encode_srgb, read_bytes, read_levels
from commands import CommandTest, run_welkin, write_file
from PIL import Image, ImageOps

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7_PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
REC709_WEIGHTS = [0.2126, 0.7152, 0.0722]
SHAPE = (19, 29)


def encode_png(samples, color_type, depth, is_interlaced=False, chunks=()):
    """Pillow writes neither interlaced files nor 16-bit colour."""
    rows = b""
    for x, y, step_x, step_y in ADAM7_PASSES if is_interlaced else [(0, 0, 1, 1)]:
        for row in samples[y::step_y, x::step_x]:
            bits = row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1
            rows += b"\0" + np.packbits(bits.astype(np.uint8)).tobytes()
    header = struct.pack(">2I5B", samples.shape[1], samples.shape[0], depth, color_type, 0, 0, is_interlaced)
    data = b"\x89PNG\r\n\x1a\n"
    for name, body in [(b"IHDR", header), *chunks, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]:
        data += struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
    return data


def encode_jpeg(image, **options):
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=95, **options)
    return buffer.getvalue()


def generate_samples(max_value, *channel_counts):
    return np.random.default_rng(1).integers(0, max_value + 1, (*SHAPE, *channel_counts))


def compute_luminance(rgb):
    return 255 * ((rgb / 255) ** 2.2 @ REC709_WEIGHTS) ** (1 / 2.2)


def generate_photograph():
    y, x = np.mgrid[:40, :56]
    return Image.fromarray(np.stack([40 + 3 * x, 30 + 5 * y, 250 - 2 * x - 2 * y], -1).astype(np.uint8))


class TextureTest(CommandTest):
    def decode_texture(self, data, path="texture.png"):
        write_file(path, data)
        run_welkin(f"export night-sky --set night_sky.cloud_noise={path} --to three -o out")
        return read_levels("out/night_sky_texture.png", "L")

    def assert_texture_rejected(self, data, *fragments):
        write_file("bad.png", data)
        self.assert_rejected("render night-sky --set night_sky.cloud_noise=bad.png -o a.png", "bad.png", *fragments)


class Png(TextureTest):
    def test_every_type_depth_and_interlacing(self):
        depths = {GREY: [1, 2, 4, 8, 16], RGB: [8, 16], PALETTE: [1, 2, 4, 8], GREY_ALPHA: [8, 16], RGBA: [8, 16]}
        for color_type, is_interlaced in itertools.product(depths, [False, True]):
            for depth in depths[color_type]:
                with self.subTest(color_type=color_type, depth=depth, is_interlaced=is_interlaced):
                    max_value = 2**depth - 1
                    grey = generate_samples(max_value)
                    channels = [grey] * (3 if color_type in [RGB, RGBA] else 1)
                    channels += [np.full(SHAPE, max_value)] * (color_type in [GREY_ALPHA, RGBA])
                    chunks = []
                    if color_type == PALETTE:
                        chunks = [(b"PLTE", bytes(255 * (i // 3) // max_value for i in range(3 * max_value + 3)))]
                    data = encode_png(np.stack(channels, -1), color_type, depth, is_interlaced, chunks)
                    self.assert_within(self.decode_texture(data), 255 * grey / max_value, 1.5 * (depth == 16))

    def test_interlacing_changes_nothing_in_16_bits(self):
        for color_type, channel_count in {GREY: 1, RGB: 3, GREY_ALPHA: 2, RGBA: 4}.items():
            samples = generate_samples(65535, channel_count)
            progressive, interlaced = (self.decode_texture(encode_png(samples, color_type, 16, flag)) for flag in [0, 1])
            self.assert_within(interlaced, progressive, 0)

    def test_nearly_opaque_16_bit_alpha(self):
        grey = generate_samples(65535)
        data = encode_png(np.stack([grey, np.full(SHAPE, 65500)], -1), GREY_ALPHA, 16)
        self.assert_within(self.decode_texture(data), grey / 257, 1.5)

    def test_alpha_is_composited_over_black_in_linear_light(self):
        alpha = 64 + generate_samples(191)
        for color_type, depth in itertools.product([GREY_ALPHA, RGBA], [8, 16]):
            channels = [np.full(SHAPE, 255)] * (3 if color_type == RGBA else 1) + [alpha]
            data = encode_png(np.stack(channels, -1) * (257 if depth == 16 else 1), color_type, depth)
            self.assert_within(self.decode_texture(data), encode_srgb(alpha / 255), 1)

    def test_transparency_chunk(self):
        index = generate_samples(3)
        palette = (b"PLTE", bytes(85 * (i // 3) for i in range(12)))
        for data in [
            encode_png(index, PALETTE, 2, chunks=[palette, (b"tRNS", b"\xff\xff\x00")]),
            encode_png(85 * index, GREY, 8, chunks=[(b"tRNS", struct.pack(">H", 170))]),
            encode_png(85 * 257 * index, GREY, 16, True, [(b"tRNS", struct.pack(">H", 170 * 257))]),
        ]:
            self.assert_within(self.decode_texture(data), np.where(index == 2, 0, 85 * index), 1)

    def test_gamma_chunk(self):
        grey = 16 + generate_samples(239)
        for depth, gamma in itertools.product([8, 16], [1, 1 / 1.8, 1 / 2.2]):
            chunk = (b"gAMA", struct.pack(">I", round(1e5 * gamma)))
            data = encode_png(grey * (257 if depth == 16 else 1), GREY, depth, True, [chunk])
            self.assert_within(self.decode_texture(data), 255 * (grey / 255) ** (1 / (2.2 * gamma)), 1)

    def test_color_becomes_luminance(self):
        rgb = 64 + generate_samples(191, 3)
        self.assert_within(self.decode_texture(encode_png(rgb, RGB, 8)), compute_luminance(rgb), 2)

    def test_wrong_extension(self):
        grey = generate_samples(255)
        self.assert_within(self.decode_texture(encode_png(grey, GREY, 8), "texture.jpg"), grey, 0)

    def test_damaged_files(self):
        for depth in [8, 16]:
            data = encode_png(generate_samples(255), GREY, depth)
            self.assert_texture_rejected(data[: len(data) // 2], "not a complete PNG")
            self.assert_texture_rejected(data[:100] + bytes(50) + data[150:])
        self.assert_texture_rejected(b"", "no PNG or JPEG signature")
        self.assert_texture_rejected(b"RIFF\0\0\0\0WEBPVP8 ", "no PNG or JPEG signature")


class Jpeg(TextureTest):
    def test_color_spaces_and_encodings(self):
        photograph = generate_photograph()
        expected = compute_luminance(np.asarray(photograph))
        cmyk = np.dstack([255 - np.asarray(photograph), np.full(expected.shape, 51, np.uint8)])
        grey = Image.fromarray(expected.round().astype(np.uint8))
        for image, scale in [(photograph, 1), (grey, 1), (Image.fromarray(cmyk, "CMYK"), 0.8)]:
            for options in [{}, {"progressive": True}, {"subsampling": 0, "optimize": True}]:
                with self.subTest(mode=image.mode, **options):
                    self.assert_within(self.decode_texture(encode_jpeg(image, **options), "a.jpg"), scale * expected, 3)

    def test_exif_orientation_under_a_png_extension(self):
        for orientation in range(10):
            exif = Image.Exif()
            exif[0x0112] = orientation
            data = encode_jpeg(generate_photograph().convert("L"), exif=exif.tobytes())
            expected = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
            self.assert_within(self.decode_texture(data), expected, 0)
        self.assertNotIn(b"Exif", read_bytes("out/night_sky_texture.png"))

    def test_trailing_data_is_ignored(self):
        data = encode_jpeg(generate_photograph())
        self.assert_within(self.decode_texture(data + b"ftypmp42" * 99), self.decode_texture(data), 0)

    def test_damaged_files(self):
        for is_progressive in [False, True]:
            data = encode_jpeg(Image.fromarray(generate_samples(255, 3).astype(np.uint8)), progressive=is_progressive)
            for length in [2, 100, len(data) * 3 // 4, len(data) - 20]:
                self.assert_texture_rejected(data[:length])
            self.assert_texture_rejected(data[:-40] + b"\xff\xd9", "Corrupt JPEG data")

    def test_size_limit(self):
        self.assert_texture_rejected(encode_jpeg(Image.new("L", (8193, 8))), "8193x8", "8192")


unittest.main()

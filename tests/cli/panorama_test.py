"""Full-sphere renders: seams, the sun's energy, textures, and the maximum sizes."""
import json
import os
import unittest

import numpy as np
from baking import (WELKIN, BakeTest, make_cube_directions, make_direction, measure_peak_mib, normalize, read_floats,
                    read_ktx2_levels, read_levels, render, run_tool)
from PIL import Image

LUMINANCE = [0.2126, 0.7152, 0.0722]
SMOOTH_NIGHT = "night-sky --set night_sky.star_brightness=0"


class Seams(BakeTest):
    def test_all_twelve_edges_of_a_cube(self):
        side = 128
        for scene in [SMOOTH_NIGHT, "sunset --set sun.disc=off"]:
            render(f"{scene} --for godot --size {side} --depth 32 -o a.ktx2")
            faces, directions = read_ktx2_levels("a.ktx2")[0][..., :3], make_cube_directions(side)
            edges = {}
            for face in range(6):
                for rotation_count in range(4):
                    texels, edge_directions = np.rot90(faces[face], rotation_count), np.rot90(directions[face], rotation_count)[0]
                    order = np.argsort(edge_directions @ [1, 1, 1])
                    edges.setdefault(tuple(edge_directions.mean(0).round()), []).append(texels[:2, order])
            self.assertEqual(len(edges), 12)
            for first, second in edges.values():
                neighbor_difference = max(abs(first[0] - first[1]).mean(), abs(second[0] - second[1]).mean())
                self.assertLessEqual(abs(first[0] - second[0]).mean(), 1.5 * neighbor_difference + 1e-6)

    def test_a_panoramas_wrap_and_poles(self):
        render(f"{SMOOTH_NIGHT} --view equirect --size 1024 --depth 32 -o a.exr")
        sky = read_floats("a.exr")
        neighbor_difference = max(abs(sky[:, 0] - sky[:, 1]).mean(), abs(sky[:, -1] - sky[:, -2]).mean())
        self.assertLessEqual(abs(sky[:, 0] - sky[:, -1]).mean(), 1.5 * neighbor_difference)
        for rows in [sky[:4], sky[:-5:-1]]:
            self.assertLessEqual(np.ptp(rows[0], axis=0).max(), np.ptp(rows[3], axis=0).max() + 1e-6)


class Energy(BakeTest):
    def test_panorama_conserves_sun_illuminance(self):
        for name, width, azimuth, elevation in [("a.exr", 256, 10, 60), ("a.exr", 2048, 200, 88), ("a.hdr", 700, 90, 30)]:
            scene = f"clear-sky --set scene.sun_azimuth={azimuth} --set scene.sun_elevation={elevation} --set camera.yaw=0"
            light = json.loads(run_tool(WELKIN, "light", *scene.split(), "--json"))
            render(f"{scene} --view equirect --size {width} -o {name}")
            sky = read_floats(name) @ LUMINANCE
            self.assertTrue(np.isfinite(sky).all())
            row_elevations = np.radians(90 - (np.arange(width // 2) + 0.5) * 360 / width)
            weights = np.maximum(np.sin(row_elevations), 0) * np.cos(row_elevations) * (2 * np.pi / width) ** 2
            lux = weights @ sky.sum(1) * light["white_luminance_cd_m2"]
            self.assert_within(lux / light["horizontal_illuminance_lx"], 1, 0.02)

    def test_an_exr_records_its_scale(self):
        render("clear-sky --size 16 -o a.exr")
        recorded = float(run_tool("oiiotool", "a.exr", "--echo", "{TOP.whiteLuminance}"))
        self.assert_within(recorded / json.loads(run_tool(WELKIN, "light", "clear-sky", "--json"))["white_luminance_cd_m2"], 1, 1e-4)

    def test_disc_above_the_half_float_range(self):
        render("plasma-sun --set scene.exposure=17 --size 32 -o a.ktx2")
        base = read_ktx2_levels("a.ktx2")[0]
        self.assertGreater(base.max(), 65504)
        brightest = np.unravel_index(base[..., 1].argmax(), base.shape[:3])
        self.assertGreater(normalize(make_cube_directions(32))[brightest] * [1, 1, -1] @ make_direction(0, 30), 0.98)


class Textures(BakeTest):
    def render_clouds(self, name):
        render(f"night-sky --set night_sky.cloud_noise={name} --size 64 -o sky.png")
        return read_levels("sky.png")

    def test_every_png_type_gives_the_same_clouds(self):
        grey = np.random.default_rng(1).integers(0, 256, (16, 16), np.uint8)
        Image.fromarray(grey).save("grey.png")
        Image.fromarray(255 - grey).save("other.png")
        Image.fromarray(grey.astype(np.uint16) * 257).save("deep.png")
        for mode in ["RGB", "RGBA", "P"]:
            Image.fromarray(grey).convert(mode).save(f"{mode}.png")
        expected = self.render_clouds("grey.png")
        for name in ["deep.png", "RGB.png", "RGBA.png", "P.png"]:
            self.assert_within(self.render_clouds(name), expected, 1)
        self.assertGreater(abs(self.render_clouds("other.png") - expected).max(), 5)

    def test_invalid_images_are_named_in_the_error(self):
        Image.new("1", (8193, 1)).save("wide.png")
        Image.new("L", (8, 8)).save("photo.png", "BMP")
        Image.effect_noise((64, 64), 50).save("cut.png")
        os.truncate("cut.png", 900)
        for name, fragment in [("wide.png", "8192"), ("photo.png", "photo.png"), ("cut.png", "cut.png"), ("absent.png", "night_sky.cloud_noise")]:
            self.assert_fails(f"night-sky --set night_sky.cloud_noise={name} -o a.png", 2, fragment)


class Sizes(BakeTest):
    def test_stars_stay_sharp_at_the_largest_sizes(self):
        # The centre of an 8192-pixel cube face, whose pixels are smaller than those of a 16384-pixel panorama.
        zoom_options = f"--set camera.pitch=90 --set camera.fov={np.degrees(2 * np.arctan(600 / 8192))} --size 600"
        for scene in ["night-sky --set night_sky.cloud_opacity=0", "starry-night"]:
            render(f"{scene} {zoom_options} -o a.exr")
            sky = read_floats("a.exr")[..., 1]
            sky -= np.median(sky)
            patches = np.lib.stride_tricks.sliding_window_view(sky, (7, 7))
            stars = patches[(patches.max((2, 3)) == sky[3:-3, 3:-3]) & (sky[3:-3, 3:-3] > 0.02)]
            self.assertGreater(len(stars), 5)
            self.assertLessEqual(max((star[3] > star[3, 3] / 2).sum() for star in stars), 2)

    def test_memory_depends_only_on_width(self):
        self.assertLess(measure_peak_mib("clear-sky --view equirect --size 16384x512 --threads 2 -o a.exr"), measure_peak_mib("clear-sky --view equirect --size 16384x64 --threads 2 -o b.exr") + 8)
        self.assertIn(b"16384 x  512", run_tool("oiiotool", "--stats", "a.exr"))


unittest.main()

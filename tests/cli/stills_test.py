"""PNG, EXR and HDR output, read with independent decoders."""
import os
import unittest

import numpy as np
from baking import (WELKIN, BakeTest, composite_over, encode_srgb, read_bytes, read_floats, read_levels, render,
                    render_raw_frames, run_tool, write_text)
from PIL import Image


class Png(BakeTest):
    def test_holds_exactly_the_raw_pixels(self):
        for width, height, scene in [(1, 1, ""), (7, 3, ""), (131, 70, ""), (131, 70, "--set scene.background=#204080")]:
            render(f"plasma-sun {scene} --size {width}x{height} -o a.PNG")
            self.assertIn(b"24-bit RGB," if scene else b"32-bit RGB+alpha", run_tool("pngcheck", "a.PNG"))
            self.assert_within(read_levels("a.PNG"), render_raw_frames(f"plasma-sun {scene}", width, height)[0], 0)

    def test_sixteen_bits_refine_eight(self):
        for scene in ["plasma-sun", "plasma-sun --set scene.background=#204080"]:
            render(f"{scene} --size 67x40 --depth 16 -o a.png")
            run_tool("pngcheck", "a.png")
            levels_16_bit = 255 * read_floats("a.png")
            self.assert_within(levels_16_bit, render_raw_frames(scene, 67, 40)[0, ..., : levels_16_bit.shape[2]], 1.01)
            self.assertGreater(len(np.unique(levels_16_bit[..., 1])), 256)

    def test_a_sprite_has_no_fringe(self):
        render("plasma-sun --size 128 -o sun.png")
        sprite = read_levels("sun.png")
        for color in [(0, 0, 0), (255, 255, 255), (0, 0, 255)]:
            direct = render_raw_frames("plasma-sun --set scene.background=#%02x%02x%02x" % color, 128, 128)[0, ..., :3]
            self.assert_within(composite_over(sprite, color), direct, 2)
        self.assertEqual(max(sprite[[0, -1], :, 3].max(), sprite[:, [0, -1], 3].max()), 0)


class Linear(BakeTest):
    def test_formats_match_the_display_referred_image(self):
        for width, height in [(2, 1), (150, 53)]:
            scene = f"plasma-sun --size {width}x{height}"
            render(f"{scene} --depth 32 -o float.exr")
            render(f"{scene} -o half.exr")
            render(f"{scene} -o a.hdr")
            exact = read_floats("float.exr")
            display_levels = render_raw_frames("plasma-sun --alpha premultiplied", width, height)[0]
            self.assert_within(np.minimum(encode_srgb(exact[..., :3]), 255), display_levels[..., :3], 1.1)
            self.assert_within(255 * exact[..., 3], display_levels[..., 3], 1.1)
            np.testing.assert_allclose(read_floats("half.exr"), exact, rtol=2**-10, atol=1e-7)
            peak = exact[..., :3].max(-1, keepdims=True)
            self.assertLessEqual(np.max(abs(read_floats("a.hdr") - exact[..., :3]) - peak / 255), 1e-30)

    def test_half_overflow_selects_float32(self):
        scene = "plasma-sun --size 64x48 --set scene.exposure=18"
        render(f"{scene} -o auto.exr")
        render(f"{scene} --depth 32 -o float.exr")
        self.assertGreater(read_floats("auto.exr").max(), 65504)
        np.testing.assert_allclose(read_floats("auto.exr"), read_floats("float.exr"), rtol=2**-10, atol=1e-30)
        self.assert_fails(f"{scene} --depth 16 -o half.exr", 2, "too bright for half")
        render("plasma-sun --size 64x48 -o dim.exr")
        self.assertIn(b"half openexr", run_tool("oiiotool", "--info", "dim.exr"))


class Metadata(BakeTest):
    def test_scene_round_trips_through_an_image(self):
        write_text("mine.ini", "[scene]\nview = cube\nseed = 7\n[plasma_sun]\nsun_radius = 0s: 0.2 smooth, 3s: 0.31\n")
        for name in ["a.png", "a.exr", "a.hdr", "a.ktx2"]:
            render(f"mine.ini --size 16 -o {name}")
            self.assertEqual(run_tool(WELKIN, "show", name), run_tool(WELKIN, "show", "mine.ini"))
            render(f"{name} --size 16 -o again_{name}")
            self.assertEqual(read_bytes(f"again_{name}"), read_bytes(name))
            os.truncate(name, os.path.getsize(name) - 5)
            self.assert_fails(f"{name} -o b.png", 2, "carries no scene")

    def test_foreign_image_has_no_scene(self):
        Image.new("L", (4, 4)).save("other.png")
        self.assert_fails("other.png -o b.png", 2, "carries no scene")


class Determinism(BakeTest):
    def test_bytes_do_not_depend_on_threads(self):
        for name in ["a.png", "a.exr", "a.hdr", "a.ktx2"]:
            files = set()
            for threads in [1, 2, 5]:
                render(f"plasma-sun --view cube --set plasma_sun.angular_size=90 --size 100 --threads {threads} -o {name}")
                files.add(read_bytes(name))
            self.assertEqual(len(files), 1)


unittest.main()

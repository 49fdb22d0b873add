"""Sizes, rates, times, dates and colour names as people type them in options."""
import datetime
import json
import re
import time
import unittest

from PIL import Image, ImageColor

from baking import WELKIN, BakeTest, probe_video, read_bytes, render, run_tool


class Sizes(BakeTest):
    def test_size_notations(self):
        for options, expected_size in {
            "--size 192×108": (192, 108),
            "--size 192*108px": (192, 108),
            "--view perspective --size 4K": (3840, 2160),
            "--view perspective --size 1k": (1024, 576),
            "--view perspective --size 1080p": (1920, 1080),
            "--size 480p": (854, 480),
            "--size 1k": (1024, 1024),
            "--view dome --size 1k": (1024, 1024),
            "--for blender --size 4k": (4096, 2048),
            "--view equirect --size 360p": (720, 360),
            "--layout strip --size 1k": (6 * 1024, 1024),
            "--view cube --size 64p": (6 * 64, 64),
        }.items():
            render(f"plasma-sun {options} -o a.png")
            with Image.open("a.png") as image:
                self.assertEqual(image.size, expected_size, options)
        self.assertEqual(len(render("plasma-sun -o - --size", "6 x 4")), 6 * 4 * 4)

    def test_invalid_sizes_are_rejected(self):
        for size in ["0k", "0p", "4x2k", "k", "4kb", "99999k"]:
            self.assert_fails(f"plasma-sun --size {size} -o a.png", 2, "1080p or 4k")


class Times(BakeTest):
    def test_fractional_frame_rate(self):
        render("plasma-sun --size 4 --sheet --duration 10.01 --fps 30000/1001 -o a.png")
        durations_ms = [frame["duration"] for frame in json.loads(read_bytes("a.json"))["frames"].values()]
        self.assertEqual((len(durations_ms), sum(durations_ms)), (300, 10010))
        render("plasma-sun --size 16 --duration 1.001 --fps 30000/1001 -o a.mp4")
        stream = probe_video("a.mp4")
        self.assertEqual(stream["nb_read_frames"], "30")
        self.assertEqual(stream["r_frame_rate"], "30000/1001")

    def test_time_options_take_units(self):
        job = "plasma-sun --size 8 -o -"
        self.assertEqual(render(f"{job} --time 1min30s --duration 1500ms --fps 2fps --frames 1..2"),
                         render(f"{job} --time 90 --duration 1.5 --fps 2 --frames 1-2"))

    def test_probe_angles_take_units(self):
        self.assertEqual(run_tool(WELKIN, "probe", "sunset", "--toward", "W, 10°30'", "--spot", "6arcmin"),
                         run_tool(WELKIN, "probe", "sunset", "--toward", "270,10.5", "--spot", "0.1"))

    def test_now_is_stored_as_an_instant(self):
        start_s = int(time.time())
        render("clear-sky --date now --size 4 -o a.png")
        stored = re.search(r"^date = (\S+)Z", run_tool(WELKIN, "show", "a.png").decode(), re.MULTILINE)[1]
        self.assertTrue(start_s <= datetime.datetime.fromisoformat(stored + "+00:00").timestamp() <= time.time())


class Colors(BakeTest):
    def test_css_names_match_pillow(self):
        names = sorted(ImageColor.colormap)
        keyframes = ", ".join(f"{index}s: {name}" for index, name in enumerate(names))
        scene_text = run_tool(WELKIN, "show", "plasma-sun", "--set", f"scene.background={keyframes}").decode()
        self.assertEqual(re.findall(r"^ +\d+s: (#\w+)", scene_text, re.MULTILINE),
                         ["#%02x%02x%02x" % ImageColor.getrgb(name) for name in names])


unittest.main()

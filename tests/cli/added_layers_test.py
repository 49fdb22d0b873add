"""Layers added on the command line, and the observer height of `welkin almanac`."""
import json
import unittest

from baking import WELKIN, BakeTest, render, run_tool


class AddedLayers(BakeTest):
    def test_adding_clouds_adds_an_atmosphere(self):
        job = "plasma-sun --size 16 -o -"
        self.assertEqual(render(f"{job} --add clouds"), render(f"{job} --add clouds --add atmosphere"))


class AlmanacHeight(BakeTest):
    def test_sunrise_is_earlier_at_altitude(self):
        for height in ["4000", "4km"]:
            report = run_tool(WELKIN, *f"almanac --date 2018-03-12T00:00Z --lat 46.95 --lon 7.47 --height {height} --json".split())
            self.assertRegex(json.loads(report)["sun"]["rise"], "T05:36:[123]")  # Astronomy Engine gives 05:36:21


unittest.main()

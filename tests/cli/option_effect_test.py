"""Every option takes effect, or exits with 2 and names what it needs. key_effect_test.c covers each parameter."""
import json
import os
import re
import subprocess
import unittest

from baking import WELKIN, BakeTest, read_bytes, render, run_tool, write_text

REJECTIONS = {
    "render night-sky --date 2025-06-21T12:00Z -o a.png": "--date: scene.date has no effect on a stylised scene",
    "render night-sky --lat 50 -o a.png": "--add sun --add atmosphere",
    "render night-sky --view dome --set camera.pitch=60 -o a.png": "needs --view perspective",
    "render night-sky --for godot --set camera.fov=20 -o a.png": "needs --view perspective",
    "render plasma-sun --set plasma_sun.azimuth=90 -o a.png": "in the sprite view",
    "render plasma-sun --set scene.sun_elevation=40 -o a.png": "in the sprite view",
    "render plasma-sun --set plasma_sun.light_energy=2 -o a.png": "welkin light",
    "render two-suns --set scene.sun_elevation=40 -o a.png": "giant.elevation",
    "render painted-sun --set scene.sun_elevation=40 --set painted_sun.elevation=9 -o a.png": "omit one",
    "render sunset --lat 60 -o a.png": "needs --date",
    "render sunset --set scene.sun_elevation=3 --set scene.date=2025-06-21T12:00Z -o a.png": "needs --date",
    "render clear-sky --set stars.line_color=red -o a.png": "while stars.constellations is 0",
    "render plasma-sun --set scene.loop=5 --duration 2 --loop -o a.gif": "scene.loop",
    "render plasma-sun --fps 24 -o a.png": "--duration",
    "render plasma-sun --columns 4 -o a.png": "--sheet",
    "render plasma-sun --padding 0 -o a.png": "--sheet",
    "render plasma-sun -o a.png -o b.png": "--output is given twice",
    "view night-sky --view equirect --set camera.fov=20": "needs --view perspective",
    "light sunset --set camera.yaw=90": "world axes",
    "light night-sky --date now": "physical layer",
    "probe sunset --set camera.pitch=10 --toward 0,10": "world axes",
    "probe plasma-sun --view sprite --toward 0,10": "perspective",
    "export night-sky --to godot --days 5 -o out": "physical layer",
    "export clear-sky --to godot --freeze --days 5 -o out": "--freeze",
    "export clear-sky --to godot --lat 0s:0,5s:9 --days 5 -o out": "fixed location",
    "export night-sky --to godot --set camera.yaw=90 -o out": "world axes",
    "export night-sky --to web --date now -o out": "physical layer",
    "export clear-sky --to web --freeze --set stars.line_color=red -o out": "stars.constellations",
    "export plasma-sun --to godot --billboard --view perspective -o out": "--billboard",
    "export painted-sun --to godot --billboard --set painted_sun.azimuth=9 -o out": "in the sprite view",
    "export plasma-sun --to godot --to web -o out": "--to is given twice",
}


def run_welkin(command_line):
    return subprocess.run([WELKIN, *command_line.split()], capture_output=True, text=True, timeout=60)


def render_pixels(command_line):
    return render(f"{command_line} --size 16 -o -")


def get_report(command_line):
    return json.loads(run_tool(WELKIN, *command_line.split(), "--json"))


def get_stored_value(name, command_line):
    return re.search(rf"^{name} = (\S+)", run_tool(WELKIN, "show", *command_line.split()).decode(), re.MULTILINE)[1]


class Effects(BakeTest):
    def test_options_without_effect_are_rejected(self):
        for command_line, expected_message in REJECTIONS.items():
            result = run_welkin(command_line)
            self.assertEqual((result.returncode, result.stdout, os.listdir()), (2, "", []), command_line)
            self.assertIn(expected_message, result.stderr, command_line)

    def test_sun_keys_position_a_single_stylised_sun(self):
        for key, value in [("elevation", "40"), ("azimuth", "0s:-9,2s:9")]:
            actual = render_pixels(f"painted-sun --set scene.sun_{key}={value}")
            self.assertEqual(actual, render_pixels(f"painted-sun --set painted_sun.{key}={value}"))
            self.assertNotEqual(actual, render_pixels("painted-sun"))

    def test_satisfied_options_are_accepted(self):
        options = "--quality final --set scene.time_lapse=0 --set scene.sun_azimuth=none --set camera.yaw=0"
        self.assertEqual(render_pixels(f"plasma-sun {options}"), render_pixels("plasma-sun"))

    def test_prerequisite_may_be_disabled_on_the_command_line(self):
        render_pixels("clear-sky --set stars.line_color=red --set stars.constellations=0")

    def test_keyframes_satisfy_a_prerequisite(self):
        write_text("a.ini", "[stars]\nconstellations = 0s: 0, 5s: 1\n")
        render_pixels("a.ini --set stars.line_color=red")

    def test_stored_keys_are_accepted(self):
        write_text("a.ini", run_tool(WELKIN, "show", "night-sky", "--date", "2025-06-21T12:00Z").decode())
        self.assertEqual(get_stored_value("date", "a.ini"), "2025-06-21T12:00:00Z")
        self.assertEqual(render_pixels("a.ini"), render_pixels("night-sky"))
        self.assertEqual(run_welkin("export sunset --to web --lat 60 --set camera.yaw=9 -o out").returncode, 0)

    def test_the_last_repeated_option_wins(self):
        self.assertEqual(render_pixels("plasma-sun --size 4 --time 1 --time 2"), render_pixels("plasma-sun --time 2"))

    def test_light_follows_the_sprite_view(self):
        below_horizon = "light painted-sun --set painted_sun.elevation=-5"
        self.assertGreater(get_report(f"{below_horizon} --view sprite")["sun"]["energy"],
                           2 * get_report(below_horizon)["sun"]["energy"])


class LocalTime(BakeTest):
    def test_a_longitude_keeps_a_presets_local_time(self):
        # 139.7 degrees are 9 h 18 min 48 s, and the default date is 14:30 at longitude 0.
        for option in ["--lon 139.7", "--set scene.lon=139°42'E"]:
            self.assertEqual(get_stored_value("date", f"clear-sky --lat 35.7 {option}"), "2024-11-06T05:11:12Z")
        self.assertEqual(get_stored_value("date", "starry-night --lon -74"), "2025-05-28T02:00:00Z")
        self.assertEqual(get_stored_value("date", "clear-sky --lat 60 --lon 0"), "none")
        self.assert_within(get_report("light clear-sky --lon 139.7")["sun"]["direction"],
                           get_report("light clear-sky")["sun"]["direction"], 0.005)

    def test_an_eclipse_keeps_its_instant_where_it_is_visible(self):
        self.assertEqual(get_stored_value("date", "eclipse --lon -70"), "2019-07-02T20:40:20Z")
        self.assertEqual(get_stored_value("date", "eclipse --lon 109.262"), "2019-07-02T08:40:20Z")

    def test_a_users_date_is_never_changed(self):
        write_text("a.ini", "[scene]\ndate = 2027-03-20T12:00+09:00\n[sun]\n")
        self.assertEqual(get_stored_value("lon", "a.ini"), "0")
        for command_line in ["a.ini --lon 139.7", "starry-night --lon 139.7 --date 2027-03-20T03:00Z"]:
            self.assertEqual(get_stored_value("date", command_line), "2027-03-20T03:00:00Z")

    def test_an_unset_longitude_follows_the_offset(self):
        for command_line, expected_lon in {
            "clear-sky --date 2027-03-20T12:00+09:00": "135",
            "clear-sky --lat 20 --set scene.date='2027-03-20T12:00-03:30'": "-52.5",
            "clear-sky --date 2027-03-20T12:00+13:00": "-165",
            "clear-sky --date now": "0",
            "clear-sky --date 2027-03-20T12:00+09:00 --lon 0": "0",
            "starry-night --date 2027-03-20T12:00+09:00": "16",
        }.items():
            self.assertEqual(get_stored_value("lon", command_line), expected_lon, command_line)
        # At noon on the equinox, the sun is 35 degrees from the zenith at latitude 35.
        sun = get_report("light clear-sky --date 2027-03-20T12:00+09:00")["sun"]
        self.assert_within(sun["direction"], [0, 0.819, 0.574], 0.04)

    def test_an_image_stores_the_resolved_values(self):
        for options in ["--lon 139.7", "--date 2027-03-20T12:00+09:00"]:
            render(f"clear-sky {options} --size 4 -o a.png")
            self.assertEqual(render_pixels("a.png"), render_pixels(f"clear-sky {options}"))


class ShadowedPaths(BakeTest):
    def test_preset_reports_the_export_that_it_shadows(self):
        preset_text = run_welkin("show aurora").stdout
        os.mkdir("aurora")
        self.assertEqual(run_welkin("show aurora").stderr, "")
        for _ in range(2):
            self.assertEqual(run_welkin("export aurora --to glsl -o aurora").returncode, 0)
        write_text("aurora/scene.ini", read_bytes("aurora/scene.ini").decode().replace("fov = 70", "fov = 33"))
        result = run_welkin("show aurora")
        self.assertEqual((result.returncode, result.stdout), (0, preset_text))
        self.assertIn("./aurora", result.stderr)
        self.assertEqual(get_stored_value("fov", "./aurora"), "33")
        self.assertEqual(run_welkin("show ./aurora").stderr, "")

    def test_preset_reports_the_file_that_it_shadows(self):
        write_text("sunset", "[plasma_sun]\n")
        self.assertIn("./sunset", run_welkin("light sunset").stderr)


unittest.main()

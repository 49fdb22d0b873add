"""Which files an export may overwrite or remove in its output directory, and the scene that it embeds."""
import os
import resource
import subprocess
import unittest

from baking import WELKIN, BakeTest, read_bytes, render, run_tool, write_text
from PIL import Image


def run_export(command_line):
    run_tool(WELKIN, "export", *command_line.split())


def read_directory(directory):
    return {name: read_bytes(os.path.join(directory, name)) for name in os.listdir(directory)}


class ExportTest(BakeTest):
    def assert_rejected(self, command_line, fragment, status=2, **options):
        result = subprocess.run([WELKIN, "export", *command_line.split()], capture_output=True, text=True, check=False, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(fragment, result.stderr)

    def test_invalid_jobs_write_nothing(self):
        for command_line, fragment in {
            "plasma-sun -o out": "--to godot",
            "plasma-sun --to godot": "-o sky",
            "plasma-sun --to unreal -o out": "godot",
            "plasma-sun --to web --billboard -o out": "three",
            "night-sky --to godot --billboard -o out": "night_sky fills a sky",
            "clear-sky --to godot --days 400 -o out": "366",
            "clear-sky --date 2999-06-01T00:00Z --set scene.time_lapse=0s:0,60s:1e6 --to web -o out": "past the year 2999",
            "plasma-sun --remove plasma_sun --to web -o out": "no layers",
        }.items():
            self.assert_rejected(command_line, fragment)
        self.assertEqual(os.listdir(), [])
        write_text("out", "mine")
        self.assert_rejected("plasma-sun --to web -o out/sun", "out is a file")

    def test_godot_sky_stores_its_time_settings(self):
        run_export("clear-sky --date 2025-03-09T18:45+02:00 --lat 40.5 --lon 30 --set scene.time_lapse=60 --to godot -o sky")
        self.assertIn(b"time_of_day = 18.75\nday = 0\ntime_lapse = 60.0\nlatitude = 40.5\n", read_bytes("sky/sky.tscn"))
        run_export("clear-sky --date 2025-03-09T06:00Z --set scene.time_lapse=-1s:3600,3s:3600 --to godot -o sky")
        self.assertIn(b"time_of_day = 6\n", read_bytes("sky/sky.tscn"))

    def test_star_catalogue_is_exported_with_its_notice(self):
        for target, self_contained_file in {"godot": None, "unity": None, "raylib": None, "glsl": None, "three": "welkin.js", "web": "index.html"}.items():
            run_export(f"starry-night --to {target} -o {target}")
            for name in filter(None, ["NOTICE.txt", self_contained_file]):
                self.assertIn(b"MIT licence does not settle the catalogue's own terms", read_bytes(f"{target}/{name}"))
        run_export("starry-night --remove stars --to glsl -o glsl")
        self.assertFalse(os.path.exists("glsl/NOTICE.txt"))

    def test_a_second_export_replaces_the_first(self):
        run_export("sunset --to godot -o game/sky")
        write_text("game/sky/notes.txt", "mine")
        run_export("plasma-sun --to Godot -o game/sky/")
        run_export("plasma-sun --to godot -o fresh")
        self.assertEqual(read_directory("game/sky"), read_directory("fresh") | {"notes.txt": b"mine"})

    def test_other_targets_files_and_edited_stale_files_are_kept(self):
        run_export("plasma-sun --to three -o out")
        run_export("plasma-sun --to godot --billboard -o out")
        write_text("out/billboard.tscn", "edited")
        run_export("plasma-sun --to godot -o out")
        self.assertEqual(read_bytes("out/billboard.tscn"), b"edited")
        self.assertEqual((os.path.exists("out/welkin.js"), os.path.exists("out/billboard.gdshader")), (True, False))

    def test_user_file_aborts_the_export(self):
        os.mkdir("out")
        write_text("out/index.html", "mine")
        self.assert_rejected("plasma-sun --to web -o out", "out/index.html was not written by an export")
        self.assertEqual(read_directory("out"), {"index.html": b"mine"})

    def test_edited_file_aborts_the_export(self):
        run_export("plasma-sun --to web -o out")
        write_text("out/scene.ini", read_bytes("out/scene.ini").decode().replace("sun_radius = 0.3", "sun_radius = 0.2"))
        before = read_directory("out")
        self.assert_rejected("night-sky --to web -o out", "out/scene.ini has changed")
        self.assertEqual(read_directory("out"), before)

    def test_an_edited_scene_can_be_exported_over_itself(self):
        run_export("plasma-sun --to web -o out")
        edited = read_bytes("out/scene.ini").decode().replace("sun_radius = 0.3", "sun_radius = 0.2") + "; my note\n"
        write_text("out/scene.ini", edited)
        run_export("out --to web -o out")
        self.assertEqual(read_bytes("out/scene.ini").decode(), edited)
        self.assertIn(b"sun_radius = 0.2 ", run_tool(WELKIN, "show", "out/index.html"))
        self.assert_rejected("out --set plasma_sun.seed=1 --to web -o out", "out/scene.ini")

    def test_changed_line_endings_are_not_an_edit(self):
        run_export("plasma-sun --to web -o out")
        for name, text in read_directory("out").items():
            with open(f"out/{name}", "wb") as file:
                file.write(text.replace(b"\n", b"\r\n"))
        run_export("night-sky --to web -o out")
        self.assertIn(b"[night_sky]", read_bytes("out/scene.ini"))

    def test_symlinks_and_tampered_manifest_cannot_escape_the_directory(self):
        run_export("plasma-sun --to web -o out")
        os.rename("out/index.html", "mine.html")
        before = read_bytes("mine.html")
        manifest = read_bytes("out/.welkin-export").decode()
        write_text("out/.welkin-export", manifest + manifest.replace("index.html", "../mine.html"))
        os.symlink("../mine.html", "out/index.html")
        self.assert_rejected("night-sky --to web -o out", "out/index.html")
        os.remove("out/index.html")
        run_export("night-sky --to web -o out")
        self.assertEqual(read_bytes("mine.html"), before)

    def test_failed_write_leaves_the_previous_export_intact(self):
        run_export("plasma-sun --to web -o out")
        before = read_directory("out")
        limit_file_size = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))
        self.assert_rejected("night-sky --to web -o out", "index.html", status=1, preexec_fn=limit_file_size)
        self.assertEqual(read_directory("out"), before)

    def test_scene_and_texture_round_trip_through_directory_and_page(self):
        os.mkdir("private")
        Image.radial_gradient("L").save("private/clouds.png")
        scene = "night-sky --set night_sky.cloud_noise=private/clouds.png --set camera.yaw=12.5"
        expected = render(f"{scene} --size 48 -o -")
        run_export(f"{scene} --to web -o out")
        os.remove("private/clouds.png")
        self.assertEqual([render(f"{name} --size 48 -o -") for name in ("out", "out/index.html")], [expected] * 2)
        self.assertNotIn(b"private", read_bytes("out/index.html"))


unittest.main()

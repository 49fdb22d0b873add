"""Invalid jobs and unwritable output paths give one error message and lose no data."""
import os
import resource
import subprocess
import unittest

from baking import WELKIN, BakeTest, read_bytes, read_floats, read_levels, render, write_text

REJECTIONS = {
    "": "-o sky.png",
    "-o a.jpg": ".png .exr",
    "--size 0 -o a.png": "--size",
    "--size 64x0 -o a.png": "--size",
    "--size -5 -o a.png": "--size",
    "--size 64x -o a.png": "--size",
    "--size 1.5 -o a.png": "--size",
    "--size 99999999999999999999 -o a.png": "--size",
    "--size 65537x1 -o a.png": "65536",
    "--size 60000 -o a.png": "megapixels",
    "--size 20000 --view cube -o a.png": "six faces",
    "--size 64x32 --view cube -o a.png": "square",
    "--size 4096 --sheet --duration 20 -o a.png": "the sheet",
    "--size 65 --duration 1 -o a.mp4": "even",
    "--size 9000 --duration 1 -o a.webm": "8192",
    "--duration 100000 -o %d.png": "1000000",
    "--duration 200 --sheet -o a.png": "4096",
    "--duration nan -o a.gif": "--duration",
    "--duration 1 --fps 0 -o a.gif": "--fps",
    "--fps 30 -o a.png": "--duration",
    "-o a.gif": "--duration",
    "--duration 1 -o a.png": "%04d",
    "--duration 1 -o %d_%d.png": "twice",
    "--duration 1 -o %d.mp4": "every frame",
    "--duration 1 --frames 5-30 -o %d.png": "0-29",
    "--duration 1 --frames 5-2 -o %d.png": "--frames",
    "--duration 1 --resume -o a.mp4": "resumed",
    "--depth 32 -o a.png": "8 or 16",
    "--alpha straight -o a.hdr": "no alpha",
    "--for unreal -o a.png": "godot",
    "--for godot --view dome -o a.png": "--view cube",
    "--for godot --set camera.yaw=5 -o a.png": "camera.yaw",
    "--prefilter -o a.png": "ktx2",
    "--prefilter --size 100 -o a.ktx2": "power of two",
    "--padding 4 -o a.png": "--sheet",
    "--set plasma_sun.sun_radius=nan -o a.png": "sun_radius",
}


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))


class Failures(BakeTest):
    def test_invalid_jobs(self):
        for command_line, fragment in REJECTIONS.items():
            self.assert_fails(f"plasma-sun {command_line}", 2, fragment)

    def test_unwritable_paths(self):
        os.mkdir("directory.png")
        self.assert_fails("plasma-sun -o missing/a.png", 1, "create its directory")
        self.assert_fails("plasma-sun -o directory.png", 1, "directory.png")
        os.mkdir("sky_nz.png")
        self.assert_fails("plasma-sun --for three --size 8 -o sky.png", 1, "sky_nz.png")

    def test_a_failed_write_keeps_the_old_file(self):
        for name in ["a.png", "a.exr", "a.hdr", "a.ktx2"]:
            write_text(name, "old")
            job = "plasma-sun --view cube --set plasma_sun.angular_size=100 --size 128"
            self.assert_fails(f"{job} -o {name}", 1, f"cannot write {name}", preexec_fn=limit_file_size)
            self.assertEqual(read_bytes(name), b"old")
            os.symlink("/dev/full", f"full_{name}")
            self.assert_fails(f"{job} -o full_{name}", 1, "free some space")

    def test_a_closed_pipe(self):
        arguments = [WELKIN, "render", "plasma-sun", "--backend", "cpu", "--duration", "1000", "-o", "-"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
            job.stdout.read(100)
            job.stdout.close()
            self.assertEqual(job.wait(60), 1)
            self.assertIn(b"standard output", job.stderr.read())

    def test_a_gpu_that_cannot_start(self):
        no_drivers = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}
        self.assert_fails("plasma-sun --backend gpu -o a.png", 1, "GPU", env=no_drivers)


class AcceptedInputs(BakeTest):
    def test_seconds_accept_a_unit_suffix(self):
        job = "plasma-sun --size 8 --fps 2 -o -"
        self.assertEqual(render(f"{job} --time 3s --duration 1.5s"), render(f"{job} --time 3 --duration 1.5"))

    def test_an_exr_may_be_one_row_high(self):
        render("sunset --size 5x1 -o a.exr")
        self.assertEqual(read_floats("a.exr").shape[:2], (1, 5))


class FileNames(BakeTest):
    def test_special_file_names_are_literal(self):
        for name in ["-dash.png", "sun %20s é.png", "x" * 251 + ".png"]:
            render("plasma-sun --size 8 -o", name)
            self.assertEqual(read_levels(name).shape, (8, 8, 4))

    def test_symlink_and_file_mode_are_preserved(self):
        write_text("real.png", "old")
        os.chmod("real.png", 0o640)
        os.symlink("real.png", "link.png")
        render("plasma-sun --size 8 -o link.png")
        self.assertTrue(os.path.islink("link.png"))
        self.assertEqual((read_levels("real.png").shape, os.stat("real.png").st_mode & 0o777), ((8, 8, 4), 0o640))

    def test_dangling_symlink_is_followed(self):
        os.makedirs("game/art")
        os.symlink("game/near.png", "link.png")
        os.symlink("art/real.png", "game/near.png")
        render("plasma-sun --size 8 -o link.png")
        self.assertTrue(os.path.islink("link.png") and os.path.islink("game/near.png"))
        self.assertEqual((os.listdir("game/art"), read_levels("game/art/real.png").shape), (["real.png"], (8, 8, 4)))
        os.symlink("missing/a.png", "dangling.png")
        self.assert_fails("plasma-sun -o dangling.png", 1, "missing/a.png")


unittest.main()

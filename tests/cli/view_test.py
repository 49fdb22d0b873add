"""Tests the live window with xdotool on a private X server. WELKIN_SHOTS names a directory for screenshots."""
import os
import subprocess
import tempfile
import time
import unittest

import numpy as np
from PIL import Image

from baking import (LOSSLESS_LIMITS, WELKIN, is_within_limits, measure_image_error, read_bytes, read_levels,
                    render_raw_frames, run_tool)

WIDTH, HEIGHT, BAR_HEIGHT = 640, 360, 40
SKY = "[camera]\npitch = 30\nfov = 60\n[night_sky]\n"


def wait_until(condition, description):
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {description}")
        time.sleep(0.03)


def run_xdotool(command_line):
    return run_tool("xdotool", *command_line.split()).decode()


def write_scene(text):
    with open("sky.ini", "w", encoding="utf-8") as file:
        file.write(text)


def read_screen():
    with open("Xvfb_screen0", "rb") as file:
        pixels = file.read()[-4 * WIDTH * HEIGHT:]
    return np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH, 4)[..., 2::-1].astype(float)


class Window(unittest.TestCase):
    def setUp(self):
        scratch = self.enterContext(tempfile.TemporaryDirectory())
        os.chdir(scratch)
        server = self.start_process("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", scratch,
                            "-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        os.environ.update(DISPLAY=":" + server.stdout.readline().decode().strip(), SDL_VIDEODRIVER="x11")
        os.environ["LSAN_OPTIONS"] = "detect_leaks=0"  # SDL unloads the X libraries, which orphans their memory

    def start_process(self, *arguments):
        process = self.enterContext(subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(process.terminate)
        return process

    def open_viewer(self, command_line):
        self.viewer = self.start_process(WELKIN, "view", *command_line.split(), "--size", f"{WIDTH}x{HEIGHT}")
        # While SDL starts, it creates and destroys windows, and a search that matches one of those fails.
        wait_until(lambda: read_screen().any(), "the window")
        self.window = run_xdotool("search --sync --onlyvisible --name .-.Welkin").split()[0]
        run_xdotool(f"windowfocus --sync {self.window} mousemove 300 150")

    def get_title(self):
        return run_xdotool(f"getwindowname {self.window}")

    def wait_for_image(self, command_line, rows=slice(0, -BAR_HEIGHT), size=(WIDTH, HEIGHT), corner=(0, 0)):
        """Waits until the screen matches the output of `welkin render COMMAND_LINE`."""
        full_image = render_raw_frames(f"{command_line} --alpha premultiplied", *size)[0, ..., :3]
        expected = full_image[corner[1]:, corner[0]:][:HEIGHT, :WIDTH]
        wait_until(lambda: is_within_limits(measure_image_error(read_screen()[rows], expected[rows]), LOSSLESS_LIMITS), command_line)

    def save_screenshot(self, name):
        if "WELKIN_SHOTS" in os.environ:
            time.sleep(0.3)
            Image.fromarray(read_screen().astype(np.uint8)).save(f"{os.environ['WELKIN_SHOTS']}/{name}.png")

    def test_screenshot_holds_no_path_and_follows_no_link(self):
        os.mkdir("confidential")
        Image.radial_gradient("L").save("confidential/n.png")
        write_scene(f"{SKY}cloud_noise = {os.path.abspath('confidential/n.png')}\n")
        os.symlink("elsewhere.png", "welkin-001.png")
        self.open_viewer("sky.ini --paused --backend cpu")
        run_xdotool("key s")
        wait_until(lambda: os.path.exists("welkin-002.png"), "the screenshot")
        self.assertIn(b'cloud_noise = "n.png" hash', read_bytes("welkin-002.png"))
        self.assertNotIn(b"confidential", read_bytes("welkin-002.png"))
        self.assertFalse(os.path.exists("elsewhere.png"))

    def test_look_zoom_scrub_and_screenshot(self):
        write_scene(SKY)
        self.open_viewer("sky.ini --paused --time 2 --backend cpu")
        self.wait_for_image("sky.ini --time 2")
        run_xdotool("mousedown 1 mousemove 180 210 mouseup 1")
        rotated_scene = "sky.ini --set camera.yaw=20 --set camera.pitch=40"
        self.wait_for_image(f"{rotated_scene} --time 2")
        run_xdotool("click --repeat 4 --delay 1 4 key shift+Right key Left")
        self.wait_for_image(f"{rotated_scene} --set camera.fov=30 --time 11")
        run_xdotool(f"mousemove {WIDTH // 2} {HEIGHT - 30} click 1")
        self.wait_for_image(f"{rotated_scene} --set camera.fov=30 --time 30")

        run_tool("touch", "welkin-001.png")
        run_xdotool("key s")
        wait_until(lambda: os.path.exists("welkin-002.png"), "the screenshot")
        self.assertEqual(os.path.getsize("welkin-001.png"), 0)
        self.assertLess(np.abs(read_levels("welkin-002.png", "RGB") - read_screen())[60:-BAR_HEIGHT].max(), 1)
        run_xdotool("key r key Home key h")
        self.save_screenshot("help")
        run_xdotool("key h")
        self.wait_for_image("sky.ini", slice(60, -BAR_HEIGHT))

        run_xdotool("key space")
        wait_until(lambda: "paused" not in self.get_title(), "playback to start")
        self.save_screenshot("playing")
        run_xdotool("key space")
        wait_until(lambda: "paused" in self.get_title(), "playback to pause")
        self.assertNotIn("at 0.00 s", self.get_title())
        run_xdotool("key q")
        self.assertEqual(self.viewer.wait(30), 0)

    def test_reloads_and_recovers_from_an_invalid_file(self):
        write_scene(SKY)
        self.open_viewer("sky.ini --paused --set night_sky.star_density=0.9 --backend gpu")
        self.wait_for_image("sky.ini --set night_sky.star_density=0.9")
        run_tool("cp", "sky.ini", "good.ini")
        write_scene(SKY + "cloud_colour = #ff0000\n")
        wait_until(lambda: "sky.ini:5" in self.get_title(), "the error")
        wait_until(lambda: read_screen()[2, 2, 0] > 100, "the red error banner")
        self.wait_for_image("good.ini --set night_sky.star_density=0.9", slice(120, -BAR_HEIGHT))
        self.save_screenshot("error")
        write_scene(SKY + "cloud_color = #ff0000\n")
        self.wait_for_image("sky.ini --set night_sky.star_density=0.9")
        self.assertNotIn("sky.ini:5", self.get_title())

    def test_reports_an_out_of_range_date(self):
        self.open_viewer("clear-sky --date 2999-12-31T23:00Z --set scene.time_lapse=3600 --backend cpu")
        wait_until(lambda: "past the year 2999" in self.get_title(), "the message")

    def test_sprite_zooms_and_pans(self):
        self.open_viewer("plasma-sun --paused")
        run_xdotool("click --repeat 4 --delay 1 4 mousedown 1 mousemove 200 200 mouseup 1")
        self.wait_for_image("plasma-sun", size=(2 * WIDTH, 2 * HEIGHT), corner=(WIDTH // 2 + 100, HEIGHT // 2 - 50))
        self.save_screenshot("sprite")


class NoDisplay(unittest.TestCase):
    def test_reports_missing_display(self):
        headless_env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
        headless_env["XDG_RUNTIME_DIR"] = self.enterContext(tempfile.TemporaryDirectory())
        result = subprocess.run([WELKIN, "view", "night-sky"], env=headless_env, capture_output=True, timeout=60, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"no display", result.stderr)


if __name__ == "__main__":
    unittest.main()

"""Input above a limit is rejected immediately. Below it, memory grows at most linearly with the pixel count."""
import resource
import subprocess
import unittest

from baking import WELKIN, BakeTest, read_bytes, run_tool, skip_under_asan, write_text
from PIL import Image

MIB = 1 << 20


def limit_memory_and_cpu_time():
    resource.setrlimit(resource.RLIMIT_DATA, (100 * MIB, 100 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))


def measure_peak_kib(command_line):
    arguments = [WELKIN, "render", *command_line.split(), "--backend", "cpu", "--threads", "2"]
    run_tool("/usr/bin/time", "--format", "%M", "--output", "peak", *arguments, stderr=subprocess.DEVNULL)
    return int(read_bytes("peak"))


@skip_under_asan
class Limits(BakeTest):
    def assert_rejected(self, command_line, fragment):
        self.assert_fails(command_line, 2, fragment, preexec_fn=limit_memory_and_cpu_time)

    def test_image_size_and_frame_count(self):
        self.assert_rejected("clear-sky --size 65537x2 -o a.png", "65536")
        self.assert_rejected("clear-sky --size 65536x32769 -o a.exr", "megapixels")
        self.assert_rejected("clear-sky --duration 1001 --fps 1000 -o %d.png", "1000000")
        self.assert_rejected("plasma-sun --size 8 --duration 4097 --fps 1 --sheet -o a.png", "4096")

    def test_scene_files(self):
        write_text("layers.ini", "".join(f"[plasma_sun s{i}]\n" for i in range(500_000)))
        self.assert_rejected("layers.ini -o a.png", "16 layers")
        write_text("keyframes.ini", "[camera]\nyaw =\n" + "".join(f" {i}s: 1\n" for i in range(1_000_000)))
        self.assert_rejected("keyframes.ini -o a.png", "1024")
        self.assert_rejected("/dev/zero -o a.png", "16 MiB")

    def test_textures(self):
        Image.new("1", (8193, 8193)).save("large.png")
        self.assert_rejected("night-sky --set night_sky.cloud_noise=large.png -o a.png", "8192")

    def test_png_chunk_length_of_one_gibibyte(self):
        Image.new("L", (8, 8)).save("a.png")
        intact, header_bytes = read_bytes("a.png"), 33
        with open("a.png", "wb") as file:
            file.write(intact[:header_bytes] + b"\x40\0\0\0iTXt" + intact[header_bytes:])
        self.assert_rejected("a.png -o b.png", "complete image")
        self.assert_rejected("night-sky --set night_sky.cloud_noise=a.png -o b.png", "not a complete PNG")

    def test_memory_is_at_most_linear_in_pixel_count(self):
        for name in ["a.png", "a.exr", "a.hdr"]:
            baseline_kib, tenfold_kib = (measure_peak_kib(f"night-sky --size {size} -o {name}") for size in ["1024x512", "3240x1620"])
            self.assertLess(tenfold_kib, 10 * baseline_kib)


if __name__ == "__main__":
    unittest.main()

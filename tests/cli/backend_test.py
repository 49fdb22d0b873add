"""Baking on the GPU back end, which uses Mesa's software device if there is no hardware GPU."""
import os
import unittest

from baking import BakeTest, ImageError, read_bytes, read_floats, read_levels, render


class Backends(BakeTest):
    def test_cpu_and_gpu_images_match(self):
        for job in ["--for godot --layout cross --size 50", "--sheet --duration 1 --fps 5 --size 40"]:
            for backend in ["cpu", "gpu"]:
                render(f"plasma-sun {job} --alpha premultiplied --backend {backend} -o {backend}.png")
            self.assert_within(read_levels("gpu.png"), read_levels("cpu.png"), 2)

    def test_wide_panorama_is_rendered_in_tiles(self):
        for backend in ["cpu", "gpu"]:
            render(f"plasma-sun --view equirect --set plasma_sun.angular_size=100 --size 16384x150 --depth 32 --backend {backend} -o {backend}.exr")
        self.assert_images_match(read_floats("gpu.exr"), read_floats("cpu.exr"), ImageError(mean=0.001, p999=0.01, max=0.03))

    def test_resume_keeps_its_back_end(self):
        job = "plasma-sun --size 32 --duration 1 --fps 3"
        render(f"{job} --backend gpu -o %d.png")
        first = read_bytes("0.png")
        os.remove("0.png")
        render(f"{job} --resume --frames 0 -o %d.png")
        self.assertEqual(read_bytes("0.png"), first)

    def test_headless_host_without_gpu_falls_back_to_cpu(self):
        job = "clear-sky --size 4096 --duration 600 --frames 0 --set scene.view=equirect -o %d.png"
        render(job, "--backend", "cpu")
        expected = read_bytes("0.png")
        os.remove("0.png")
        render(job, env={"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull})
        self.assertEqual(read_bytes("0.png"), expected)


unittest.main()

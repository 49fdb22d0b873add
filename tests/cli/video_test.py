"""Video and animation formats, which ffmpeg encodes."""
import os
import re
import unittest

import numpy as np
from baking import BakeTest, ImageError, composite_over, probe_video, render, render_raw_frames, run_tool, write_text
from PIL import Image, ImageSequence

SCENE = "plasma-sun --duration 0.4 --fps 30 --loop"
SIDE = 96
BLUE = (0, 0, 255)


def decode_with_pillow(path):
    with Image.open(path) as image:
        return np.stack([np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]).astype(float)


def decode_with_ffmpeg(path, *decoder):
    arguments = ["-i", path, "-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    return np.frombuffer(run_tool("ffmpeg", "-v", "error", *decoder, *arguments), np.uint8).reshape(-1, SIDE, SIDE, 4).astype(float)


def read_gif_delays_cs(path):
    return [round(100 * float(delay)) for delay in re.findall(rb"delay ([\d.]+)s", run_tool("gifsicle", "--info", path))]


class Encoding(BakeTest):
    def assert_frames_match_scene(self, frames, background, limits):
        actual, expected = composite_over(frames, background), composite_over(render_raw_frames(SCENE, SIDE, SIDE), background)
        for actual_frame, expected_frame in zip(actual, expected, strict=True):
            self.assert_images_match(actual_frame, expected_frame, limits)
        difference = actual - expected
        self.assert_within(difference[:, 36:60, 36:60].mean((0, 1, 2)), 0, 1.5)  # a wrong matrix shifts orange by 10

    def assert_tagged(self, path, codec):
        stream = probe_video(path)
        tags = [stream[key] for key in ["codec_name", "color_space", "color_primaries", "color_transfer", "nb_read_frames", "r_frame_rate"]]
        self.assertEqual(tags, [codec, "bt709", "bt709", "iec61966-2-1", "12", "30/1"])

    def test_gif_is_over_black_with_no_ring(self):
        render(f"{SCENE} --size {SIDE} -o a.gif")
        frames = decode_with_pillow("a.gif")
        self.assertEqual(frames[..., 3].min(), 255)
        self.assert_frames_match_scene(frames, 0, ImageError(mean=1.5, p999=14, max=45))
        self.assertIn(b"loop forever", run_tool("gifsicle", "--info", "a.gif"))

    def test_gif_takes_one_bit_of_alpha_on_request(self):
        render(f"{SCENE} --size {SIDE} --alpha straight -o a.gif")
        self.assert_within(decode_with_pillow("a.gif")[..., 3], 255 * (render_raw_frames(SCENE, SIDE, SIDE)[..., 3] >= 128), 0)

    def test_gif_delays(self):
        self.assert_fails("plasma-sun --duration 1 --fps 60 -o a.gif", 2, "50 fps")
        for duration, fps, frames, total_cs in [(4, 30, 120, 400), (1.45, 24, 35, 146), (0.2, 50, 10, 20)]:
            render(f"plasma-sun --size 32 --duration {duration} --fps {fps} --loop -o a.gif")
            delays = read_gif_delays_cs("a.gif")
            self.assertEqual((len(delays), sum(delays)), (frames, total_cs))
            self.assertGreaterEqual(min(delays), 2)

    def test_webp(self):
        render(f"{SCENE} --size {SIDE} -o a.webp")
        self.assert_frames_match_scene(decode_with_pillow("a.webp"), BLUE, ImageError(mean=2.5, p999=30, max=45))
        info = run_tool("webpmux", "-info", "a.webp").decode()
        self.assertIn("Loop Count : 0", info)
        self.assert_within(sum(int(info_line.split()[6]) for info_line in info.splitlines() if re.match(r" *\d+:", info_line)), 400, 1)

    def test_slow_drift_is_not_frozen(self):
        scene = "night-sky --duration 4 --fps 10"
        exact = render_raw_frames(scene, SIDE, SIDE)
        drift = exact[-1] - exact[0]
        for name in ["a.webp", "a.gif"]:
            render(f"{scene} --size {SIDE} -o {name}")
            frames = decode_with_pillow(name)
            self.assertEqual(len(frames), 40)
            self.assertGreater(((frames[-1] - frames[0]) * drift).sum() / (drift * drift).sum(), 0.8)

    def test_apng_is_lossless(self):
        render(f"{SCENE} --size {SIDE} -o a.apng")
        self.assert_within(decode_with_ffmpeg("a.apng"), render_raw_frames(SCENE, SIDE, SIDE), 0)
        with Image.open("a.apng") as image:
            self.assertEqual((image.n_frames, image.info["loop"], round(image.info["duration"])), (12, 0, 33))

    def test_mp4(self):
        render(f"{SCENE} --size {SIDE} -o", "-dash: it's.mp4")
        os.rename("-dash: it's.mp4", "a.mp4")
        self.assert_tagged("a.mp4", "h264")
        self.assert_frames_match_scene(decode_with_ffmpeg("a.mp4"), 0, ImageError(mean=3, p999=50, max=80))

    def test_webm_keeps_alpha(self):
        render(f"{SCENE} --size {SIDE} -o a.webm")
        self.assert_tagged("a.webm", "vp9")
        self.assert_frames_match_scene(decode_with_ffmpeg("a.webm", "-c:v", "libvpx-vp9"), BLUE, ImageError(mean=2.5, p999=35, max=50))

    def test_prores_keeps_alpha(self):
        render(f"{SCENE} --size {SIDE} -o a.mov")
        self.assert_tagged("a.mov", "prores")
        self.assert_frames_match_scene(decode_with_ffmpeg("a.mov"), BLUE, ImageError(mean=1, p999=6, max=8))


class EncoderFailures(BakeTest):
    def test_a_missing_failing_or_killed_ffmpeg(self):
        job, options = "plasma-sun --size 256 --duration 1 -o a.mp4", {"env": os.environ | {"PATH": os.getcwd()}}
        self.assert_fails(job, 1, "cannot run ffmpeg", **options)
        for script, fragment in [
            ("echo 'Unknown encoder' >&2; exit 1", "Unknown encoder"),
            ("/bin/cat >/dev/null; exit 3", "exit status 3"),
            ("/usr/bin/head -c 300000 >/dev/null; kill -9 $$", "ffmpeg was stopped"),
            ("exit 0", "has stopped"),
        ]:
            write_text("ffmpeg", f"#!/bin/sh\n{script}\n")
            os.chmod("ffmpeg", 0o755)
            self.assert_fails(job, 1, fragment, **options)

    def test_a_full_disk(self):
        for name in ["full.gif", "full.webp", "full.apng", "full.mp4", "full.webm", "full.mov"]:
            os.symlink("/dev/full", name)
            self.assert_fails(f"plasma-sun --size 32 --duration 0.1 -o {name}", 1, name)


unittest.main()

"""Loops, sheets and numbered frames."""
import json
import os
import pty
import signal
import subprocess
import time
import unittest

import numpy as np
from baking import WELKIN, BakeTest, measure_peak_mib, read_bytes, read_levels, render, render_raw_frames, skip_under_asan, write_text

JOB = "plasma-sun --size 48 --duration 1 --fps 6"


class Loops(BakeTest):
    def test_loop_seam_matches_other_frame_differences(self):
        for duration, fps, count in [(4, 25, 100), (1.45, 24, 35)]:
            frames = render_raw_frames(f"plasma-sun --alpha premultiplied --duration {duration} --fps {fps} --loop", 64, 64)
            self.assertEqual(len({frame.tobytes() for frame in frames}), count)
            steps = abs(np.roll(frames, -1, 0) - frames).mean((1, 2, 3))
            self.assertEqual(len(steps), count)
            self.assertTrue(0.9 * steps[:-1].min() <= steps[-1] <= 1.1 * steps[:-1].max(), steps)

    def test_duration_defaults_to_scene_loop(self):
        render("plasma-sun --set scene.loop=2 --fps 2 --size 8 -o %d.png")
        self.assertEqual(sorted(os.listdir()), ["0.png", "1.png", "2.png", "3.png"])

    def test_unequal_endpoints_are_rejected(self):
        write_text("grows.ini", "[plasma_sun]\nsun_radius = 0s: 0.2, 2s: 0.3\n")
        self.assert_fails("grows.ini --duration 2 --loop -o a.gif", 2, "plasma_sun.sun_radius")

    def test_endpoints_follow_the_rendered_time_range(self):
        write_text("late.ini", "[plasma_sun]\nsun_radius = 10s: 0.2, 11s: 0.3, 12s: 0.2\n")
        self.assert_fails("late.ini --time 9 --duration 2 --loop -o a.gif", 2, "at 9 s and at 11 s")
        self.assertEqual(len(render_raw_frames("late.ini --time 10 --duration 2 --fps 2 --loop", 8, 8)), 4)

    def test_a_keyframed_rate_loops_from_any_time(self):
        # One rate of period 4 s, keyframed from 0 s and from 1.5 s.
        job = "plasma-sun --alpha premultiplied --duration 4 --fps 2 --loop --set plasma_sun.boil_speed="
        from_zero = render_raw_frames(f"{job}0s:6.25,1.5s:1,3.5s:8,4s:6.25", 48, 48)
        for start in [1.5, 9.5, -2.5]:
            late = render_raw_frames(f"{job}{start}s:1,{start + 2}s:8,{start + 4}s:1 --time {start}", 48, 48)
            self.assert_within(late, np.roll(from_zero, -3, 0), 1)

    def test_time_lapse_on_the_default_date_is_rejected(self):
        self.assert_fails("clear-sky --set scene.time_lapse=60 --duration 2 --loop -o a.gif", 2, "scene.time_lapse")

    def test_360_degree_rotation_loops(self):
        job = "night-sky --set camera.yaw=0s:0,2s:360 --duration 2 --fps 1"
        first = render_raw_frames(f"{job} --loop", 32, 16)[0]
        self.assert_within(render_raw_frames(f"{job} --set scene.loop=2 --time 2", 32, 16)[0], first, 2)
        self.assert_fails("night-sky --set camera.yaw=0s:0,2s:180 --duration 2 --loop -o a.gif", 2, "camera.yaw")


class Sheets(BakeTest):
    def test_json_indexes_every_frame(self):
        for alpha in ["straight", "premultiplied"]:
            scene = f"plasma-sun --duration 1 --fps 7 --loop --alpha {alpha}"
            render(f"{scene} --size 50x37 --sheet --padding 3 -o", 'a "b".png')
            index, sheet = json.loads(read_bytes('a "b".json')), read_levels('a "b".png')
            self.assertEqual(index["meta"]["image"], 'a "b".png')
            self.assertEqual(index["meta"]["size"], {"w": 156, "h": 117})
            self.assertEqual(index["meta"]["premultipliedAlpha"], alpha == "premultiplied")
            self.assertEqual(sheet.shape, (117, 156, 4))
            self.assertEqual(sum(entry["duration"] for entry in index["frames"].values()), 1000)
            for frame_index, frame in enumerate(render_raw_frames(scene, 50, 37)):
                box = index["frames"][str(frame_index)]["frame"]
                cell = sheet[box["y"] : box["y"] + box["h"], box["x"] : box["x"] + box["w"]]
                self.assert_within(cell, frame, 0)
                cell[:] = 0
            self.assertEqual(sheet.max(), 0)

    def test_another_programs_json_is_not_replaced(self):
        write_text("package.json", '{"name": "game"}')
        self.assert_fails("plasma-sun --sheet --duration 1 --size 8 -o package.png", 2, "package.json")
        self.assertEqual(read_bytes("package.json"), b'{"name": "game"}')


class InvalidTimeRanges(BakeTest):
    def test_out_of_range_date_is_rejected_before_the_first_frame(self):
        # At 3600 s/s, the date leaves the ephemeris range, at either end, between the second and third frames.
        job = "clear-sky --size 8 --fps 1 --duration 4 -o %d.png --set scene.time_lapse="
        self.assert_fails(f"{job}3600 --date 2999-12-31T22:30Z", 2, "at 2 s, scene.time_lapse has run the date past")
        self.assert_fails(f"{job}-3600 --date 1000-01-01T01:30Z", 2, "at 2 s, scene.time_lapse has run the date back")
        self.assert_fails(f"{job}0s:7200,3s:-7200 --date 2999-12-31T23:00Z", 2, "at 1 s")
        render(f"{job}3600 --date 2999-12-31T22:30Z --frames 0-1")
        write_text("dateless.ini", "[scene]\ntime_lapse = 1e6\n[night_sky]\n")
        render("dateless.ini --size 8 --time 1e6 -o dateless.png")

    def test_crossing_keyframes_are_rejected_before_the_first_frame(self):
        job = "night-sky --size 8 --fps 1 --duration 4 -o %d.png --set night_sky.cloud_min=0s:0,3s:1"
        self.assert_fails(job, 2, "night_sky at ")


def get_inodes():
    return {name: os.stat(name).st_ino for name in os.listdir()}


class NumberedFrames(BakeTest):
    def test_frames_render_independently(self):
        render(f"{JOB} -o all_%04d.png")
        render(f"{JOB} --frames 2-3 --threads 1 -o part_%04d.png")
        render("plasma-sun --size 48 --time 0.5 -o 100%.png")
        self.assertEqual([name for name in sorted(os.listdir()) if "part" in name], ["part_0002.png", "part_0003.png"])
        self.assertEqual(read_bytes("part_0003.png"), read_bytes("all_0003.png"))
        self.assertEqual(read_bytes("100%.png"), read_bytes("all_0003.png"))
        self.assertNotEqual(read_bytes("all_0002.png"), read_bytes("all_0003.png"))

    def test_resume_renders_only_missing_or_changed_frames(self):
        for extension in ["png", "exr", "hdr"]:
            name = f"%d.{extension}"
            render(f"{JOB} -o {name}")
            intact = read_bytes(name % 2)
            os.remove(name % 1)
            os.truncate(name % 2, len(intact) - 9)
            render(f"{JOB} --frames 3 --set scene.seed=5 -o {name}")
            render(f"{JOB} --frames 4 --size 32 -o {name}")
            before = get_inodes()
            render(f"{JOB} --resume -o {name}")
            self.assertEqual({file for file, inode in get_inodes().items() if before.get(file) != inode}, {name % i for i in [1, 2, 3, 4]})
            self.assertEqual(read_bytes(name % 2), intact)

    @skip_under_asan
    def test_memory_does_not_grow_with_frames(self):
        job = "plasma-sun --size 128 -o %d.png"
        self.assertLess(measure_peak_mib(f"{job} --duration 10"), measure_peak_mib(f"{job} --duration 1") + 4)


def start_long_job(output, **options):
    return subprocess.Popen([WELKIN, "render", "plasma-sun", "--backend", "cpu", "--size", "700", "--duration", "9000", "-o", output], **options)


class Signals(BakeTest):
    def interrupt_job(self, output, signal_number):
        job = start_long_job(output)
        while len(os.listdir()) < 2 and job.poll() is None:
            time.sleep(0.002)
        job.send_signal(signal_number)
        self.assertEqual(job.wait(60), -signal_number)

    def test_a_signal_leaves_the_old_video_and_nothing_else(self):
        write_text("a.mp4", "old")
        for signal_number in [signal.SIGINT, signal.SIGTERM]:
            self.interrupt_job("a.mp4", signal_number)
            self.assertEqual((os.listdir(), read_bytes("a.mp4")), (["a.mp4"], b"old"))

    def test_sigkill_leaves_only_complete_frames(self):
        self.interrupt_job("%d.png", signal.SIGKILL)
        frames = [name for name in os.listdir() if not name.endswith(".part")]
        self.assertEqual({read_levels(name).shape for name in frames}, {(700, 700, 4)})

    def test_progress_is_printed_only_to_a_terminal(self):
        master_fd, slave_fd = pty.openpty()
        terminal_job, piped_job = start_long_job("a%d.png", stderr=slave_fd), start_long_job("b%d.png", stderr=subprocess.PIPE)
        os.close(slave_fd)
        text = b""
        while text.count(b"left") < 3:
            text += os.read(master_fd, 256)
        for job in [terminal_job, piped_job]:
            job.terminate()
        self.assertRegex(text, rb"\] +\d+% +\d+:\d\d:\d\d left")
        self.assertEqual(piped_job.communicate()[1], b"")
        terminal_job.wait()


# A shell starts background jobs with SIGINT ignored, and the program respects that.
signal.signal(signal.SIGINT, signal.default_int_handler)
unittest.main()

"""No output holds a local path, or a file that the user did not choose to publish."""
import json
import os
import shutil
import subprocess
import unittest

from baking import WELKIN, read_bytes, read_levels
from commands import (IMAGE_EXTENSIONS, CommandTest, read_tree, render_pixels, run_welkin, write_file, write_scene,
                      write_texture)
from PIL import PngImagePlugin

TARGETS = ["godot", "unity", "three", "web", "raylib", "glsl"]


class LocalPaths(CommandTest):
    def setUp(self):
        super().setUp()
        metadata = PngImagePlugin.PngInfo()
        metadata.add_text("Author", "confidential")
        write_texture("confidential/art/n.png", pnginfo=metadata)
        write_scene("confidential/art/s.ini", "n.png")
        write_scene("confidential/art/absolute.ini", os.path.abspath("confidential/art/n.png"))
        self.scenes = [
            os.path.abspath("confidential/art/s.ini"),
            "confidential/art/absolute.ini",
            "night-sky --set night_sky.cloud_noise=confidential/art/n.png",
        ]
        self.output_directory = os.path.abspath("confidential/out")
        os.mkdir(self.output_directory)

    def assert_outputs_hold_no_path(self, min_file_count):
        files = {path: content for path, content in read_tree(self.output_directory).items() if content}
        self.assertGreaterEqual(len(files), min_file_count)
        for path, content in files.items():
            for private_text in ["confidential", os.path.basename(os.getcwd())]:
                self.assertNotIn(private_text.encode(), content, path)

    def test_images_and_sidecars(self):
        jobs = ["a.png", "a.exr", "a.hdr", "a.ktx2 --harmonics", "f.png --layout faces", "s.png --sheet --duration 0.1"]
        for index, scene in enumerate(self.scenes):
            for job in jobs:
                run_welkin(f"render {scene} --size 8 -o {self.output_directory}/{index}{job}")
            self.assertRegex(read_bytes(f"{self.output_directory}/{index}a.png"), rb'cloud_noise = "n.png" hash \w{16} ')
        self.assert_outputs_hold_no_path(39)

    def test_videos(self):
        for extension in ["gif", "webp", "apng", "mp4", "webm", "mov"]:
            run_welkin(f"render {self.scenes[0]} --size 16 --duration 0.1 -o {self.output_directory}/a.{extension}")
        self.assert_outputs_hold_no_path(6)

    def test_exports(self):
        for index, scene in enumerate(self.scenes):
            for target in TARGETS:
                run_welkin(f"export {scene} --to {target} -o {self.output_directory}/{target}{index}")
        write_file("confidential/sun.ini", "[plasma_sun]\n")
        run_welkin(f"export {os.path.abspath('confidential/sun.ini')} --to shadertoy -o {self.output_directory}/toy")
        self.assert_outputs_hold_no_path(100)

    def test_every_target_is_covered(self):
        result = subprocess.run([WELKIN, "export", "night-sky", "--to", "?", "-o", "x"], capture_output=True, text=True)
        self.assertEqual(set(result.stderr.split("use one of ")[1].strip().split(", ")), {*TARGETS, "shadertoy"})


class UntrustedTextures(CommandTest):
    def setUp(self):
        super().setUp()
        write_texture("private.png")
        write_scene("private.ini", "private.png")
        os.makedirs("inbox/received")

    def assert_needs_texture_root(self, scene):
        self.assertEqual(render_pixels(scene), render_pixels("private.ini"))
        for target in TARGETS:
            self.assert_rejected(f"export {scene} --to {target} -o out", "private.png", "--texture-root")
        self.assert_rejected(f"export {scene} --to web --texture-root inbox -o out", "private.png")
        for option in ["--texture-root .", "--set night_sky.cloud_noise=private.png"]:
            run_welkin(f"export {scene} --to web {option} -o out")
            self.assert_within(read_levels("out/night_sky_texture.png"), read_levels("private.png"), 0)
            shutil.rmtree("out")

    def test_parent_and_absolute_paths(self):
        for texture_path in ["../../private.png", os.path.abspath("private.png"), "../received/../../private.png"]:
            write_scene("inbox/received/scene.ini", texture_path)
            self.assert_needs_texture_root("inbox/received/scene.ini")
        self.assert_needs_texture_root("inbox/received")

    def test_symbolic_links(self):
        os.symlink("../../private.png", "inbox/received/n.png")
        os.symlink("../..", "inbox/received/textures")
        for texture_path in ["n.png", "textures/private.png"]:
            write_scene("inbox/received/s.ini", texture_path)
            self.assert_needs_texture_root("inbox/received/s.ini")

    def test_image_that_names_a_file_in_the_current_directory(self):
        run_welkin("render private.ini --size 8 -o inbox/received/a.png")
        self.assert_needs_texture_root("inbox/received/a.png")

    def test_page(self):
        scene_text = json.dumps("[night_sky]\ncloud_noise = ../../private.png\n")
        write_file("inbox/received/a.html", f'<script type="application/json" id="scene-file">\n{scene_text}\n')
        self.assert_needs_texture_root("inbox/received/a.html")

    def test_show_does_not_make_a_path_trusted(self):
        write_scene("inbox/received/s.ini", "../../private.png")
        with open("inbox/copy.ini", "wb") as file:
            subprocess.run([WELKIN, "show", "inbox/received/s.ini"], stdout=file, check=True)
        self.assert_needs_texture_root("inbox/copy.ini")

    def test_sibling_directory_with_the_same_prefix(self):
        write_texture("inbox/received-private/n.png")
        write_scene("inbox/received/s.ini", "../received-private/n.png")
        self.assert_rejected("export inbox/received/s.ini --to web -o out", "--texture-root")

    def test_subdirectory_is_allowed_through_a_linked_scene_directory(self):
        write_texture("inbox/received/textures/n.png")
        write_scene("inbox/received/s.ini", "textures/n.png")
        os.symlink("inbox/received", "link")
        run_welkin("export link/s.ini --to web -o out")
        self.assert_within(read_levels("out/night_sky_texture.png"), read_levels("inbox/received/textures/n.png"), 0)

    def test_scene_file_that_links_out_of_an_export(self):
        os.symlink("../../private.ini", "inbox/received/scene.ini")
        self.assert_rejected("export inbox/received --to web -o out", "symbolic link")

    def test_fifo_does_not_block(self):
        os.mkfifo("inbox/received/n.png")
        write_scene("inbox/received/s.ini", "n.png")
        self.assert_rejected("render inbox/received/s.ini -o a.png", "not a regular file")

    def test_missing_texture_root(self):
        self.assert_rejected("export night-sky --to web --texture-root absent -o out", "absent")


class StoredTextures(CommandTest):
    def setUp(self):
        super().setUp()
        write_texture("art/n.png")
        write_scene("art/s.ini", "n.png")
        self.expected = render_pixels("art/s.ini")

    def test_changed_texture_is_rejected(self):
        sources = [f"art/a.{extension}" for extension in IMAGE_EXTENSIONS]
        for path in sources:
            run_welkin(f"render art/s.ini --view cube --size 8 -o {path}")
            self.assertEqual(render_pixels(f"{path} --view auto"), self.expected)
        run_welkin("export art/s.ini --to web -o page")
        write_texture("art/n.png", seed=2)
        write_texture("page/night_sky_texture.png", seed=2)
        for path in [*sources, "page/index.html"]:
            self.assert_rejected(f"render {path} -o b.png", ".png has changed", "--set night_sky.cloud_noise=")
        for scene in ["art/a.png --view auto --set night_sky.cloud_noise=art/n.png", "page"]:
            self.assertEqual(render_pixels(scene), render_pixels("art/s.ini"))

    def test_hash_is_of_the_texels(self):
        run_welkin("render art/s.ini --size 8 -o art/a.png")
        write_texture("art/n.png", compress_level=0)
        self.assertEqual(render_pixels("art/a.png"), self.expected)

    def test_search_paths(self):
        os.mkdir("out")
        run_welkin("render art/s.ini --size 8 -o out/a.png")
        self.assert_rejected("render out/a.png -o b.png", "cannot find n.png", "beside out/a.png")
        self.assertIn(b'cloud_noise = "n.png" hash', run_welkin("show out/a.png"))
        run_welkin("export out/a.png --to web --texture-root art -o page")
        self.assertEqual(render_pixels("page"), self.expected)
        write_texture("out/n.png", seed=2)
        self.assertEqual(render_pixels("../out/a.png", cwd="art"), self.expected)

    def test_scene_file_ignores_a_same_named_file_in_the_current_directory(self):
        os.rename("art/n.png", "n.png")
        self.assert_rejected("render art/s.ini -o b.png", "art/n.png")

    def test_malformed_hash(self):
        for digits in ["", "12", "0123456789abcdeg", "0" * 16, "1" * 17]:
            write_scene("art/s.ini", f'"n.png" hash {digits}')
            self.assert_rejected("show art/s.ini", "16 hexadecimal digits")

    def test_shown_scene_loads_wherever_it_is_redirected(self):
        os.makedirs("other/deep")
        run_welkin("render art/s.ini --size 8 -o art/a.png")
        sources = [["art/s.ini"], [os.path.abspath("art/s.ini")], ["art/a.png"], ["art/s.ini", "--set=night_sky.cloud_noise=art/n.png"]]
        for source in sources:
            for path, texture_path in {"art/2.ini": "n.png", "2.ini": "art/n.png", "other/deep/2.ini": "../../art/n.png"}.items():
                with open(path, "wb") as file:
                    subprocess.run([WELKIN, "show", *source], stdout=file, check=True)
                self.assertIn(f'cloud_noise = "{texture_path}"'.encode(), read_bytes(path))
                self.assertEqual(render_pixels(os.path.abspath(path), cwd="other"), self.expected)

    def test_piped_scene_loads_from_the_current_directory_or_its_own(self):
        for path in ["2.ini", "art/2.ini"]:
            write_file(path, run_welkin("show art/s.ini"))
            self.assertEqual(render_pixels(path), self.expected)


unittest.main()

"""Files written by release 0.1.0 load without loss, and its exports can be replaced."""
import os
import re
import shutil
import unittest
from pathlib import Path

from baking import read_bytes, run_tool
from commands import IMAGE_EXTENSIONS, CommandTest, read_tree, render_pixels, run_welkin, write_texture

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures" / "0.1.0"
TEXTURED_IMAGES = [f"textured.{extension}" for extension in IMAGE_EXTENSIONS]


def parse_values(text):
    """Maps (section, key) to the value's text and keyframes, independently of the program's parser."""
    values, section, key = {}, None, None
    for text_line in text.decode().splitlines():
        text_line = re.sub(r" hash \w{16}", "", text_line.split(";")[0]).rstrip()
        if text_line.startswith("["):
            section = text_line
        elif text_line.startswith(" "):
            values[section, key].append(text_line.strip())
        elif text_line:
            key, value = map(str.strip, text_line.split("="))
            values[section, key] = [value]
    del values["[scene]", "format"]
    return values


class Release010(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, ".", dirs_exist_ok=True)
        run_tool("tar", "--no-same-owner", "-xf", "web.tar.xz")

    def assert_has_values(self, path, expected_path, **options):
        expected, actual = parse_values(read_bytes(expected_path)), parse_values(run_welkin(f"show {path}", **options))
        self.assertGreater(len(expected), 30)
        self.assertEqual({key: actual.get(key) for key in expected}, expected, path)
        self.assertEqual({section for section, _ in actual}, {section for section, _ in expected})

    def test_every_key_keeps_its_value(self):
        for path in ["every-key.ini", "every-key.png"]:
            self.assert_has_values(path, "every-key.ini")
        for path in ["textured.ini", *TEXTURED_IMAGES]:
            self.assert_has_values(path, "textured.ini")
        self.assert_has_values(".", "export/scene.ini", cwd="export")
        for path in ["web", "web/index.html"]:
            self.assert_has_values(path, "web/scene.ini")

    def test_every_file_renders_with_its_texture(self):
        expected = render_pixels("textured.ini")
        self.assertNotEqual(render_pixels("textured.ini --set night_sky.cloud_noise=none"), expected)
        for path in [*TEXTURED_IMAGES, "export"]:
            self.assertEqual(render_pixels(path), expected, path)
        self.assertEqual(render_pixels("every-key.png"), render_pixels("every-key.ini"))

    def test_texture_path_may_start_from_the_current_directory(self):
        os.mkdir("out")
        os.rename("textured.png", "out/textured.png")
        self.assertEqual(render_pixels("out/textured.png"), render_pixels("textured.ini"))

    def test_changed_texture_is_detected(self):
        write_texture("art/noise.png", seed=2)
        for path in [*TEXTURED_IMAGES, "every-key.png"]:
            self.assert_rejected(f"render {path} --size 4 -o b.png", "art/noise.png has changed")

    def test_exports_are_replaced(self):
        for directory, target in {"export": "glsl", "web": "web"}.items():
            for output_directory in [directory, f"fresh/{directory}"]:
                run_welkin(f"export painted-sun --to {target} -o {output_directory}")
            self.assertEqual(sorted(os.listdir(directory)), sorted(os.listdir(f"fresh/{directory}")))
            for name in os.listdir(directory):
                self.assertEqual(read_bytes(f"{directory}/{name}"), read_bytes(f"fresh/{directory}/{name}"), name)

    def test_export_is_upgraded_in_place_and_takes_a_second_target(self):
        self.assert_rejected("export plasma-sun --to web -o export", "exported for glsl")
        run_welkin("export export --to glsl -o export")
        run_welkin("export textured.ini --to web -o export")
        self.assertTrue(os.path.exists("export/sky.frag"))
        self.assertEqual(render_pixels("export/index.html"), render_pixels("textured.ini"))

    def test_sheet_index_is_replaced_unless_it_may_hold_edits(self):
        command = "render plasma-sun --sheet --duration 1 --fps 2 -o sheet.png --size"
        self.assert_rejected(f"{command} 8", "sheet.json")
        run_welkin(f"{command} 4")
        run_welkin(f"{command} 8")

    def test_fixtures_hold_no_absolute_path(self):
        for path, content in read_tree().items():
            self.assertNotRegex(content or b"", rb"/(tmp|home|root|work|Users)/", path)


unittest.main()

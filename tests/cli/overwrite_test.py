"""No command replaces an input, an edit or another target's scene, and --resume keeps no damaged file."""
import json
import os
import unittest

from baking import read_bytes, run_tool
from commands import (IMAGE_EXTENSIONS, CommandTest, get_inode, read_tree, render_pixels, run_welkin, write_file,
                      write_scene, write_texture)
from PIL import PngImagePlugin


def edit_json(path, edit):
    document = json.loads(read_bytes(path))
    edit(document)
    write_file(path, json.dumps(document))
    return read_bytes(path)


class Inputs(CommandTest):
    def test_texture_under_any_output_name(self):
        for texture_path, job in [
            ("c.png", "-o c.png"),
            ("c.png", "-o ./art/../c.png"),
            ("c.png", "--duration 1 --sheet -o c.png"),
            ("c_0002.png", "--duration 1 -o c_%04d.png"),
            ("c_0002.png", "--duration 1 --resume -o c_%04d.png"),
            ("c_nz.png", "--layout faces -o c.png"),
            ("c.apng", "--duration 1 -o c.apng"),
            ("c.json", "--duration 1 --sheet -o c.png"),
        ]:
            os.makedirs("art", exist_ok=True)
            write_texture(texture_path, format="PNG")
            self.assert_rejected(f"render night-sky --set night_sky.cloud_noise={texture_path} --size 8 {job}", "is an input")
            os.remove(texture_path)

    def test_links_to_inputs(self):
        write_texture("n.png")
        write_scene("s.ini", "n.png")
        for link, target in {"a.png": "n.png", "b.exr": "s.ini", "c.gif": "s.ini"}.items():
            os.symlink(target, link)
            self.assert_rejected(f"render s.ini --size 8 --duration 0.01 -o {link}", link, "is an input")

    def test_image_replaces_itself_only_with_its_own_scene(self):
        for extension in IMAGE_EXTENSIONS:
            path = f"a.{extension}"
            run_welkin(f"render night-sky --view cube --set scene.seed=3 --size 4 -o {path}")
            self.assert_rejected(f"render {path} --set scene.seed=4 --size 4 -o {path}", "would lose the scene")
            run_welkin(f"render {path} --size 8 -o {path}")
            run_welkin(f"render night-sky --view cube --set scene.seed=3 --size 8 -o expected.{extension}")
            self.assertEqual(read_bytes(path), read_bytes(f"expected.{extension}"))

    def test_export_replaces_itself_only_with_its_own_scene(self):
        run_welkin("export plasma-sun --to web -o out")
        before = read_tree()
        for source in ["out", "out/scene.ini", "out/index.html"]:
            self.assert_rejected(f"export {source} --set scene.seed=4 --to web -o out", "would lose the scene")
        run_welkin("export out/index.html --to web -o out")
        self.assertEqual(read_bytes("out/scene.ini"), before["out/scene.ini"])

    def test_edited_texture_of_an_export_is_kept(self):
        write_texture("n.png")
        run_welkin("export night-sky --set night_sky.cloud_noise=n.png --to web -o out")
        metadata = PngImagePlugin.PngInfo()
        metadata.add_text("Comment", "repainted")
        write_texture("out/night_sky_texture.png", seed=2, pnginfo=metadata)
        edited = read_bytes("out/night_sky_texture.png")
        run_welkin("export out --to web -o out")
        self.assertEqual(read_bytes("out/night_sky_texture.png"), edited)
        self.assertEqual(render_pixels("out/index.html"), render_pixels("out"))
        self.assert_rejected("export night-sky --set night_sky.cloud_noise=n.png --to web -o out", "has changed")

    def test_input_is_not_removed_as_a_stale_file(self):
        write_texture("n.png")
        run_welkin("export night-sky --set night_sky.cloud_noise=n.png --to web -o out")
        write_file("s.ini", "[night_sky renamed]\ncloud_noise = out/night_sky_texture.png\n")
        expected = render_pixels("s.ini")
        run_welkin("export s.ini --to web -o out")
        self.assertEqual(render_pixels("s.ini"), expected)


class OtherTargets(CommandTest):
    def test_scene_is_not_replaced(self):
        run_welkin("export sunset --to godot -o sky")
        self.assert_rejected("export aurora --to web -o sky", "exported for godot")
        run_welkin("export sunset --to web -o sky")
        self.assert_rejected("export aurora --to web -o sky", "exported for godot")
        self.assert_rejected("export aurora --to godot -o sky", "exported for web")

    def test_texture_is_not_replaced(self):
        write_texture("n.png")
        write_scene("s.ini", "n.png")
        run_welkin("export s.ini --to three -o sky")
        write_texture("n.png", seed=2)
        self.assert_rejected("export s.ini --to web -o sky", "exported for three")

    def test_edited_scene_updates_every_target(self):
        write_texture("sky/mine.png", seed=2)
        write_texture("n.png")
        for target in ["three", "web"]:
            run_welkin(f"export night-sky --set night_sky.cloud_noise=n.png --to {target} -o sky")
        write_scene("sky/scene.ini", "mine.png")
        for target in ["three", "web"]:
            run_welkin(f"export sky --to {target} -o sky")
        self.assertEqual(render_pixels("sky/index.html"), render_pixels("sky"))

    def test_file_that_two_targets_list_is_not_removed(self):
        for target in ["glsl", "raylib"]:
            run_welkin(f"export night-sky --to {target} -o sky")
        write_file("sky/scene.ini", "[plasma_sun]\n")
        run_welkin("export sky --to raylib -o sky")
        self.assertTrue(os.path.exists("sky/sky.frag"))

    def test_deleted_target_no_longer_counts(self):
        run_welkin("export plasma-sun --to web -o sky")
        os.remove("sky/index.html")
        run_welkin("export night-sky --to three -o sky")
        self.assertIn(b"[night_sky]", read_bytes("sky/scene.ini"))

    def test_file_of_the_same_name_is_not_replaced(self):
        run_welkin("export plasma-sun --to glsl -o sky")
        self.assert_rejected("export plasma-sun --to raylib -o sky", "sprite.frag belongs to the glsl export")


class Sidecars(CommandTest):
    SHEET = "render plasma-sun --sheet --duration 1 --fps 4 -o sheet.png"
    LIGHT = "render night-sky --harmonics --size 4 -o light.ktx2"

    def test_unedited_sidecars_are_replaced(self):
        for command, path in {f"{self.SHEET} --size 8": "sheet.json", self.LIGHT: "light.sh.json"}.items():
            run_welkin(command)
            reformatted = edit_json(path, lambda document: None)
            run_welkin(f"{command} --size 16")
            self.assertNotEqual(json.loads(read_bytes(path)), json.loads(reformatted))

    def test_sheet_edits_survive(self):
        for edit in [
            lambda document: document["meta"]["frameTags"].append({"name": "flare", "from": 1, "to": 2}),
            lambda document: document["frames"]["2"].update(duration=900),
        ]:
            run_welkin(f"{self.SHEET} --size 8")
            edited, old_image = edit_json("sheet.json", edit), read_bytes("sheet.png")
            run_welkin(f"{self.SHEET} --size 8 --set scene.seed=9")
            self.assertEqual(read_bytes("sheet.json"), edited)
            self.assertNotEqual(read_bytes("sheet.png"), old_image)
            self.assert_rejected(f"{self.SHEET} --size 16", "sheet.json has been edited")
            os.remove("sheet.json")

    def test_harmonics_edits_survive(self):
        run_welkin(self.LIGHT)
        edited = edit_json("light.sh.json", lambda document: document["radiance_sh"][0].insert(0, 2.5))
        for option in ["", "--resume"]:
            run_welkin(f"{self.LIGHT} {option}")
            self.assertEqual(read_bytes("light.sh.json"), edited)
            self.assert_rejected(f"{self.LIGHT} {option} --set scene.seed=9", "light.sh.json has been edited")

    def test_foreign_files_survive(self):
        for content in ['{"name": "game"}', "// not JSON"]:
            write_file("light.sh.json", content)
            self.assert_rejected(self.LIGHT, "light.sh.json")

    def test_late_frame_is_rejected_before_the_first_is_rendered(self):
        write_file("3.sh.json", "{}")
        self.assert_rejected("render night-sky --harmonics --size 4 --duration 1 --fps 4 -o %d.ktx2", "3.sh.json")


class Resume(CommandTest):
    def assert_damage_is_repaired(self, command, path, damaged_contents):
        intact = read_bytes(path)
        for damaged in damaged_contents:
            self.assertNotEqual(damaged, intact)
            write_file(path, damaged)
            run_welkin(f"{command} --resume")
            self.assertEqual(read_bytes(path), intact, command)
        inode = get_inode(path)
        run_welkin(f"{command} --resume")
        self.assertEqual(get_inode(path), inode, command)

    def test_damaged_images_are_rendered_again(self):
        jobs = {f"-o a.{extension}": f"a.{extension}" for extension in IMAGE_EXTENSIONS}
        jobs |= {"--depth 32 -o b.exr": "b.exr", "--prefilter -o b.ktx2": "b.ktx2", "--layout faces -o c.png": "c_nz.png"}
        for job, path in jobs.items():
            command = f"render night-sky --view cube --size 64 {job}"
            run_welkin(command)
            data = read_bytes(path)
            offsets = [len(data) * eighth // 8 for eighth in range(8)] + [20, len(data) - 1]
            flipped = [data[:offset] + bytes([data[offset] ^ 4]) + data[offset + 1 :] for offset in offsets]
            self.assert_damage_is_repaired(command, path, [data[:-600] + bytes(600), data[:-1], b"", *flipped])

    def test_damaged_sidecars_are_written_again(self):
        for command, path in {f"{Sidecars.SHEET} --size 8": "sheet.json", Sidecars.LIGHT: "light.sh.json"}.items():
            run_welkin(command)
            self.assert_damage_is_repaired(command, path, [b"", read_bytes(path)[:-600] + bytes(600)])

    def test_harmonics_of_another_scene_are_written_again(self):
        run_welkin(Sidecars.LIGHT)
        expected = read_bytes("light.sh.json")
        run_welkin(f"{Sidecars.LIGHT} --set scene.exposure=2")
        run_welkin(Sidecars.LIGHT.replace("--harmonics", ""))
        run_welkin(f"{Sidecars.LIGHT} --resume")
        self.assertEqual(read_bytes("light.sh.json"), expected)

    def test_changed_texture_is_rendered_again(self):
        command = "render night-sky --set night_sky.cloud_noise=n.png --size 8 --resume -o a.png"
        images = set()
        for seed in [1, 2]:
            write_texture("n.png", seed)
            run_welkin(command)
            images.add(read_bytes("a.png"))
        self.assertEqual(len(images), 2)

    def test_retouched_frame_is_kept(self):
        command = "render night-sky --size 32 --resume -o a.exr"
        run_welkin(command)
        run_tool("oiiotool", "a.exr", "--mulc", "1.5", "-o", "a.exr")
        retouched = read_bytes("a.exr")
        run_welkin(command)
        self.assertEqual(read_bytes("a.exr"), retouched)


unittest.main()

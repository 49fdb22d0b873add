"""The glsl, raylib, shadertoy and unity exports: glslang compiles every shader, and scene names are escaped."""
import glob
import json
import os
import re
import shutil
import subprocess
import unittest

from baking import WELKIN, BakeTest, run_tool

URP = os.path.join(os.path.dirname(os.path.abspath(__file__)), "../support/urp.hlsl")
CORE = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
SHADERTOY = """#version 300 es
precision highp float;
precision highp int;
uniform vec3 iResolution; uniform float iTime; uniform vec4 iMouse; uniform sampler2D iChannel0;
out vec4 color;
%s
void main() { mainImage(color, gl_FragCoord.xy); }
"""


def run_export(scene, target, *arguments):
    shutil.rmtree("out", ignore_errors=True)
    run_tool(WELKIN, "export", scene, "--to", target, "-o", "out", *arguments)


def read_text(path):
    with open(path, encoding="utf-8") as file:
        return file.read()


def write_text(path, text):
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def write_scene_with_every_layer():
    layers = json.loads(run_tool(WELKIN, "list", "--json"))["layers"]
    names = [layer["name"] for layer in layers if layer["name"] not in ("scene", "camera")]
    write_text("all.ini", "[scene]\ntime_lapse = 0s: 60, 9s: 600\nexposure = 0s: 0 smooth, 5s: 1\n" +
         "".join(f"[{name}]\n" for name in names))


class ShaderExports(BakeTest):
    def run_glslang(self, *arguments):
        result = subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout[-2000:])

    def check_glsl(self):
        self.run_glslang(*glob.glob("out/*.frag"), *glob.glob("out/*.vert"))

    def check_shadertoy(self):
        write_text("pasted.frag", SHADERTOY % read_text("out/shadertoy.glsl"))
        self.run_glslang("pasted.frag")

    def check_unity(self):
        os.makedirs(os.path.dirname(CORE), exist_ok=True)
        shutil.copy(URP, CORE)
        programs = re.findall(r'#include "(.*)"', read_text("out/Welkin.shader") + read_text("out/WelkinPasses.shader"))
        self.assertGreaterEqual(len(programs), 2)
        for stage, entry, names in ("vert", "welkin_vertex", programs[:2]), ("frag", "welkin_fragment", programs):
            for name in names:
                self.run_glslang("-D", "-V", "-Od", "-I.", "--auto-map-bindings", "-S", stage, "-e", entry, f"out/{name}")
        # The SRP Batcher requires a property for each numeric member of the constant buffer.
        declared = re.findall(r"^float\d? (\w+);", read_text("out/WelkinInputs.hlsl"), re.M)
        for shader in "Welkin", "WelkinPasses":
            listed = re.findall(r'(\w+) \(".*", (?!2D)', read_text(f"out/{shader}.shader"))
            self.assertCountEqual(listed, declared)

    def test_every_layer_compiles(self):
        write_scene_with_every_layer()
        run_export("all.ini", "glsl", "--days", "1")
        self.check_glsl()
        self.assertIn("almanac", json.loads(read_text("out/inputs.json")))
        run_export("all.ini", "unity", "--days", "1")
        self.check_unity()

    def test_sprites_and_billboards_compile(self):
        for target in "glsl", "raylib":
            run_export("plasma-sun", target)
            self.check_glsl()
        for arguments in [], ["--billboard", "--freeze"]:
            run_export("painted-sun", "unity", *arguments)
            self.check_unity()

    def test_unused_code_is_eliminated(self):
        run_export("plasma-sun", "glsl", "--freeze")
        code = read_text("out/sprite.frag")
        self.assertIn("shade_plasma_sun", code)
        self.assertNotRegex(code, "night_|layered_|atmosphere_|equirect")
        self.assertEqual(re.findall(r"^uniform \w+ (\w+)", code, re.M), ["welkin_time"])

    def test_shadertoy_accepts_stylised_scenes_and_rejects_textures(self):
        for scene in "plasma-sun", "night-sky", "two-suns", "aurora":
            run_export(scene, "shadertoy")
            self.check_shadertoy()
        result = subprocess.run([WELKIN, "export", "clear-sky", "--to", "shadertoy", "-o", "rejected"],
                                capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 2)
        self.assertIn("needs the texture", result.stderr)
        self.assertFalse(os.path.exists("rejected"))

    def test_scene_name_is_escaped(self):
        name = '9 "é" \'a\' *\n#error ??) {{name}} \\'
        write_text(name + ".ini", "[night_sky]\n")
        run_export(name + ".ini", "shadertoy")
        self.check_shadertoy()
        run_export(name + ".ini", "unity")
        self.check_unity()
        self.assertRegex(read_text("out/Welkin.shader"), r'(?m)^Shader "Welkin/\w+"$')
        self.assertRegex(read_text("out/WelkinScene.cs"), r"(?m)^namespace Welkin\.\w+$")
        run_export(name + ".ini", "raylib")
        self.check_glsl()
        write_text("title.c", '#include <stdio.h>\n#include "out/welkin_scene.h"\nint main(void) { fputs(WELKIN_TITLE, stdout); }')
        run_tool("cc", "-std=c11", "-Wall", "-Werror", "title.c", "-o", "title")
        self.assertEqual(run_tool("./title").decode(), name)


if __name__ == "__main__":
    unittest.main()

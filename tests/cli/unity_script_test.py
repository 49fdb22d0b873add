"""The Unity export's C#, compiled with Mono and run against stand-ins for Unity's classes."""
import glob
import os
import unittest

from baking import WELKIN, BakeTest, run_tool

STAND_INS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "../support/unity_stand_ins.cs")
# Prints the textures that are rendered after each edit.
DRIVER = """
using System;
using UnityEngine;
namespace Welkin.Scene_cloudy_sky
{
    partial class WelkinScene
    {
        static void Main()
        {
            var scene = new WelkinScene();
            scene.Reset();
            foreach (Action edit in new Action[] { %s })
            {
                Graphics.renderedTextures.Clear();
                edit();
                scene.LateUpdate();
                Console.WriteLine(string.Join(" ", Graphics.renderedTextures));
            }
        }
    }
}
"""
ATMOSPHERE = ["atmosphere_multiple_scattering_lut", "atmosphere_sky_view_lut"]
DETAIL = ["clouds_cloud_worley_noise", "clouds_cloud_detail_noise"]
WEATHER = ["clouds_cloud_weather_noise", "clouds_cloud_coverage_bias", "clouds_cloud_weather_map"]
EDITS = [
    ("", ["welkin_frames", *ATMOSPHERE, *DETAIL, *WEATHER]),
    ("", []),
    ('scene.material.SetFloat("atmosphere_haze", 0.2f);', ["welkin_frames", *ATMOSPHERE]),
    ('scene.material.SetFloat("atmosphere_haze", 0.2f);', []),
    ('scene.material.SetFloat("clouds_billow", 0.5f);', ["welkin_frames"]),
    ('scene.material.SetVector("sun_color", new Vector4(1, 0.5f, 0, 1));', ["welkin_frames", ATMOSPHERE[1]]),
    ("scene.hoursAhead = 2;", ["welkin_frames", ATMOSPHERE[1]]),
    ("scene.seconds = 5;", ["welkin_frames", *WEATHER]),
]


class UnityScript(BakeTest):
    def test_an_edit_reruns_only_its_dependent_passes(self):
        run_tool(WELKIN, "export", "cloudy-sky", "--to", "unity", "-o", "out")
        with open("driver.cs", "w", encoding="utf-8") as file:
            file.write(DRIVER % ", ".join(f"() => {{ {code} }}" for code, _ in EDITS))
        run_tool("mcs", "-langversion:7.2", "-define:UNITY_EDITOR", "-out:driver.exe", "driver.cs", STAND_INS, *glob.glob("out/*.cs"))
        lines = run_tool("mono", "driver.exe").decode().splitlines()
        self.assertEqual([line.split() for line in lines], [expected for _, expected in EDITS])

    def test_a_sprite_compiles_for_a_player(self):
        run_tool(WELKIN, "export", "plasma-sun", "--to", "unity", "-o", "out")
        run_tool("mcs", "-langversion:7.2", "-target:library", "-out:sprite.dll", STAND_INS, *glob.glob("out/*.cs"))
        self.assertTrue(os.path.exists("sprite.dll"))


unittest.main()

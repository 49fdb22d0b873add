"""Cube maps and panoramas: sampled with each engine's convention, they give the correct world directions."""
import json
import unittest

import numpy as np
from baking import (BakeTest, compute_cube_solid_angles, make_cube_directions, make_direction, normalize, read_bytes,
                    read_ktx2_levels, read_levels, render, write_text)

# Six suns, one on each face and none at its centre, so that any flip or swap moves one.
SUN_POSITIONS = [(75, 15), (255, -20), (30, 65), (200, -62), (20, 18), (160, 12)]
SUNS = "[camera]\nyaw = 33\n" + "".join(
    f"[plasma_sun s{i}]\nazimuth = {azimuth}\nelevation = {elevation}\nangular_size = 12\n"
    for i, (azimuth, elevation) in enumerate(SUN_POSITIONS)
)
AXES = ["px", "nx", "py", "ny", "pz", "nz"]
# Axis signs from cube map space to world space, as each engine samples it.
SIGNS = {"any": (1, 1, -1), "unity": (1, 1, -1), "three": (-1, 1, 1), "godot": (1, 1, 1), "raylib": (1, 1, 1)}
CELLS = {
    "strip": [(i, 0) for i in range(6)],
    "column": [(0, i) for i in range(6)],
    "grid": [(i % 2, i // 2) for i in range(6)],
    "cross": [(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)],
}
FACE_SIZE = 40


def read_cube_faces(path, layout):
    image = read_levels(path, "RGB")
    return np.stack([image[y * FACE_SIZE : (y + 1) * FACE_SIZE, x * FACE_SIZE : (x + 1) * FACE_SIZE] for x, y in CELLS[layout]])


class Orientation(BakeTest):
    def setUp(self):
        super().setUp()
        write_text("suns.ini", SUNS)

    def assert_sun_positions(self, red, directions, solid_angles):
        for position in SUN_POSITIONS:
            is_near_sun = directions @ make_direction(*position) > np.cos(np.radians(22))
            weights = (red * solid_angles)[is_near_sun]
            self.assertGreater(weights.sum(), 2)
            self.assertGreater(normalize(weights @ directions[is_near_sun]) @ make_direction(*position), np.cos(np.radians(1)))

    def assert_cube(self, faces, engine):
        self.assert_sun_positions(faces[..., 0], normalize(make_cube_directions(FACE_SIZE)) * SIGNS[engine], compute_cube_solid_angles(FACE_SIZE))

    def test_every_layout_for_every_engine(self):
        for engine in ["godot", "unity", "three", "raylib"]:
            for layout in CELLS:
                render(f"suns.ini --for {engine} --layout {layout} --size {FACE_SIZE} -o a.png")
                self.assert_cube(read_cube_faces("a.png", layout), engine)
            render(f"suns.ini --for {engine} --size {FACE_SIZE} -o a.ktx2")
            self.assert_cube(255 * read_ktx2_levels("a.ktx2")[0], engine)

    def test_default_layouts_and_names(self):
        for engine, layout in [("godot", "grid"), ("unity", "cross"), ("raylib", "strip")]:
            render(f"suns.ini --for {engine} --size {FACE_SIZE} -o a.png")
            self.assert_cube(read_cube_faces("a.png", layout), engine)
        render(f"suns.ini --for three --size {FACE_SIZE} -o a.png")
        self.assert_cube(np.stack([read_levels(f"a_{axis}.png") for axis in AXES]), "three")
        render(f"suns.ini --for unity --layout faces --size {FACE_SIZE} -o a.png")
        self.assert_cube(np.stack([read_levels(f"a_{sign}{axis}.png") for axis in "XYZ" for sign in "+-"]), "unity")
        render(f"suns.ini --view cube --set camera.yaw=0 --size {FACE_SIZE} -o a.png")
        self.assert_cube(read_cube_faces("a.png", "strip"), "any")

    def test_panoramas(self):
        # Godot has +Z, south, at the centre. The others have +X, east.
        for engine, center_deg in [("godot", 180), ("unity", 90), ("three", 90), ("raylib", 90), ("blender", 90)]:
            render(f"suns.ini --for {engine} --view equirect --size 180 -o a.png")
            azimuth, elevation = np.meshgrid(center_deg + np.arange(-179, 180, 2), np.arange(89, -90, -2))
            directions = np.moveaxis(make_direction(azimuth, elevation), 0, -1)
            self.assert_sun_positions(read_levels("a.png")[..., 0], directions, np.radians(2) ** 2 * np.cos(np.radians(elevation)))


def integrate_ggx_brute_force(base, side, roughness):
    light_directions, solid_angles = normalize(make_cube_directions(len(base[0]))).reshape(-1, 3), compute_cube_solid_angles(len(base[0])).ravel()
    cosine = normalize(make_cube_directions(side)).reshape(-1, 3) @ light_directions.T
    lobe = np.maximum(cosine, 0) * solid_angles / ((1 + cosine) / 2 * (roughness**4 - 1) + 1 + 1e-12) ** 2
    return (lobe @ base.reshape(-1, 4)[:, :3] / lobe.sum(1, keepdims=True)).reshape(6, side, side, 3)


def evaluate_harmonics(x, y, z):
    """Returns the nine spherical harmonic basis functions, times sqrt(4 pi)."""
    root3, root5, root15 = np.sqrt([3, 5, 15])
    return [np.ones_like(x), root3 * y, root3 * z, root3 * x, root15 * x * y, root15 * y * z, root5 / 2 * (3 * z * z - 1), root15 * x * z, root15 / 2 * (x * x - y * y)]


class Ktx2(BakeTest):
    def test_mips_are_area_means_at_any_size(self):
        write_text("suns.ini", SUNS)
        for side, depth in [(32, 16), (46, 32), (1, 16)]:
            render(f"suns.ini --size {side} --depth {depth} -o a.ktx2")
            mip_chain = read_ktx2_levels("a.ktx2")
            self.assertEqual(mip_chain[-1].shape, (6, 1, 1, 4))
            for fine, coarse in zip(mip_chain, mip_chain[1:]):
                fine_size, coarse_size = len(fine[0]), len(coarse[0])
                upsampled = fine.repeat(coarse_size, 1).repeat(coarse_size, 2).reshape(6, coarse_size, fine_size, coarse_size, fine_size, 4)
                np.testing.assert_allclose(coarse, upsampled.mean((2, 4)), rtol=2e-3, atol=2e-7)

    def test_prefiltered_levels_match_the_integral(self):
        render("plasma-sun --set plasma_sun.angular_size=3 --set scene.background=#101820 --size 32 --prefilter -o a.ktx2")
        mip_chain = read_ktx2_levels("a.ktx2")
        for level in range(1, len(mip_chain)):
            expected = integrate_ggx_brute_force(mip_chain[0], 32 >> level, level / (len(mip_chain) - 1))
            np.testing.assert_allclose(mip_chain[level][..., :3], expected, rtol=0.03)

    def test_harmonics_are_in_the_worlds_axes(self):
        for engine in ["three", "godot", "unity"]:
            render(f"plasma-sun --set plasma_sun.azimuth=50 --set plasma_sun.angular_size=4 --for {engine} --size 96 --harmonics -o a.ktx2")
            red = np.array(json.loads(read_bytes("a.sh.json"))["radiance_sh"])[:, 0]
            flux = (read_ktx2_levels("a.ktx2")[0][..., 0] * compute_cube_solid_angles(96)).sum()
            x, y, z = make_direction(50, 30)
            basis = evaluate_harmonics(x, y, z)
            # A point source's irradiance dips to -19/120 of its mean, which the window lifts to zero.
            window = np.array([1] + 8 * [120 / 139])
            self.assert_within(red / flux * np.sqrt(4 * np.pi), window * basis, 0.02)

    def test_harmonics_give_no_negative_irradiance(self):
        render("clear-sky --size 32 --harmonics -o l.ktx2")
        x, y, z = np.random.default_rng(1).normal(size=(3, 20000))
        x, y, z = np.array([x, y, z]) / np.sqrt(x * x + y * y + z * z)
        basis = evaluate_harmonics(x, y, z)
        weights = np.array([1] + 3 * [2 / 3] + 5 * [1 / 4])
        self.assertGreaterEqual(((weights * np.transpose(basis)) @ json.loads(read_bytes("l.sh.json"))["radiance_sh"]).min(), 0)


unittest.main()

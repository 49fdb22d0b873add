"""Tests of the image comparison that the CLI tests share."""
import unittest

import numpy as np
from baking import LOSSLESS_LIMITS, BakeTest, measure_image_error, render_raw_frames


class ImageComparison(BakeTest):
    def test_percentile_of_2000_pixels_is_the_third_largest_error(self):
        actual = np.zeros((40, 50, 3))
        actual[0, :4, 0] = [30, 200, 10, 60]
        self.assertEqual(measure_image_error(actual, np.zeros_like(actual)), (0.05, 30, 200))

    def test_missing_features_fail_without_the_mean(self):
        for scene, removal in [
            ("sunset", "sun.disc=0"),
            ("moonlit-night", "moon.disc=0"),
            ("starry-night --set camera.fov=4", "stars.faint_stars=0"),
            ("night-sky --set camera.fov=4", "night_sky.star_brightness=0"),
        ]:
            actual, expected = (render_raw_frames(command_line, 96, 64)[0] for command_line in [f"{scene} --set {removal}", scene])
            with self.subTest(removal), self.assertRaisesRegex(AssertionError, "expected at most"):
                self.assert_images_match(actual, expected, LOSSLESS_LIMITS._replace(mean=255))


unittest.main()

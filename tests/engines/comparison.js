// Tests of the image comparison that the engine suites share. They need no browser.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { RESOLVED_STAR_SCENES } from './support/cases.js';
import { assertMatches, measureImageError } from './support/images.js';
import { render, makeShot } from './support/welkin.js';

const [PHYSICAL_STARS, STYLISED_STARS] = RESOLVED_STAR_SCENES;
const FEATURE_REMOVALS = [
  [['sunset'], 'sun.disc=0'],
  [['moonlit-night'], 'moon.disc=0'],
  [PHYSICAL_STARS, 'stars.faint_stars=0'],
  [STYLISED_STARS, 'night_sky.star_brightness=0'],
];

function makeRedImage(redLevels) {
  const data = Buffer.alloc(4 * 2000, Buffer.from([0, 0, 0, 255]));
  redLevels.forEach((level, index) => (data[4 * index] = level));
  return { width: 50, height: 40, data };
}

export default function defineSuite() {
  it('the 99.9th percentile of 2000 pixels is the third largest error', () => {
    assert.deepEqual(measureImageError(makeRedImage([30, 200, 10, 60]), makeRedImage([])), { mean: 0.05, p999: 30, max: 200 });
  });

  for (const [scene, setting] of FEATURE_REMOVALS) {
    it(`${scene[0]} with ${setting} fails the comparison`, (test) => {
      const shot = makeShot(scene);
      const [actual, expected] = [render([...shot.reference, '--set', setting], shot), render(shot.reference, shot)];
      assert.throws(() => assertMatches(test, `${scene[0]} with ${setting}`, actual, expected), /error is .*; expected at most/);
    });
  }
}

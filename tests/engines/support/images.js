// Images are {width, height, data}, with RGBA bytes from the top left.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { welkin, OUTPUT_DIRECTORY } from './welkin.js';

export const decodePng = (bytes) => PNG.sync.read(bytes);
export const getPixel = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 4)];
export const getBrightness = (image, x, y) => getPixel(image, x, y).slice(0, 3).reduce((a, b) => a + b) / 3;

// Inclusive limits on `measureImageError` for an export against the CPU renderer. A sun can cover a single pixel, which
// moves neither `mean` nor `p999`, so `max` must stay below its contrast.
const EXPORT_LIMITS = { mean: 1, p999: 16, max: 32 };
// Ray-marched layers are noisier: clouds differ by up to 24 levels, and auroras by up to 33.
const RAY_MARCH_LIMITS = { mean: 1, p999: 32, max: 64 };

// `scene` is the command-line arguments that select the scene.
export function getExportLimits(scene) {
  return /^\[(aurora|clouds)\b/m.test(welkin('show', ...scene).toString()) ? RAY_MARCH_LIMITS : EXPORT_LIMITS;
}

// The absolute difference in levels of 255, composited over black: its `mean` over all channels, and the 99.9th
// percentile (`p999`, by nearest rank) and `max` of each pixel's largest. `mapPixel` gives the coordinates in `expected`.
export function measureImageError(actual, expected, mapPixel = (x, y) => [x, y]) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const pixelErrors = new Float64Array(actual.width * actual.height);
  let sum = 0;
  for (let y = 0; y < actual.height; y++) {
    for (let x = 0; x < actual.width; x++) {
      const [p, q] = [getPixel(actual, x, y), getPixel(expected, ...mapPixel(x, y))];
      const differences = [0, 1, 2].map((c) => Math.abs(p[c] * p[3] - q[c] * q[3]) / 255);
      sum += differences[0] + differences[1] + differences[2];
      pixelErrors[y * actual.width + x] = Math.max(...differences);
    }
  }
  pixelErrors.sort();
  const outlierCount = Math.floor(pixelErrors.length / 1000);
  return { mean: sum / (3 * pixelErrors.length), p999: pixelErrors.at(-1 - outlierCount), max: pixelErrors.at(-1) };
}

export const measureMeanError = (a, b, mapPixel) => measureImageError(a, b, mapPixel).mean;

export function saveDebugImage(name, { width, height, data }) {
  const file = path.join(OUTPUT_DIRECTORY, 'images', `${name.replace(/\W+/g, '-')}.png`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, PNG.sync.write({ width, height, data: Buffer.from(data) }));
  return file;
}

// Asserts that every statistic is within `limits`, and that mirroring `expected` on either axis gives no better match.
export function assertMatches(test, name, actual, expected, limits = EXPORT_LIMITS) {
  const files = `${saveDebugImage(name, actual)} and ${saveDebugImage(`${name} expected`, expected)}`;
  const error = measureImageError(actual, expected);
  test.diagnostic(`${name}: mean ${error.mean.toFixed(2)}, p99.9 ${error.p999.toFixed(1)}, max ${error.max.toFixed(1)}`);
  for (const [statistic, value] of Object.entries(error)) {
    assert.ok(value <= limits[statistic], `${statistic} error is ${value}; expected at most ${limits[statistic]} between ${files}`);
  }
  for (const flip of [(x, y) => [actual.width - 1 - x, y], (x, y) => [x, actual.height - 1 - y]]) {
    assert.ok(error.mean < measureMeanError(actual, expected, flip) + 0.05, `one is flipped: ${files}`);
  }
}

export function measureAngleDeg(a, b) {
  return (360 / Math.PI) * Math.asin(Math.hypot(...a.map((component, i) => component - b[i])) / 2);
}

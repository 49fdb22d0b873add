// The Godot export, and baked skies, in real Godot. Every shot is queued first, so that the engine starts once.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { writeHostileScene, HOSTILE_NAME, defineSharedCases } from './support/cases.js';
import { runGodot } from './support/godot_engine.js';
import { assertMatches, measureAngleDeg, measureMeanError, getPixel } from './support/images.js';
import {
  withCamera, makeEmptyDirectory, queryLight, render, ROOT, toSetOptions, makeShot, skipIfPresetsSelected, welkin,
} from './support/welkin.js';

const project = makeEmptyDirectory('godot');
const jobs = [];
let results;

const renameKeys = (object, rename) => Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [rename(key), value]));

function queueNext({ size, time, camera, clock, parameters, frames, mayFail }, stage) {
  const properties = renameKeys(clock, (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
  const { 'scene.lat': latitude, ...others } = parameters ?? {};
  properties.latitude = latitude;
  const uniforms = renameKeys(others, (key) => key.replace('.', '_'));
  const index = jobs.push({ stage, size, time, camera, frames, properties, parameters: uniforms }) - 1;
  return async () => {
    fs.writeFileSync(path.join(project, 'jobs.json'), JSON.stringify(jobs));
    const result = (await (results ??= runGodot(project)))[index];
    if (!mayFail) assert.deepEqual(result.errors, []);
    return result;
  };
}

function queueShot(shot, stage = {}) {
  const directory = `skies/${jobs.length}`;
  const options = shot.options ?? [];
  const stem = options.includes('--billboard') ? 'billboard' : shot.sprite ? 'sprite' : 'sky';
  welkin('export', ...shot.scene, ...options, '--to', 'godot', '-o', path.join(project, directory));
  return queueNext(shot, { file: `res://${directory}/${stem}.tscn`, ball: shot.ball, ...stage });
}

function defineLiveCases() {
  const sunset = { ...makeShot(['sunset']), frames: 8 };
  const copied = queueShot(sunset, { old_mobile: true });
  it('textures copied as RGBA8, as on Mobile before 4.6', async (test) => {
    assertMatches(test, 'godot copied textures', (await copied()).image, render(sunset.reference, sunset));
  });

  // This build has the same shader parser as those renderers, though its GLSL lacks the half-resolution pass.
  for (const [preset, renderer] of [['night-sky', 'MOBILE'], ['cloudy-sky', 'FORWARD_PLUS']]) {
    const shader = path.join(project, `skies/${jobs.length}/sky.gdshader`);
    const result = queueShot({ ...makeShot([preset], [4, 4]), frames: 1, mayFail: true });
    fs.writeFileSync(shader, fs.readFileSync(shader, 'utf8').replaceAll('CURRENT_RENDERER', `RENDERER_${renderer}`));
    it(`${preset}'s half-resolution pass for ${renderer} parses`, async () => {
      const errors = (await result()).errors.join('\n');
      assert.match(errors, /SkyShaderGLES3: Fragment shader compilation failed/);
      assert.doesNotMatch(errors, /SHADER ERROR|SCRIPT ERROR/);
    });
  }

  const running = makeShot(['clear-sky', '--lon', 0, '--date', '2025-03-09T09:30Z'], [32, 32], 0);
  queueShot(running);
  queueNext({ ...running, clock: { timeLapse: 3600 } });
  const later = queueNext({ ...running, time: 1 });
  it('a time-lapse signals each hour', async () => assert.deepEqual((await later()).hours, [10]));

  const interpolated = queueNext({ ...running, size: [4, 4], time: 1.1, frames: 60 });
  it('the light is interpolated towards a moving sun', async () => {
    const expected = queryLight(['clear-sky', '--lon', 0, '--date', '2025-03-09T10:36Z']).sun.direction;
    assert.ok(measureAngleDeg((await interpolated()).sun.direction, expected) < 0.01);
  });

  const held = { ...running, size: [4, 4], time: 1.1 };
  queueNext({ ...held, clock: { drivesLights: false, drivesFog: false, timeOfDay: 15 } });
  const resumed = queueNext({ ...held, clock: { drivesLights: true } });
  it('lights that are driven again catch up', async () => {
    const expected = queryLight(['clear-sky', '--lon', 0, '--date', '2025-03-09T15:00Z']).sun.direction;
    assert.ok(measureAngleDeg((await resumed()).sun.direction, expected) < 0.01);
  });

  const named = queueShot(makeShot(writeHostileScene('godot-hostile'), [16, 16]));
  it('the description holds the scene name', async () => assert.ok((await named()).description.endsWith(HOSTILE_NAME)));
}

// The largest channel difference between adjacent pixels.
function computeMaxGradient(image) {
  let max = 0;
  for (let y = 1; y < image.height; y++) {
    for (let x = 1; x < image.width; x++) {
      const [here, left, above] = [getPixel(image, x, y), getPixel(image, x - 1, y), getPixel(image, x, y - 1)];
      for (let c = 0; c < 3; c++) max = Math.max(max, Math.abs(here[c] - left[c]), Math.abs(here[c] - above[c]));
    }
  }
  return max;
}

// Godot's own sky materials shift levels slightly, so a baked sky has looser limits than an export.
const BAKED_LIMITS = { mean: 2, p999: 16, max: 32 };

function defineBakedCases(baked, options, cameras) {
  const scene = ['clear-sky', ...toSetOptions({ 'scene.sun_azimuth': 90, 'scene.sun_elevation': 35, 'atmosphere.haze': 0.3 })];
  const file = `${baked}.png`;
  welkin('render', ...scene, ...options, '-o', path.join(project, file));
  const queueView = (camera, stage) => queueNext({ size: [64, 64], camera }, stage);
  const east = withCamera({ scene, size: [64, 64] }, { yaw: 70, pitch: 45, fov: 80 });
  const eastResult = queueView(east.camera, { file: `res://${file}`, baked });
  it(`east is east in a ${baked}`, async (test) => {
    const [{ image }, expected] = [await eastResult(), render(east.reference, east)];
    assertMatches(test, `godot ${baked}`, image, expected, BAKED_LIMITS);
    assert.ok(measureMeanError(image, expected, (x, y) => [63 - x, y]) > 8);
  });
  for (const [where, camera] of Object.entries(cameras)) {
    const result = queueView(camera);
    it(`no seam shows at a ${baked}'s ${where}`, async (test) => {
      const [{ image }, shot] = [await result(), withCamera({ scene, size: [64, 64] }, camera)];
      const expected = render(shot.reference, shot);
      assertMatches(test, `godot ${baked} ${where}`, image, expected, BAKED_LIMITS);
      const [actualGradient, expectedGradient] = [image, expected].map(computeMaxGradient);
      assert.ok(actualGradient <= 1.5 * expectedGradient + 1, `${actualGradient} against ${expectedGradient}`);
    });
  }
}

export default function defineSuite() {
  fs.cpSync(path.join(ROOT, 'tests/engines/godot'), project, { recursive: true });
  defineSharedCases('godot', { queueShot, queueNext });
  if (skipIfPresetsSelected('the Godot cases')) return;
  defineLiveCases();
  const makeCamera = (yaw, pitch) => ({ yaw, pitch, fov: 30 });
  const seams = { wrap: makeCamera(0, 30), zenith: makeCamera(0, 90), nadir: makeCamera(0, -90) };
  defineBakedCases('panorama', ['--view', 'equirect', '--for', 'godot', '--size', 1024], seams);
  const corners = [45, 135, 225, 315].flatMap((yaw) => [35, -35].map((pitch) => [`corner at ${yaw}, ${pitch}`, makeCamera(yaw, pitch)]));
  defineBakedCases('cube', ['--view', 'cube', '--for', 'godot', '--size', 256], Object.fromEntries(corners));
}

// The cases that Godot and three.js share. An engine provides `queueShot(shot)`, which returns a function that resolves
// to the image and lights, and `queueNext(shot)`, which continues with the previous shot's scene.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { assertMatches, getBrightness, measureAngleDeg, getExportLimits, saveDebugImage, measureMeanError } from './images.js';
import {
  withCamera, makeEmptyDirectory, queryLight, PRESETS, render, toSetOptions, makeShot, skipIfPresetsSelected, welkin,
} from './welkin.js';

export const HOSTILE_NAME = 'a"b\'c`${x}<!--<script> *\\\n# é{{title}}日';

export const KEYFRAMED = ['plasma-sun', '--view', 'perspective', ...toSetOptions({
  'plasma_sun.azimuth': '0s: -20 smooth, 10s: 25',
  'plasma_sun.core_color': '0s: #ffffff, 5s: #2040ff',
  'plasma_sun.rotation_speed': '0s: 0, 8s: 0.2',
})];

// In a small image, stars fade into a uniform glow unless the field of view is narrow.
export const RESOLVED_STAR_SCENES = ['starry-night', 'night-sky'].map((preset) => [preset, ...toSetOptions({ 'camera.fov': 4 })]);

export function writeHostileScene(directory) {
  const file = path.join(makeEmptyDirectory(directory), `${HOSTILE_NAME}.ini`);
  fs.writeFileSync(file, welkin('show', 'plasma-sun', '--add', 'plasma_sun script'));
  return [file];
}

const makeEarthScene = (date, ...extraArgs) => ['clear-sky', '--lat', 45, '--lon', 0, '--date', date, ...extraArgs];
const SMALL = { size: [64, 48], time: 0 };
const getMaxChannel = (color) => Math.max(...color);

export function defineSharedCases(engine, { queueShot, queueNext }) {
  const defineMatchCase = (title, shot, queue = queueShot) => {
    const result = queue(shot);
    it(title, async (test) => {
      const { image } = await result();
      assertMatches(test, `${engine} ${title}`, image, render(shot.reference, shot), getExportLimits(shot.scene));
    });
    return result;
  };

  for (const preset of PRESETS) defineMatchCase(preset, makeShot([preset]));
  for (const scene of RESOLVED_STAR_SCENES) defineMatchCase(`resolved stars in ${scene[0]}`, { ...makeShot(scene), scene: [scene[0]] });
  defineMatchCase(
    'mobile clouds, from the direction cache',
    withCamera(makeShot(['overcast', '--quality', 'mobile']), { yaw: 0, pitch: 25, fov: 10 }),
  );
  defineMatchCase(
    'night clouds, at a field of view that uses the direction cache',
    withCamera(makeShot(['night-sky']), { yaw: 0, pitch: 40, fov: 8 }),
  );
  if (skipIfPresetsSelected('the other shared cases')) return;

  defineMatchCase('a billboard faces the camera', { ...makeShot(['plasma-sun']), options: ['--billboard'] });
  defineMatchCase('a frozen scene', { ...makeShot(['night-sky']), options: ['--freeze'] });
  defineMatchCase('a hostile name is escaped', makeShot(writeHostileScene(`${engine}-hostile`)));

  const textureFile = path.join(makeEmptyDirectory(`${engine}-texture`), 'noise.png');
  welkin('render', 'plasma-sun', '--size', 64, '--set', 'scene.background=#000000', '-o', textureFile);
  defineMatchCase('a texture', makeShot(['night-sky', ...toSetOptions({ 'night_sky.cloud_noise': textureFile })]));

  const keyframed = makeShot(KEYFRAMED);
  const early = defineMatchCase('keyframes play', keyframed);
  const late = defineMatchCase('keyframes at a later time', { ...keyframed, time: 7 }, queueNext);
  it('the light follows keyframes', async () => {
    for (const [result, time] of [[early, keyframed.time], [late, 7]]) {
      const [{ sun }, expected] = [await result(), queryLight(KEYFRAMED, time).sun];
      assert.ok(measureAngleDeg(sun.direction, expected.direction) < 0.05);
      sun.color.forEach((channel, c) => assert.ok(Math.abs(channel - expected.color[c] * expected.energy) < 0.01, `${sun.color}`));
    }
  });

  const hazeKeyframes = Array.from({ length: 16 }, (_, second) => `${second}s: ${second === 1 ? 0.6 : 0.05}`).join(', ');
  const briefHaze = makeShot(['clear-sky', ...toSetOptions({ 'atmosphere.haze': hazeKeyframes })], [64, 48], 0);
  queueShot(briefHaze);
  defineMatchCase('the atmosphere follows one keyframe in sixteen', { ...briefHaze, time: 1 }, queueNext);

  const painted = queueShot(makeShot(['painted-sun'], [8, 8], 6));
  it('a painted sky gives the fog its colour', async () => {
    const [{ fog }, expected] = [await painted(), queryLight(['painted-sun'], 6).fog_color];
    assert.ok(expected[0] > 0.2);
    fog.forEach((channel, c) => assert.ok(Math.abs(channel - expected[c]) < 0.04, `${fog} against ${expected}`));
  });

  const sun = makeShot(['plasma-sun'], [128, 128]);
  const steps = [1, 3600 - 1 / 120, 30 * 86400 + 1234]
    .map((time, i) => [(i ? queueNext : queueShot)({ ...sun, time }), queueNext({ ...sun, time: time + 1 / 60 })]);
  it('motion is as smooth across an hour and after 30 days', async () => {
    const changes = [];
    for (const [before, after] of steps) changes.push(measureMeanError((await before()).image, (await after()).image));
    assert.ok(changes[0] > 0.05);
    for (const change of changes) assert.ok(change > 0.5 * changes[0] && change < 1.5 * changes[0], `${changes}`);
  });

  const eastern = ['plasma-sun', '--view', 'perspective', ...toSetOptions({ 'plasma_sun.azimuth': 90, 'plasma_sun.elevation': 10 })];
  const ball = { ...withCamera({ scene: eastern, ...SMALL }, { yaw: 0, pitch: 0, fov: 40 }), ball: true };
  const litFromEast = queueShot(ball);
  const litFromWest = queueNext({ ...ball, parameters: { 'plasma_sun.azimuth': 270, 'plasma_sun.core_color': '#0000ff' } });
  it('a white ball is lit from the sun\'s side, which is +X for the east, and follows its parameters', async () => {
    const [east, west] = [await litFromEast(), await litFromWest()];
    saveDebugImage(`${engine} ball`, east.image);
    assert.ok(east.sun.direction[0] > 0.98 && west.sun.direction[0] < -0.98);
    assert.ok(getBrightness(east.image, 44, 24) > getBrightness(east.image, 19, 24) + 60);
    assert.ok(getBrightness(west.image, 19, 24) > getBrightness(west.image, 44, 24) + 40);
    assert.ok(east.sun.color[0] > east.sun.color[2] && west.sun.color[2] > west.sun.color[0]);
  });

  // One export with a pinned sun is stepped through a day; each time is compared with a render for that date.
  const west = { yaw: 270, pitch: 15, fov: 70 };
  const makeShotAt = (date, extraArgs = []) => withCamera({ scene: makeEarthScene(date, ...extraArgs), ...SMALL }, west);
  const stage = makeShotAt('2025-03-09T07:00Z', toSetOptions({ 'scene.sun_elevation': 5 }));
  queueShot(stage);
  const defineTimeCase = (title, date, clock, haze) => {
    const parameters = { 'atmosphere.haze': haze };
    const shot = { ...makeShotAt(date, toSetOptions(parameters)), clock, parameters };
    return { scene: shot.scene, result: defineMatchCase(title, shot, queueNext) };
  };
  const noon = defineTimeCase('the time of day: noon', '2025-03-09T12:20Z', { timeOfDay: 12 + 1 / 3 }, 0.05);
  const hazy = defineTimeCase('the haze is live', '2025-03-09T12:20Z', {}, 1.5);
  const dusk = defineTimeCase('the time of day: sunset', '2025-03-09T17:45Z', { timeOfDay: 17.75 }, 0.05);
  const night = defineTimeCase('another day\'s full moon', '2025-03-13T23:00Z', { day: 4, timeOfDay: 23 }, 0.05);
  it('the time of day and the weather move the light and the fog', async () => {
    for (const [{ scene, result }, body] of [[noon, 'sun'], [dusk, 'sun'], [night, 'moon']]) {
      assert.ok(measureAngleDeg((await result())[body].direction, queryLight(scene)[body].direction) < 0.01);
    }
    const [day, hazyDay, evening, dark] = await Promise.all([noon, hazy, dusk, night].map(({ result }) => result()));
    assert.ok(getMaxChannel(day.sun.color) > 0.7 && getMaxChannel(hazyDay.sun.color) < 0.8 * getMaxChannel(day.sun.color));
    assert.ok(evening.sun.color[0] > 3 * evening.sun.color[2]);
    assert.ok(getMaxChannel(dark.sun.color) < 1e-3 && getMaxChannel(dark.moon.color) > 0.01);
    assert.ok(getMaxChannel(day.fog) > 4 * getMaxChannel(dark.fog) && evening.fog[0] / evening.fog[2] > day.fog[0] / day.fog[2]);
  });

  const makeCloudyShot = (coverage) => ({ ...makeShot(['cloudy-sky'], [8, 8]), parameters: { 'clouds.coverage': coverage } });
  const [clear, overcast] = [queueShot(makeCloudyShot(0)), queueNext(makeCloudyShot(1))];
  it('clouds dim the light', async () => {
    assert.ok(getMaxChannel((await overcast()).sun.color) < 0.1 * getMaxChannel((await clear()).sun.color));
  });

  const makeSydneyScene = (lat) => ['clear-sky', '--date', '2025-01-06T10:00Z', '--lat', lat, '--lon', 151.21];
  const moon = withCamera({ scene: makeSydneyScene(-33.87), ...SMALL }, { yaw: 307.44, pitch: 35.85, fov: 1 });
  defineMatchCase('the moon from another latitude', { ...moon, scene: makeSydneyScene(40), parameters: { 'scene.lat': -33.87 } });

  const lapseScene = makeEarthScene('2025-03-09T15:00Z', ...toSetOptions({ 'scene.time_lapse': '0s: 0, 4s: 1800' }));
  const lapse = withCamera({ scene: lapseScene, ...SMALL, time: 7 }, west);
  defineMatchCase('a time-lapse with keyframes', lapse);
  const movingObserverScene = [...makeEarthScene('2025-03-09T17:00Z'), '--lat', '0s: 0, 10s: 70'];
  const movingObserver = withCamera({ scene: movingObserverScene, ...SMALL, time: 7 }, west);
  defineMatchCase('an observer with a keyframed latitude', movingObserver);
}

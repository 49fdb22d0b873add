// The three.js export, in one page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { newPage, serve } from './support/browser.js';
import { HOSTILE_NAME, writeHostileScene, defineSharedCases } from './support/cases.js';
import { decodePng } from './support/images.js';
import { makeEmptyDirectory, ROOT, makeShot, skipIfPresetsSelected, welkin } from './support/welkin.js';

const site = makeEmptyDirectory('three');
const jobs = [];
const results = [];
let pagePromise;

async function openPage() {
  const page = await newPage({ viewport: { width: 64, height: 64 } });
  await page.goto(`${await serve(site, path.join(ROOT, 'tests/engines/three'), path.join(ROOT, 'node_modules/three'))}/index.html`);
  return page;
}

async function runJob(index) {
  if (index > 0) await getResult(index - 1).catch(() => {});
  const page = await (pagePromise ??= openPage());
  const result = await page.evaluate((job) => globalThis.drawJob(job), jobs[index]);
  assert.deepEqual(page.errors.splice(0), []);
  return { ...result, image: decodePng(Buffer.from(result.png, 'base64')) };
}

const getResult = (index) => (results[index] ??= runJob(index));

function queueNext({ size, time, camera, clock, parameters }, stage) {
  const index = jobs.push({ stage, size, time, camera, clock, parameters }) - 1;
  return () => getResult(index);
}

function queueShot(shot) {
  welkin('export', ...shot.scene, ...(shot.options ?? []), '--to', 'three', '-o', path.join(site, `${jobs.length}`));
  return queueNext(shot, { module: `/${jobs.length}/welkin.js`, ball: shot.ball });
}

const TYPED_USE = `
import * as THREE from 'three';
import { Welkin } from './welkin.js';
const sky = await Welkin.create(new THREE.WebGLRenderer());
new THREE.Scene().add(sky).fog = sky.fog;
sky.set('atmosphere.ground_color', '#ff8800');
sky.set('scene.sun_elevation', null);
sky.set('scene.quality', 'mobile');
// @ts-expect-error
sky.set('atmosphere.hase', 1);
// @ts-expect-error
sky.set('atmosphere.haze', [1, 0, 0]);
`;

export default function defineSuite() {
  defineSharedCases('three', { queueShot, queueNext });
  if (skipIfPresetsSelected('the three.js cases')) return;

  // Each count includes the packed uniforms' pass and the light probe.
  const cloudy = makeShot(['cloudy-sky'], [8, 8]);
  queueShot(cloudy);
  const edits = [
    [{ 'atmosphere.haze': 0.2 }, 4],
    [{ 'atmosphere.haze': 0.2 }, 0],
    [{ 'clouds.billow': 0.5 }, 2],
    [{ 'sun.brightness': 2 }, 3],
    [{ 'clouds.seed': 9 }, 5],
    [{ 'scene.lat': 50 }, 3],
  ];
  const editResults = edits.map(([parameters]) => queueNext({ ...cloudy, parameters }));
  it('an edit reruns only the passes that depend on it', async () => {
    for (const [index, [, expected]] of edits.entries()) assert.equal((await editResults[index]()).passCount, expected, `edit ${index}`);
  });

  const shot = makeShot(writeHostileScene('three-hostile'), [16, 16]);
  const named = queueShot(shot);
  it('the object has the scene\'s name', async () => assert.equal((await named()).name, HOSTILE_NAME));
  const outOfRange = queueNext({ ...shot, parameters: { 'plasma_sun.sun_radius': 9 } });
  it('a value out of range is rejected with the range', () => assert.rejects(outOfRange, /sun_radius is 9; use 0.05 to 0.45/));

  const nanTime = queueNext({ ...shot, time: NaN });
  it('a time that is NaN is rejected', () => assert.rejects(nanTime, /the time is NaN/));

  it('the types accept valid uses and reject invalid ones', () => {
    const directory = makeEmptyDirectory('three-types');
    welkin('export', 'clear-sky', '--to', 'three', '-o', directory);
    fs.writeFileSync(path.join(directory, 'use.ts'), TYPED_USE);
    const options = ['--ignoreConfig', '--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext', '--types', 'three'];
    execFileSync(path.join(ROOT, 'node_modules/.bin/tsc'), [...options, path.join(directory, 'use.ts')], { stdio: 'inherit' });
  });
}

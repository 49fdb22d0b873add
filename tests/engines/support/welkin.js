// Runs the program under test, for reference images and lights.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const OUTPUT_DIRECTORY = path.join(ROOT, 'build/engines');

export function welkin(...args) {
  return execFileSync(process.env.WELKIN, args.map(String), { maxBuffer: 1 << 28 });
}

export function makeEmptyDirectory(name) {
  const directory = path.join(OUTPUT_DIRECTORY, name);
  fs.rmSync(directory, { recursive: true, force: true });
  fs.mkdirSync(directory, { recursive: true });
  return directory;
}

export const toSetOptions = (values) => Object.entries(values).flatMap(([key, value]) => ['--set', `${key}=${value}`]);

// `scene` is the command-line arguments that select the scene.
export function render(scene, { size: [width, height], time = 0 }) {
  const data = welkin('render', ...scene, '--backend', 'cpu', '--size', `${width}x${height}`, '--time', time, '-o', '-');
  return { width, height, data };
}

export const queryLight = (scene, time = 0) => JSON.parse(welkin('light', ...scene, '--time', time, '--json'));

// Describes how to view `scene` with an engine's own camera. Sprites are composited over black.
export function makeShot(scene, size = [96, 64], time = 2.5) {
  const text = welkin('show', ...scene).toString();
  const getCameraValue = (name, fallback) => Number(text.split('[camera]')[1].match(`\n${name} = (-?[\\d.]+) `)?.[1] ?? fallback);
  const camera = { yaw: getCameraValue('yaw', 0), pitch: getCameraValue('pitch', 20), fov: getCameraValue('fov', 60) };
  const view = text.match(/^view = (\w+)/m)[1];
  const layerTypes = [...text.matchAll(/^\[(\w+)/gm)].slice(2).map((match) => match[1]);
  if (view === 'sprite' || (view === 'auto' && layerTypes.every((type) => type.endsWith('_sun')))) {
    const black = /^background = none/m.test(text) ? toSetOptions({ 'scene.background': '#000000' }) : [];
    return { scene, reference: [...scene, ...black], sprite: true, size: [size[0], size[0]], time };
  }
  return withCamera({ scene, size, time }, camera);
}

export function withCamera(shot, camera) {
  const fixed = toSetOptions({ 'camera.yaw': camera.yaw, 'camera.pitch': camera.pitch, 'camera.fov': camera.fov });
  return { ...shot, camera, reference: [...shot.scene, '--view', 'perspective', ...fixed] };
}

export const PRESETS =
  process.env.PRESETS?.split(',') ??
  fs.readdirSync(path.join(ROOT, 'presets')).map((file) => path.basename(file, '.ini'));

// If PRESETS selects presets, reports the cases named by `title` as skipped and returns true.
export function skipIfPresetsSelected(title) {
  if (process.env.PRESETS) it(title, { skip: 'PRESETS is set' });
  return Boolean(process.env.PRESETS);
}

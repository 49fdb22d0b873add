// Usage: node engines.js godot|web DIRECTORY
// Takes the screenshots that make.sh joins, with the engine tests' browser.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { closeBrowser, newPage } from '../../tests/engines/support/browser.js';
import { runGodot } from '../../tests/engines/support/godot_engine.js';
import { makeEmptyDirectory, ROOT, toSetOptions, welkin } from '../../tests/engines/support/welkin.js';

const [subject, directory] = process.argv.slice(2);
const SKY = ['fair-weather', '--date', '2025-01-12T12:00Z', '--lat', 40, '--lon', 0];

async function godot() {
  const project = makeEmptyDirectory('docs');
  fs.cpSync(path.join(ROOT, 'tests/engines/godot'), project, { recursive: true });
  fs.copyFileSync(path.join(ROOT, 'docs/images/props.tscn'), path.join(project, 'props.tscn'));
  const settings = path.join(project, 'project.godot');
  fs.writeFileSync(settings, fs.readFileSync(settings, 'utf8').replaceAll('=256', '=4096'));
  welkin('export', ...SKY, '--to', 'godot', '-o', path.join(project, 'sky'));
  const shot = { size: [600, 338], camera: { yaw: 185, pitch: 10, fov: 55 }, time: 0, frames: 12 };
  const jobs = [8.6, 14.2, 16.75, 21].map((hour) => ({ ...shot, properties: { time_of_day: hour } }));
  jobs[0].stage = { file: 'res://sky/sky.tscn', props: 'res://props.tscn' };
  fs.writeFileSync(path.join(project, 'jobs.json'), JSON.stringify(jobs));
  (await runGodot(project)).forEach(({ png }, i) => fs.writeFileSync(path.join(directory, `godot${i}.png`), png, 'base64'));
}

async function web() {
  const dusk = ['cloudy-sky', '--date', '2025-06-21T19:25Z', '--lat', 48, '--lon', 0];
  const shots = [
    [[...dusk, ...toSetOptions({ 'camera.yaw': 280 })], 1150, false],
    [['aurora'], 380, true],
  ];
  for (const [i, [scene, width, isMobile]] of shots.entries()) {
    const site = makeEmptyDirectory('docs');
    welkin('export', ...scene, '--to', 'web', '-o', site);
    const page = await newPage({ viewport: { width, height: 740 }, isMobile, hasTouch: isMobile, reducedMotion: 'reduce' });
    await page.goto(pathToFileURL(path.join(site, 'index.html')).href);
    await page.waitForFunction(() => document.querySelector('#fog-swatch').title && !document.querySelector('#picture').ariaBusy);
    await page.screenshot({ path: path.join(directory, `web${i}.png`) });
    await page.close();
  }
}

await { godot, web }[subject]();
await closeBrowser();

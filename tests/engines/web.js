// The web export, driven through its user interface from a file URL.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { newPage } from './support/browser.js';
import { HOSTILE_NAME, writeHostileScene, KEYFRAMED } from './support/cases.js';
import { assertMatches, decodePng, getExportLimits, measureMeanError } from './support/images.js';
import { makeEmptyDirectory, PRESETS, render, toSetOptions, skipIfPresetsSelected, welkin } from './support/welkin.js';

const site = makeEmptyDirectory('web');
const PANEL_WIDTH = 340;
let shared;
let count = 0;

// The page starts paused, with a canvas of 96 by 64 pixels. The browser's locale has decimal commas.
async function openPage(scene, { options = [], page: customPage } = {}) {
  const directory = path.join(site, `${count++}`);
  welkin('export', ...scene, ...options, '--to', 'web', '-o', directory);
  if (!customPage && !shared) {
    shared = await newPage({ viewport: { width: 96 + PANEL_WIDTH, height: 400 }, reducedMotion: 'reduce', locale: 'de-DE' });
    await shared.addInitScript(() => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync('#stage { height: 64px } #transport { position: fixed; top: 200px; left: 0; flex-wrap: wrap }');
      document.adoptedStyleSheets = [sheet];
    });
  }
  const page = customPage ?? shared;
  page.errors.length = 0;
  await page.goto(pathToFileURL(path.join(directory, 'index.html')).href);
  await page.waitForFunction(() => document.querySelector('#notice').hidden || document.querySelector('.failed'));
  return page;
}

async function downloadFile(page, button) {
  assert.equal(await page.locator('.failed #notice').allTextContents().then(String), '');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: button }).press('Enter')]);
  const file = path.join(site, `${count++}-${download.suggestedFilename()}`);
  await download.saveAs(file);
  assert.deepEqual(page.errors, []);
  return file;
}

const saveImage = async (page) => decodePng(fs.readFileSync(await downloadFile(page, 'Save PNG')));
const renderReference = (scene, { width, height }, time) => render(scene, { size: [width, height], time });
const expandSections = (page) => page.evaluate(() => document.querySelectorAll('details').forEach((section) => (section.open = true)));
const getField = (page, key) => page.locator(`[id="${key}"]`);

async function assertShows(test, name, page, scene, time, limits = getExportLimits(scene)) {
  await page.getByLabel('Time in seconds').fill(`${time}`);
  const image = await saveImage(page);
  assertMatches(test, `web ${name}`, image, renderReference(scene, image, time), limits);
}

async function assertSavedSceneMatches(test, name, page, time) {
  await page.getByLabel('Time in seconds').fill(`${time}`);
  await assertShows(test, name, page, [await downloadFile(page, 'Save scene')], time);
}

function defineEditingCases() {
  it('a slider changes the image, the saved scene renders it, and Reset undoes it', async (test) => {
    const page = await openPage(['plasma-sun']);
    const before = await saveImage(page);
    await expandSections(page);
    await page.getByRole('slider', { name: 'Sun radius' }).press('PageDown');
    assert.ok(measureMeanError(before, await saveImage(page)) > 5);
    await getField(page, 'plasma_sun.core_color').fill('#40a0ff');
    await getField(page, 'plasma_sun.rotation_speed').fill('-0.125');
    await page.getByRole('switch', { name: 'Use background' }).check();
    await getField(page, 'scene.background').fill('#102030');
    await getField(page, 'scene.quality').selectOption('Final');
    await assertSavedSceneMatches(test, 'tuned', page, 3.25);
    await page.getByRole('button', { name: 'Reset' }).click();
    assert.equal(measureMeanError(before, await saveImage(page)), 0);
  });

  it('every parameter has a row', async () => {
    const page = await openPage(['clear-sky']);
    const names = welkin('show', 'clear-sky').toString().match(/^\w+(?= =)/gm).filter((name) => !['format', 'view', 'date'].includes(name));
    const rows = await page.locator('#sections .row > :first-child').allTextContents();
    assert.deepEqual(rows.map((label) => label.toLowerCase().replaceAll(' ', '_')).sort(), names.sort());
    assert.deepEqual(await page.locator('.fixed .name').allTextContents(), []);
  });

  it('the time of day moves sky, light and fog, and is saved with the view', async (test) => {
    const page = await openPage(['sunset', '--set', 'scene.date=2025-06-01T12:00Z', '--lon', 100, '--lat', 20]);
    const swatches = () => page.evaluate(() => ['sun', 'fog'].map((name) => document.getElementById(`${name}-swatch`).title));
    await page.waitForSelector('#fog-swatch[title]');
    const [sun, fog] = await swatches();
    await page.getByRole('slider', { name: 'Time of day' }).fill('600');
    await page.waitForSelector(`#fog-swatch:not([title="${fog}"])`);
    assert.notEqual((await swatches())[0], sun);
    await page.getByLabel('Date', { exact: true }).fill('2025-06-11');
    await page.mouse.move(40, 30);
    await page.mouse.down();
    await page.mouse.move(70, 40);
    await page.mouse.up();
    await page.locator('#picture').press('-');
    const saved = welkin('show', await downloadFile(page, 'Save scene')).toString();
    assert.match(saved, /^date = 2025-06-11T03:00/m);
    assert.match(saved, /^yaw = 24\d[^]*^fov = 40 /m);
    await expandSections(page);
    await getField(page, 'scene.time_lapse').fill('3000');
    await getField(page, 'scene.lat').fill('-35');
    await getField(page, 'scene.lon').fill('150');
    await page.getByLabel('View', { exact: true }).selectOption('Dome');
    await assertSavedSceneMatches(test, 'time of day', page, 9);
  });

  it('at another location the moon matches the ephemeris', async (test) => {
    const close = toSetOptions({ 'camera.yaw': 307.44, 'camera.pitch': 35.85, 'camera.fov': 1 });
    const page = await openPage(['clear-sky', '--date', '2025-01-06T10:00Z', '--lat', 50, '--lon', 10, ...close]);
    await expandSections(page);
    await getField(page, 'scene.lat').fill('-33.87');
    await getField(page, 'scene.lon').fill('151.21');
    const sydney = ['clear-sky', '--date', '2025-01-06T10:00Z', '--lat', -33.87, '--lon', 151.21, ...close];
    // The page aims its camera in the shader. In this 1 degree field, that moves the limb by 0.15 pixels, or 41 levels.
    await assertShows(test, 'Sydney', page, sydney, 0, { mean: 1, p999: 48, max: 64 });
    assert.equal(await page.locator('#clock').inputValue(), '20:00');
  });

  it('keyframes play, and are saved', async (test) => {
    const page = await openPage(KEYFRAMED);
    await assertShows(test, 'keyframes', page, KEYFRAMED, 4);
    await getField(page, 'plasma_sun.corona_size').fill('0.3');
    await assertSavedSceneMatches(test, 'keyframes saved', page, 7);
  });

  it('space plays and pauses', async () => {
    const page = await openPage(['plasma-sun']);
    await page.locator('#picture').press(' ');
    await page.waitForFunction(() => document.querySelector('#seconds').valueAsNumber > 0.1);
    await page.locator('#picture').press(' ');
    assert.equal(measureMeanError(await saveImage(page), await saveImage(page)), 0);
  });
}

function definePageCases() {
  it('a frozen panorama, after 30 days', async (test) => {
    const scene = ['night-sky', '--view', 'equirect'];
    await assertShows(test, 'frozen', await openPage(scene, { options: ['--freeze'] }), scene, 30 * 86400 + 1234.5);
  });

  it('a frozen sky is saved with its rotated camera', async (test) => {
    const page = await openPage(['night-sky'], { options: ['--freeze'] });
    for (const key of ['ArrowLeft', 'ArrowUp', '-']) await page.locator('#picture').press(key);
    await assertSavedSceneMatches(test, 'frozen and rotated', page, 2);
  });

  it('a stylised sky with passes needs only half floats', async (test) => {
    const page = await newPage({ viewport: { width: 96 + PANEL_WIDTH, height: 400 }, reducedMotion: 'reduce' });
    await page.addInitScript(() => {
      const { prototype } = WebGL2RenderingContext;
      const { getExtension } = prototype;
      prototype.getExtension = function (name) {
        return name === 'EXT_color_buffer_float' ? null : getExtension.call(this, name);
      };
    });
    await assertShows(test, 'half floats only', await openPage(['aurora'], { page }), ['aurora'], 2.5);
    await page.close();
  });

  it('names are escaped, and the scene is recovered from the page', async () => {
    const scene = [...writeHostileScene('web-hostile'), ...toSetOptions({ 'script.sun_radius': 0.125 })];
    const page = await openPage(scene);
    assert.equal(await page.locator('h1').textContent(), HOSTILE_NAME.replace('\n', ' '));
    for (const file of [await downloadFile(page, 'Save scene'), fileURLToPath(page.url())]) {
      assert.equal(welkin('show', file).toString(), welkin('show', ...scene).toString());
    }
  });

  it('it fits a phone, and fetches nothing', async () => {
    const page = await newPage({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: 'reduce' });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await openPage(['night-sky'], { page });
    for (const control of await page.locator('nav button, #transport > :is(button, input, select)').all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640 && height >= 24);
    }
    assert.deepEqual(requests, [page.url()]);
    await page.close();
  });

  it('it reports that WebGL2 is missing', async () => {
    const page = await newPage();
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await openPage(['plasma-sun'], { page });
    assert.match(await page.locator('#notice').innerText(), /needs WebGL2/);
    await page.close();
  });
}

export default function defineSuite() {
  for (const preset of PRESETS) it(preset, async (test) => assertShows(test, preset, await openPage([preset]), [preset], 2.5));
  if (skipIfPresetsSelected('the editing and page cases')) return;
  defineEditingCases();
  definePageCases();
}

// Baked skies, through three.js's own loaders.
import assert from 'node:assert/strict';
import path from 'node:path';
import { it } from 'node:test';
import { newPage, serve } from './support/browser.js';
import { assertMatches, decodePng } from './support/images.js';
import { withCamera, makeEmptyDirectory, render, ROOT, toSetOptions, skipIfPresetsSelected, welkin } from './support/welkin.js';

// Stylised, so that no tone curve separates the formats. Its clouds distinguish every face and every flip.
const SCENE = ['night-sky', ...toSetOptions({ 'night_sky.star_brightness': 0, 'scene.exposure': 1 })];
const CAMERAS = [[0, 20], [90, 20], [180, 20], [270, 20], [30, 85]].map(([yaw, pitch]) => ({ yaw, pitch, fov: 70 }));
const DIRECTORIES = ['tests/engines/loaders', 'examples/three', 'node_modules/three'].map((directory) => path.join(ROOT, directory));
const SIZE = [192, 192];
const BAKES = {
  exr: ['--view', 'equirect', '--size', 1024],
  hdr: ['--view', 'equirect', '--size', 1024],
  ktx2: ['--size', 256],
  png: ['--size', 256],
};

export default function defineSuite() {
  if (skipIfPresetsSelected('the loader cases')) return;
  const site = makeEmptyDirectory('loaders');
  for (const [format, options] of Object.entries(BAKES)) {
    it(`${format} shows the sky in the correct orientation`, async (test) => {
      welkin('render', ...SCENE, '--for', 'three', ...options, '-o', path.join(site, `sky.${format}`));
      const page = await newPage({ viewport: { width: 64, height: 64 } });
      await page.goto(`${await serve(site, ...DIRECTORIES)}/index.html`);
      const images = await page.evaluate((job) => globalThis.renderViews(job), { format, cameras: CAMERAS, size: SIZE });
      assert.deepEqual(page.errors, []);
      await page.close();
      CAMERAS.forEach((camera, i) => {
        const shot = withCamera({ scene: SCENE, size: SIZE }, camera);
        assertMatches(test, `three ${format} ${camera.yaw}`, decodePng(Buffer.from(images[i], 'base64')), render(shot.reference, shot));
      });
    });
  }
}

// Headless Chromium on its software GPU, and a server on this machine for the files under test.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

let browser;
const servers = [];

// The page collects its errors in `page.errors`.
export async function newPage(options) {
  browser ??= await chromium.launch({
    executablePath: execSync('command -v chromium').toString().trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'],
  });
  const page = await browser.newPage(options);
  page.setDefaultTimeout(180_000);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /GL_INVALID|WebGL: INVALID/.test(message.text())) page.errors.push(message.text().slice(0, 2000));
  });
  return page;
}

// Serves each file from the first of `directories` that has it, and returns the server's URL.
export async function serve(...directories) {
  const server = http.createServer((request, response) => {
    const name = path.normalize(request.url.split('?')[0]);
    const file = directories.map((directory) => path.join(directory, name)).find((candidate) => fs.existsSync(candidate));
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    return fs.createReadStream(file).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  servers.push(server.unref());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function closeBrowser() {
  await browser?.close();
  for (const server of servers) server.close();
}

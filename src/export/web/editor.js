import { decompressTextures } from '../js/data.js';
import { SceneState } from '../js/state.js';
import { buildClock, showLight } from './daylight.js';
import { setFieldText, getElement, setSliderValue } from './dom.js';
import { CameraController } from './look.js';
import { Renderer } from './renderer.js';
import { buildPanel } from './panel.js';
import { download, applyEdits, collectEdits } from './save.js';
/** @import { Light } from '../js/light.js' */

const PROJECTIONS = ['perspective', 'equirect', 'dome'];
/** During animation the resolution drops until a frame takes about this long. */
const FRAME_BUDGET_MS = 18;
const MIN_RESOLUTION_SCALE = 0.25;
const LIGHT_INTERVAL_MS = 100;

/** The canvas, its clock and its controls. */
class Editor {
  #state = new SceneState(SCENE);
  #canvas = getElement('picture', HTMLCanvasElement);
  #playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** @type {Renderer|null} */
  #renderer = null;
  /** @type {Light|null} */
  #light = null;
  #lastProbe_ms = -Infinity;
  #latency_ms = 0;
  #resolutionScale = 1;
  #isStale = true;
  #isFullResolution = false;
  #controlsAreStale = true;
  #onChange = () => void (this.#isStale = this.#controlsAreStale = true);
  #cameraController = new CameraController(this.#canvas, this.#state, this.#onChange);
  #showPanel = buildPanel(this.#state, this.#onChange);
  #showClock = buildClock(this.#state, this.#onChange);
  #stem = SCENE.title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'scene';

  /** @param {(Uint16Array|null)[]} texels */
  async run(texels) {
    const gl = this.#canvas.getContext('webgl2', { antialias: false, depth: false, premultipliedAlpha: false });
    if (!gl) throw new Error('This page needs WebGL2, which this browser lacks or has turned off.');
    this.#canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      this.#renderer = null;
    });
    this.#canvas.addEventListener('webglcontextrestored', () => {
      this.#renderer = new Renderer(gl, this.#state, texels);
      this.#onChange();
    });
    this.#renderer = new Renderer(gl, this.#state, texels);
    this.#latency_ms = await this.#renderer.measureLatency();
    this.#bindControls();
    this.#reset();
    for (let last_ms = performance.now(); ;) {
      await new Promise(requestAnimationFrame);
      const now_ms = performance.now();
      if (this.#playing) this.#state.time += Math.min(now_ms - last_ms, 500) / 1000;
      last_ms = now_ms;
      if (this.#playing || this.#isStale || !this.#isFullResolution) await this.#renderFrame();
    }
  }

  #bindControls() {
    const [scrubber, seconds] = ['scrubber', 'seconds'].map((id) => getElement(id, HTMLInputElement));
    for (const input of [scrubber, seconds]) {
      input.oninput = () => {
        if (Math.abs(input.valueAsNumber) <= 1e9) this.#state.time = input.valueAsNumber;
        this.#setPlaying(false);
      };
    }
    getElement('play', HTMLElement).onclick = () => this.#setPlaying(!this.#playing);
    getElement('reset', HTMLElement).onclick = () => this.#reset();
    getElement('save-png', HTMLElement).onclick = () => this.#saveImage();
    getElement('save-scene', HTMLElement).onclick = () => this.#saveScene();
    getElement('projection', HTMLSelectElement).onchange = () => this.#applyProjection();
    getElement('projection', HTMLElement).hidden = getElement('light', HTMLElement).hidden = SCENE.is_sprite;
    getElement('stage', HTMLElement).classList.toggle('sprite', SCENE.is_sprite);
    addEventListener('keydown', (event) => {
      if (event.key !== ' ' || (event.target !== document.body && event.target !== this.#canvas)) return;
      event.preventDefault();
      this.#setPlaying(!this.#playing);
    });
    new ResizeObserver(this.#onChange).observe(this.#canvas);
    this.#setPlaying(this.#playing);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    getElement('play', HTMLElement).ariaLabel = playing ? 'Pause' : 'Play';
    this.#onChange();
  }

  get #exportedProjection() {
    const { choices, value } = this.#state.getParameter('scene.view');
    return Math.max(PROJECTIONS.indexOf(choices?.[Number(value)] ?? ''), 0);
  }

  #reset() {
    this.#state.reset();
    this.#state.time = 0;
    this.#cameraController.reset();
    getElement('projection', HTMLSelectElement).selectedIndex = this.#exportedProjection;
    this.#applyProjection();
  }

  #applyProjection() {
    const value = getElement('projection', HTMLSelectElement).selectedIndex;
    this.#state.uniforms.welkin_projection = { value };
    this.#canvas.className = PROJECTIONS[value];
    this.#onChange();
  }

  /** @param {number} resolutionScale */
  #render(resolutionScale) {
    const scale = resolutionScale * Math.min(devicePixelRatio, 2);
    const [width, height] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((side) => Math.max(Math.round(side * scale), 1));
    this.#renderer?.render(width, height);
  }

  async #renderFrame() {
    const isMoving = this.#playing || this.#isStale;
    const started_ms = performance.now();
    this.#isStale = false;
    this.#isFullResolution = !isMoving || this.#resolutionScale === 1;
    this.#render(isMoving ? Math.round(8 * this.#resolutionScale) / 8 : 1);
    this.#showControls();
    await (this.#isLightDue(started_ms) ? this.#probeLight() : this.#renderer?.waitForGpu());
    getElement('notice', HTMLElement).hidden = true;
    this.#canvas.ariaBusy = this.#isFullResolution || this.#playing ? null : 'true';
    const headroom = Math.min(Math.max((FRAME_BUDGET_MS + this.#latency_ms) / (performance.now() - started_ms), 0.3), 1.3);
    if (isMoving) this.#resolutionScale = Math.min(Math.max(this.#resolutionScale * headroom ** 0.15, MIN_RESOLUTION_SCALE), 1);
  }

  /** @param {number} now_ms */
  #isLightDue(now_ms) {
    return !SCENE.is_sprite && this.#state.lightIsStale && (!this.#playing || now_ms - this.#lastProbe_ms >= LIGHT_INTERVAL_MS);
  }

  async #probeLight() {
    this.#lastProbe_ms = performance.now();
    this.#light = (await this.#renderer?.probeLight()) ?? null;
    this.#showLight();
  }

  #showControls() {
    const { time } = this.#state;
    const loop_s = Number(this.#state.get('scene.loop'));
    const span_s = Math.max(SCENE.last_keyframe_s, Math.min(loop_s, 120));
    const scrubber = getElement('scrubber', HTMLInputElement);
    // The slider covers one span at a time, and keeps its range while the user drags it.
    if (this.#playing || time < Number(scrubber.min) || time > Number(scrubber.max) || !scrubber.matches(':focus')) {
      const first_s = Math.floor(time / span_s) * span_s;
      [scrubber.min, scrubber.max, scrubber.step] = [first_s, first_s + span_s, span_s / 1000].map(String);
    }
    setSliderValue(scrubber, time);
    setFieldText(getElement('seconds', HTMLInputElement), time.toFixed(2));
    this.#showClock();
    if (!this.#controlsAreStale) return;
    this.#controlsAreStale = false;
    this.#showPanel();
    this.#showLight();
  }

  #showLight() {
    if (this.#light) showLight(this.#light, this.#cameraController.yaw);
  }

  #saveImage() {
    this.#render(1);
    this.#canvas.toBlob((blob) => blob && download(blob, `${this.#stem}.png`));
  }

  #saveScene() {
    const edits = collectEdits(this.#state);
    for (const { key, degrees } of this.#cameraController.frozenCamera) edits.set(key, String(degrees));
    const projection = this.#state.uniforms.welkin_projection.value;
    if (projection !== this.#exportedProjection) edits.set('scene.view', PROJECTIONS[projection]);
    const text = applyEdits(JSON.parse(getElement('scene-file', HTMLElement).textContent), edits);
    download(new Blob([text], { type: 'application/octet-stream' }), `${this.#stem}.ini`);
    getElement('help', HTMLElement).textContent =
      `To render it: welkin render ${this.#stem}.ini --time ${Number(this.#state.time.toFixed(3))} -o ${this.#stem}.png`;
  }
}

try {
  await new Editor().run(await decompressTextures(SCENE.textures));
} catch (error) {
  const notice = getElement('notice', HTMLElement);
  notice.textContent = error instanceof Error ? error.message : String(error);
  notice.hidden = false;
  document.body.classList.add('failed');
}

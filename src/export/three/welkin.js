import * as THREE from 'three';
import { decompressTextures } from '../js/data.js';
import { SceneState } from '../js/state.js';
import { createSkyMesh, createSpriteMesh } from './meshes.js';
import { TextureSet } from './tables.js';
/** @import { Light } from '../js/light.js' */
/** @import { Value } from '../js/state.js' */

/** Far enough for a shadow camera with three's default depth range to cover a scene around the origin. */
const LIGHT_DISTANCE = 100;

/**
 * @param {THREE.Light} light
 * @param {number[]} color The linear RGB of a white surface that faces it; three divides by pi.
 */
function setLightColor(light, color) {
  const energy = Math.max(...color);
  if (energy > 0) light.color.fromArray(color).multiplyScalar(1 / energy);
  light.intensity = Math.PI * energy;
}

/** The scene's sky or sprite, with its lights. welkin.d.ts describes each member. */
export class Welkin extends THREE.Object3D {
  #state = new SceneState(SCENE);
  #textures;
  #renderer;
  /** @type {Promise<void>|null} */
  #pendingProbe = null;
  #onContextRestored = () => this.#state.invalidate();

  mesh = SCENE.is_sprite ? createSpriteMesh(this.#state) : createSkyMesh(this.#state);
  sun = SCENE.is_sprite ? new THREE.PointLight(0xffffff, 0, 0, 0) : new THREE.DirectionalLight();
  moon = new THREE.DirectionalLight();
  ambient = new THREE.HemisphereLight();
  fog = new THREE.FogExp2(0x000000, 0.001);

  /** @param {THREE.WebGLRenderer} renderer */
  static async create(renderer) {
    const welkin = new Welkin(renderer, await decompressTextures(SCENE.textures));
    await welkin.settle();
    return welkin;
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {(Uint16Array|null)[]} texels
   */
  constructor(renderer, texels) {
    super();
    this.name = SCENE.title;
    this.#renderer = renderer;
    this.#textures = new TextureSet(renderer, this.#state, texels);
    renderer.domElement.addEventListener('webglcontextrestored', this.#onContextRestored);
    this.add(this.mesh, this.sun);
    if (this.sun instanceof THREE.DirectionalLight) this.add(this.sun.target, this.moon, this.moon.target, this.ambient);
  }

  /** @param {string} key */
  get(key) { return this.#state.get(key); }

  /**
   * @param {string} key
   * @param {Value|string|boolean} value
   */
  set(key, value) { this.#state.set(key, value); }

  reset() { this.#state.reset(); }

  get time() { return this.#state.time; }
  set time(seconds) { this.#state.time = seconds; }
  get timeOfDay() { return this.#state.timeOfDay; }
  set timeOfDay(hours) { this.#state.timeOfDay = hours; }
  get day() { return this.#state.day; }
  set day(day) { this.#state.day = day; }
  get timeLapse() { return this.#state.timeLapse; }
  set timeLapse(rate) { this.#state.timeLapse = rate; }

  update(seconds = 0) {
    this.#state.time += seconds;
    this.#textures.refresh();
    if (!this.#state.lightIsStale || this.#pendingProbe) return;
    this.#pendingProbe = this.#textures.probeLight()
      .then((light) => this.#updateLights(light))
      .finally(() => (this.#pendingProbe = null));
  }

  async settle() {
    await this.#pendingProbe;
    this.update();
    await this.#pendingProbe;
  }

  dispose() {
    this.#renderer.domElement.removeEventListener('webglcontextrestored', this.#onContextRestored);
    for (const resource of [this.#textures, this.mesh.geometry, this.mesh.material, this.sun, this.moon]) resource.dispose();
  }

  /** @param {Light} light */
  #updateLights({ sun, moon, sky, ground, fog }) {
    setLightColor(this.sun, sun.color);
    if (SCENE.is_sprite) return;
    setLightColor(this.moon, moon.color);
    this.sun.position.fromArray(sun.direction).multiplyScalar(LIGHT_DISTANCE);
    this.moon.position.fromArray(moon.direction).multiplyScalar(LIGHT_DISTANCE);
    this.ambient.color.fromArray(sky);
    this.ambient.groundColor.fromArray(ground);
    this.ambient.intensity = Math.PI;
    this.fog.color.fromArray(fog);
  }
}

import * as THREE from 'three';
import { FULL_SCREEN_VERTEX_SHADER } from '../js/data.js';
import { LIGHT_PROBE_SIZE, decodeLightProbe } from '../js/light.js';
/** @import { TextureDesc } from '../js/data.js' */
/** @import { SceneState } from '../js/state.js' */

/** @typedef {{target: THREE.WebGLRenderTarget, mesh: THREE.Mesh<THREE.BufferGeometry, THREE.Material>}} Pass */

export function createFullScreenTriangle() {
  const corners = new THREE.Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  return new THREE.BufferGeometry().setAttribute('position', corners);
}

/** @param {TextureDesc} desc */
function getSamplerOptions({ repeats, full_floats }) {
  const wrapping = repeats ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  const filter = full_floats ? THREE.NearestFilter : THREE.LinearFilter;
  const type = full_floats ? THREE.FloatType : THREE.HalfFloatType;
  return { wrapS: wrapping, wrapT: wrapping, minFilter: filter, magFilter: filter, type };
}

/** Renders a scene's textures to render targets, and runs its light probe pass. */
export class TextureSet {
  #renderer;
  #state;
  #lightProbe;
  #camera = new THREE.Camera();
  /** @type {Map<TextureDesc, Pass>} */
  #passes = new Map();
  /** @type {{dispose(): void}[]} */
  #resources = [];

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {SceneState} state
   * @param {(Uint16Array|null)[]} texels
   */
  constructor(renderer, state, texels) {
    this.#renderer = renderer;
    this.#state = state;
    this.#lightProbe = this.#makePass(state.data.light_probe_shader, LIGHT_PROBE_SIZE, {});
    state.data.textures.forEach((desc, i) => {
      const pass = desc.shader && this.#makePass(desc.shader, desc, getSamplerOptions(desc));
      if (pass) this.#passes.set(desc, pass);
      state.uniforms[desc.uniform] = { value: pass ? pass.target.texture : this.#makeTexture(desc, texels[i]) };
    });
  }

  refresh() {
    for (const desc of this.#state.refresh()) this.#draw(/** @type {Pass} */ (this.#passes.get(desc)));
  }

  /** Reads the light probe back asynchronously. */
  async probeLight() {
    const { width, height } = LIGHT_PROBE_SIZE;
    const texels = new Uint8Array(4 * width * height);
    this.#state.lightIsStale = false;
    this.#draw(this.#lightProbe);
    await this.#renderer.readRenderTargetPixelsAsync(this.#lightProbe.target, 0, 0, width, height, texels);
    return decodeLightProbe(texels);
  }

  dispose() {
    for (const resource of this.#resources) resource.dispose();
  }

  /**
   * @param {TextureDesc} desc
   * @param {Uint16Array|null} texels
   */
  #makeTexture(desc, texels) {
    const texture = new THREE.DataTexture(texels, desc.width, desc.height);
    this.#resources.push(texture);
    return Object.assign(texture, getSamplerOptions(desc), { needsUpdate: true });
  }

  /**
   * @param {string} fragmentShader
   * @param {{width: number, height: number}} size
   * @param {THREE.RenderTargetOptions} sampling
   * @returns {Pass}
   */
  #makePass(fragmentShader, { width, height }, sampling) {
    const material = new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      uniforms: this.#state.uniforms,
      vertexShader: FULL_SCREEN_VERTEX_SHADER,
      fragmentShader,
      blending: THREE.NoBlending,
    });
    const mesh = new THREE.Mesh(createFullScreenTriangle(), material);
    mesh.frustumCulled = false;
    const target = new THREE.WebGLRenderTarget(width, height, { ...sampling, depthBuffer: false });
    this.#resources.push(material, mesh.geometry, target);
    return { target, mesh };
  }

  /** @param {Pass} pass */
  #draw({ target, mesh }) {
    const renderer = this.#renderer;
    const [previous, face, level] = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
    const wasXrEnabled = renderer.xr.enabled;
    renderer.xr.enabled = false;
    renderer.setRenderTarget(target);
    renderer.render(mesh, this.#camera);
    renderer.setRenderTarget(previous, face, level);
    renderer.xr.enabled = wasXrEnabled;
  }
}

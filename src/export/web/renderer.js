import { FULL_SCREEN_VERTEX_SHADER } from '../js/data.js';
import { LIGHT_PROBE_SIZE, decodeLightProbe } from '../js/light.js';
/** @import { TextureDesc } from '../js/data.js' */
/** @import { SceneState } from '../js/state.js' */

/**
 * @typedef {{program: WebGLProgram, inputs: {name: string, location: WebGLUniformLocation|null}[]}} Program
 * @typedef {{width: number, height: number, framebuffer: WebGLFramebuffer|null}} RenderTarget
 */

/** Renders a scene, its textures and its light probe pass with WebGL2. */
export class Renderer {
  #gl;
  #state;
  #imageProgram;
  #probeProgram;
  #probeTarget;
  /** @type {Map<TextureDesc, {program: Program, target: RenderTarget}>} */
  #passes = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {SceneState} state
   * @param {(Uint16Array|null)[]} texels
   */
  constructor(gl, state, texels) {
    const { textures, image_shader, light_probe_shader } = state.data;
    // Some phones render only to RGBA16F, which suffices for a stylised scene.
    const hasFloat32 = gl.getExtension('EXT_color_buffer_float');
    const hasFloat16 = hasFloat32 ?? gl.getExtension('EXT_color_buffer_half_float');
    if (textures.some((desc) => desc.shader && !(desc.full_floats ? hasFloat32 : hasFloat16))) {
      throw new Error('This sky needs to draw into float textures, and this browser’s WebGL2 cannot.');
    }
    gl.disable(gl.DITHER);
    this.#gl = gl;
    this.#state = state;
    this.#imageProgram = this.#linkProgram(image_shader);
    this.#probeProgram = this.#linkProgram(light_probe_shader);
    this.#probeTarget = this.#createTarget(this.#makeTexture(LIGHT_PROBE_SIZE, gl.RGBA8), LIGHT_PROBE_SIZE);
    textures.forEach((desc, i) => this.#addTexture(desc, texels[i]));
    state.invalidate();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  render(width, height) {
    const { canvas } = this.#gl;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    for (const desc of this.#state.refresh()) {
      const pass = this.#passes.get(desc);
      if (pass) this.#draw(pass.program, pass.target);
    }
    this.#state.uniforms.welkin_size = { value: [width, height] };
    this.#draw(this.#imageProgram, { width, height, framebuffer: null });
  }

  /** Resolves once the GPU has finished all submitted commands, without blocking the page. */
  async waitForGpu() {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    gl.deleteSync(fence);
  }

  /** Measures how many milliseconds a fence takes to signal on an idle GPU. */
  async measureLatency() {
    await this.waitForGpu();
    const started_ms = performance.now();
    await this.waitForGpu();
    return Math.min(performance.now() - started_ms, 50);
  }

  /** Probes the light of the scene as last rendered. */
  async probeLight() {
    const gl = this.#gl;
    const texels = new Uint8Array(4 * LIGHT_PROBE_SIZE.width * LIGHT_PROBE_SIZE.height);
    this.#state.lightIsStale = false;
    this.#draw(this.#probeProgram, this.#probeTarget);
    await this.waitForGpu();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#probeTarget.framebuffer);
    gl.readPixels(0, 0, LIGHT_PROBE_SIZE.width, LIGHT_PROBE_SIZE.height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    return decodeLightProbe(texels);
  }

  /**
   * @param {TextureDesc} desc
   * @param {Uint16Array|null} texels
   */
  #addTexture(desc, texels) {
    const gl = this.#gl;
    const texture = this.#makeTexture(desc, desc.full_floats ? gl.RGBA32F : gl.RGBA16F);
    if (texels) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, desc.width, desc.height, gl.RGBA, gl.HALF_FLOAT, texels);
    if (desc.shader) this.#passes.set(desc, { program: this.#linkProgram(desc.shader), target: this.#createTarget(texture, desc) });
    this.#state.uniforms[desc.uniform] = { value: texture };
  }

  /**
   * @param {{width: number, height: number, repeats?: boolean}} shape
   * @param {number} format
   */
  #makeTexture({ width, height, repeats }, format) {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, filter, format === gl.RGBA16F ? gl.LINEAR : gl.NEAREST);
    }
    for (const edge of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, edge, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
    return texture;
  }

  /**
   * @param {WebGLTexture} texture
   * @param {{width: number, height: number}} size
   * @returns {RenderTarget}
   */
  #createTarget(texture, { width, height }) {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { width, height, framebuffer };
  }

  /**
   * @param {string} fragmentShader
   * @returns {Program}
   */
  #linkProgram(fragmentShader) {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, `#version 300 es${stage === gl.VERTEX_SHADER ? FULL_SCREEN_VERTEX_SHADER : fragmentShader}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error(`This GPU rejected a shader: ${gl.getShaderInfoLog(shaders[1]) || gl.getProgramInfoLog(program)}`);
    }
    const inputs = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) => {
      const { name } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      return { name, location: gl.getUniformLocation(program, name) };
    });
    return { program, inputs };
  }

  /**
   * @param {Program} program
   * @param {RenderTarget} target
   */
  #draw({ program, inputs }, { width, height, framebuffer }) {
    const gl = this.#gl;
    let unit = 0;
    gl.useProgram(program);
    for (const { name, location } of inputs) {
      const { value } = this.#state.uniforms[name];
      if (value instanceof WebGLTexture) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, value);
        gl.uniform1i(location, unit++);
      } else {
        const floats = [value].flat();
        [gl.uniform1fv, gl.uniform2fv, gl.uniform3fv, gl.uniform4fv][floats.length - 1].call(gl, location, floats);
      }
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

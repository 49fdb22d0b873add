import { wrap } from '../js/data.js';
/** @import { SceneState } from '../js/state.js' */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { '+': 0.9, '=': 0.9, '-': 1 / 0.9 };

/** @type {(number: number, low: number, high: number) => number} */
const clamp = (number, low, high) => Math.min(Math.max(number, low), high);

/** Maps drags, pinches, the wheel and keys to the scene's camera, or to an offset where that has no uniforms. */
export class CameraController {
  #state;
  #onChange;
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();

  /**
   * @param {HTMLElement} element
   * @param {SceneState} state
   * @param {() => void} onChange
   */
  constructor(element, state, onChange) {
    this.#state = state;
    this.#onChange = onChange;
    this.reset();
    element.onpointerdown = ({ pointerId, x, y }) => {
      element.setPointerCapture(pointerId);
      this.#pointers.set(pointerId, { x, y });
    };
    element.onpointermove = (event) => this.#onPointerMove(event, element.clientHeight);
    element.onpointerup = element.onpointercancel = ({ pointerId }) => this.#pointers.delete(pointerId);
    element.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.#moveCamera(0, 0, Math.exp(clamp(event.deltaY, -100, 100) * 0.0015));
    }, { passive: false });
    element.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in ARROWS || event.key in ZOOM_KEYS)) return;
      const [right, down] = ARROWS[event.key] ?? [0, 0];
      event.preventDefault();
      this.#moveCamera(0.05 * right, 0.05 * down, ZOOM_KEYS[event.key] ?? 1);
    };
  }

  reset() {
    this.#state.uniforms.welkin_camera_offset = { value: [0, 0, 1] };
  }

  get yaw() {
    return Number(this.#state.get('camera.yaw')) + this.#state.uniforms.welkin_camera_offset.value[0];
  }

  /** The camera parameters that the user has changed in a frozen sky. Keyframed ones are excluded. */
  get frozenCamera() {
    const offset = this.#state.uniforms.welkin_camera_offset.value;
    return ['camera.yaw', 'camera.pitch', 'camera.fov'].flatMap((key, i) => {
      const { uniform, has_keyframes, value } = this.#state.getParameter(key);
      const degrees = key === 'camera.fov' ? Number(value) * offset[i] : Number(value) + offset[i];
      const isChanged = !uniform && !has_keyframes && !this.#state.data.is_sprite && degrees !== value;
      return isChanged ? [{ key, degrees: Number(degrees.toFixed(3)) }] : [];
    });
  }

  /**
   * @param {PointerEvent} event
   * @param {number} height
   */
  #onPointerMove({ pointerId, x, y }, height) {
    const previous = this.#pointers.get(pointerId);
    if (!previous) return;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== previous);
    /** @param {{x: number, y: number}} point */
    const getPinchDistance = (point) => (other ? Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1) : 1);
    const scale = 1 / (height * this.#pointers.size);
    this.#pointers.set(pointerId, { x, y });
    this.#moveCamera((x - previous.x) * scale, (y - previous.y) * scale, getPinchDistance(previous) / getPinchDistance({ x, y }));
  }

  /**
   * @param {number} right The drag distance, in canvas heights.
   * @param {number} down
   * @param {number} fovFactor A factor on the field of view.
   */
  #moveCamera(right, down, fovFactor) {
    const state = this.#state;
    const offset = state.uniforms.welkin_camera_offset.value;
    if (state.data.is_sprite) {
      offset[0] = clamp(offset[0] - right * offset[2], -0.5, 0.5);
      offset[1] = clamp(offset[1] + down * offset[2], -0.5, 0.5);
      offset[2] = clamp(offset[2] * fovFactor, 0.05, 4);
    } else {
      const [yaw, pitch, fov] = ['yaw', 'pitch', 'fov'].map((name) => Number(state.get(`camera.${name}`)));
      const isPerspective = state.uniforms.welkin_projection.value === 0;
      const fov_deg = isPerspective ? fov * offset[2] : 180;
      this.#setAngle('camera.yaw', 0, wrap(yaw + offset[0] - right * fov_deg, 360));
      if (isPerspective) this.#setAngle('camera.pitch', 1, clamp(pitch + offset[1] + down * fov_deg, -90, 90));
      if (isPerspective) this.#setAngle('camera.fov', 2, clamp(fov_deg * fovFactor, 0.5, 150));
    }
    this.#onChange();
  }

  /**
   * @param {string} key
   * @param {number} index Its index in the offset.
   * @param {number} degrees
   */
  #setAngle(key, index, degrees) {
    const { uniform, value } = this.#state.getParameter(key);
    if (uniform) this.#state.set(key, Number(degrees.toFixed(3)));
    else this.#state.uniforms.welkin_camera_offset.value[index] = key === 'camera.fov' ? degrees / Number(value) : degrees - Number(value);
  }
}

import { Ephemeris } from './almanac.js';
import { wrap } from './data.js';
/** @import { Parameter, SceneData } from './data.js' */

/** @typedef {number|number[]|null} Value */

/**
 * Validates a user's value, and converts it to its uniform's representation.
 * @param {Parameter} parameter
 * @param {number|number[]|string|boolean} value
 * @returns {number|number[]}
 */
function checkValue({ key, type, min, max, choices }, value) {
  if (type === 'color') {
    const hex = typeof value === 'string' && /^#(\w\w)(\w\w)(\w\w)$/.exec(value);
    const color = hex ? hex.slice(1).map((pair) => Number(`0x${pair}`) / 255) : value;
    if (Array.isArray(color) && color.length === 3 && color.every((c) => c >= 0 && c <= 1)) return [...color];
    throw new RangeError(`${key} is ${value}; use "#rrggbb", or three sRGB values from 0 to 1`);
  }
  const number = typeof value === 'string' ? (choices?.indexOf(value) ?? NaN) : Number(value);
  if (number >= min && number <= max) return type === 'number' || type === 'rate' ? number : Math.round(number);
  throw new RangeError(`${key} is ${value}; use ${choices?.join(', ') ?? `${min} to ${max}`}`);
}

/** @type {Record<string, 'lat'|'lon'>} */
const LOCATION_KEYS = { 'scene.lat': 'lat', 'scene.lon': 'lon' };

/** A scene's time and parameters, the uniforms derived from them, and the passes that they invalidate. */
export class SceneState {
  /** Set by `refresh`; the light probe's caller clears it. */
  lightIsStale = true;
  /** @type {Record<string, {value: any}>} */
  uniforms = { welkin_time: { value: [0, 0] } };
  #time = 0;
  #isInvalidated = true;
  /** @type {Set<string>} The parameter uniforms that have changed since the last refresh. */
  #editedUniforms = new Set();
  #refreshed = { time: NaN, observer: '' };

  /** @param {SceneData} data */
  constructor(data) {
    this.data = data;
    this.parameters = new Map(data.sections.flatMap((section) => section.parameters).map((p) => [p.key, p]));
    this.ephemeris = data.ephemeris && new Ephemeris(data.ephemeris);
    this.reset();
  }

  /** Seconds. It never wraps, so keyframes play once and motion stays smooth for months. */
  get time() {
    return this.#time;
  }

  set time(seconds) {
    if (!Number.isFinite(seconds)) throw new RangeError(`the time is ${seconds}; use a number of seconds`);
    this.#time = seconds;
  }

  /** Restores the exported parameters and date. */
  reset() {
    for (const { uniform, flag, value, is_set } of this.parameters.values()) {
      if (uniform) this.#setUniform(uniform, value);
      if (flag) this.#setUniform(flag, Number(is_set));
    }
    this.ephemeris?.reset();
    this.#isInvalidated = true;
  }

  /** @param {string} key */
  getParameter(key) {
    const parameter = this.parameters.get(key);
    if (parameter) return parameter;
    throw new RangeError(`this scene has no parameter "${key}"; scene.ini lists those that it has`);
  }

  /** @param {string} key */
  isLive(key) {
    return Boolean(key in LOCATION_KEYS ? this.ephemeris?.data.has_clock : this.getParameter(key).uniform);
  }

  /**
   * @param {string} key
   * @returns {Value} Null while an optional parameter is "none".
   */
  get(key) {
    const { uniform, flag, value, is_set } = this.getParameter(key);
    if (key in LOCATION_KEYS && this.isLive(key)) return this.#requiredEphemeris[LOCATION_KEYS[key]];
    if (!(flag ? this.uniforms[flag].value : is_set)) return null;
    return structuredClone(uniform ? this.uniforms[uniform].value : value);
  }

  /**
   * @param {string} key
   * @param {Value|string|boolean} value
   */
  set(key, value) {
    const parameter = this.getParameter(key);
    const { uniform, flag } = parameter;
    if (!this.isLive(key)) throw new Error(`${key} ${parameter.has_keyframes ? 'has keyframes' : 'is fixed'} in this export`);
    if (value === null && !flag) throw new RangeError(`${key} needs a value`);
    if (!uniform) this.#requiredEphemeris[LOCATION_KEYS[key]] = Number(checkValue(parameter, value ?? NaN));
    else if (value !== null) this.#editUniform(uniform, checkValue(parameter, value));
    if (flag) this.#editUniform(flag, Number(value !== null));
  }

  /** Whether a change to the date can be saved in a scene file. */
  get hasFreeDate() {
    const hasKeyframes = ['scene.date', 'scene.time_lapse'].some((key) => this.getParameter(key).has_keyframes);
    return Boolean(this.ephemeris?.data.has_clock) && !hasKeyframes;
  }

  /** Hours from 0 to 24. Setting it unpins the sun, if the scene had pinned it. */
  get timeOfDay() {
    return this.#hours % 24;
  }

  set timeOfDay(hours) {
    this.#hours = 24 * this.day + wrap(hours, 24);
    this.#unpinSun();
  }

  /** Days since the first of the ephemeris table. */
  get day() {
    return Math.floor(this.#hours / 24);
  }

  set day(day) {
    this.#hours = 24 * Math.floor(day) + this.timeOfDay;
  }

  /** Seconds of the date per second. */
  get timeLapse() {
    return this.#requiredEphemeris.rate * 3600;
  }

  set timeLapse(rate) {
    this.#requiredEphemeris.setTimeMapping(this.time, this.#requiredEphemeris.getPosition(this.time), rate / 3600);
    if (rate !== 0) this.#unpinSun();
  }

  /** Updates the uniforms, and returns the textures whose passes must rerun, in execution order. */
  refresh() {
    const { time } = this;
    const position = this.ephemeris?.getPosition(time) ?? 0;
    const observer = `${position} ${this.ephemeris?.lat} ${this.ephemeris?.lon}`;
    const [invalidated, edited] = [this.#isInvalidated, this.#editedUniforms];
    const [timeChanged, ephemerisChanged] = [time !== this.#refreshed.time, observer !== this.#refreshed.observer];
    const offset_s = wrap(time, Number(this.get('scene.loop')));
    this.#setUniform('welkin_time', [time - offset_s, offset_s]);
    if ((ephemerisChanged || invalidated) && this.ephemeris) {
      const row = this.ephemeris.interpolateRow(position);
      for (const { uniform, first, count } of this.ephemeris.data.members) {
        this.#setUniform(uniform, count === 1 ? row[first] : row.slice(first, first + count));
      }
    }
    const isSkyEdited = [...edited].some((uniform) => !uniform.startsWith('camera_'));
    this.lightIsStale ||= invalidated || isSkyEdited || ephemerisChanged || (timeChanged && this.data.light_depends_on_time);
    this.#isInvalidated = false;
    this.#editedUniforms = new Set();
    this.#refreshed = { time, observer };
    return this.data.textures.filter((desc) => {
      const isStale = (timeChanged && desc.follows_time) || (ephemerisChanged && desc.follows_heavens);
      return desc.shader && (invalidated || isStale || desc.parameters.some((uniform) => edited.has(uniform)));
    });
  }

  /** Invalidates every pass, as after a context loss. */
  invalidate() {
    this.#isInvalidated = true;
  }

  get #requiredEphemeris() {
    if (this.ephemeris) return this.ephemeris;
    throw new Error('this export has no time of day: it needs the real sky, exported without --freeze');
  }

  /** Hours of local time since the table's first midnight, rounded to the millisecond. */
  get #hours() {
    const ephemeris = this.#requiredEphemeris;
    return wrap(Math.round(3.6e6 * (ephemeris.getPosition(this.time) + ephemeris.zoneOffset)) / 3.6e6, ephemeris.data.period);
  }

  set #hours(hours) {
    this.#requiredEphemeris.setTimeMapping(this.time, hours - this.#requiredEphemeris.zoneOffset, this.#requiredEphemeris.rate);
  }

  #unpinSun() {
    for (const key of ['scene.sun_elevation', 'scene.sun_azimuth']) {
      if (this.getParameter(key).flag && this.get(key) !== null) this.set(key, null);
    }
  }

  /**
   * @param {string} uniform
   * @param {number|number[]} value
   */
  #editUniform(uniform, value) {
    if (String(value) !== String(this.uniforms[uniform].value)) this.#editedUniforms.add(uniform);
    this.#setUniform(uniform, value);
  }

  /**
   * @param {string} uniform
   * @param {number|number[]} value
   */
  #setUniform(uniform, value) {
    (this.uniforms[uniform] ??= { value }).value = value;
  }
}

import { decodeBase64, wrap } from './data.js';
/** @import { EphemerisData } from './data.js' */

const MOON_RADIUS_IN_EARTH_RADII = 0.27239;
const EARTH_FLATTENING = 1 / 298.257;

/**
 * Rotates a vector in `row` by `degrees`, from the component at index `from` towards that at `to`.
 * @param {number[]} row
 * @param {number} from
 * @param {number} to
 * @param {number} degrees
 */
function rotateVector(row, from, to, degrees) {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  [row[from], row[to]] = [row[from] * cosine - row[to] * sine, row[from] * sine + row[to] * cosine];
}

/**
 * The UTC offset, in hours, of the nautical time zone at `lon_deg`.
 * @param {number} lon_deg
 */
export function getUtcOffset(lon_deg) {
  return Math.sign(lon_deg) * Math.round(Math.abs(lon_deg) / 15);
}

/** Interpolates the exported ephemeris table, at the date and location that the user has set. */
export class Ephemeris {
  lat = 0;
  lon = 0;
  #rows;
  #offset = 0;
  #extraRate = 0;

  /** @param {EphemerisData} data */
  constructor(data) {
    this.data = data;
    this.#rows = new Float32Array(decodeBase64(data.rows).buffer);
  }

  reset() {
    this.#offset = this.#extraRate = 0;
    [this.lat, this.lon] = [this.data.lat_deg, this.data.lon_deg];
  }

  get isMoved() {
    return this.#offset !== 0 || this.#extraRate !== 0;
  }

  /** Rows per second, after the last keyframe. */
  get rate() {
    return this.data.rate_after + this.#extraRate;
  }

  /** @param {number} time_s */
  getPosition(time_s) {
    return wrap(this.#mapTime(time_s) + this.#offset + this.#extraRate * time_s, this.data.period);
  }

  /**
   * @param {number} time_s
   * @param {number} position The fractional row index at `time_s`.
   * @param {number} rate Rows per second.
   */
  setTimeMapping(time_s, position, rate) {
    if (!Number.isFinite(position + rate)) throw new RangeError('the time of day, day and time-lapse must be numbers');
    if (!this.data.has_clock) throw new Error('this scene has keyframes on its location, so it has no time of day');
    this.#extraRate = rate - this.data.rate_after;
    this.#offset = position - this.#mapTime(time_s) - this.#extraRate * time_s;
  }

  /**
   * Lagrange interpolation of the nearest rows.
   * @param {number} position
   */
  interpolateRow(position) {
    const { margin, row_floats } = this.data;
    const baseRow = Math.floor(position);
    const row = new Array(row_floats).fill(0);
    for (let node = 1 - margin; node <= margin; node++) {
      let weight = 1;
      for (let other = 1 - margin; other <= margin; other++) {
        if (other !== node) weight *= (position - baseRow - other) / (node - other);
      }
      const start = (baseRow + node + margin) * row_floats;
      for (let i = 0; i < row_floats; i++) row[i] += weight * this.#rows[start + i];
    }
    if (this.lat !== this.data.lat_deg || this.lon !== this.data.lon_deg) this.#relocate(row);
    return row;
  }

  /** The observer's UTC offset minus the table's, in hours. */
  get zoneOffset() {
    return getUtcOffset(this.lon) - getUtcOffset(this.data.lon_deg);
  }

  /**
   * Moves `row` to the observer's location: directions are rotated, and the moon's is also corrected for parallax.
   * @param {number[]} row
   */
  #relocate(row) {
    const { members, lat_deg, lon_deg, moon_at, moon_radius_at } = this.data;
    const earthRadius = Math.sin(row[moon_radius_at]) / MOON_RADIUS_IN_EARTH_RADII;
    /** @type {(degrees: number, sign: number) => void} Between geocentric and topocentric coordinates. */
    const shiftMoon = (degrees, sign) => {
      const angle = (degrees * Math.PI) / 180;
      row[moon_at + 1] += sign * earthRadius * (1 - EARTH_FLATTENING * Math.sin(angle) ** 2);
      row[moon_at + 2] += sign * earthRadius * EARTH_FLATTENING * Math.sin(2 * angle);
    };
    shiftMoon(lat_deg, 1);
    for (const { first } of members.filter(({ count }) => count >= 3)) {
      rotateVector(row, first + 1, first + 2, -lat_deg);
      rotateVector(row, first, first + 1, this.lon - lon_deg);
      rotateVector(row, first + 1, first + 2, this.lat);
    }
    shiftMoon(this.lat, -1);
    const distance = Math.hypot(...row.slice(moon_at, moon_at + 3));
    for (const index of [moon_at, moon_at + 1, moon_at + 2, moon_radius_at]) row[index] /= distance;
  }

  /** @param {number} time_s */
  #mapTime(time_s) {
    const { times_s, places, rate_before, rate_after } = this.data;
    const next = times_s.findIndex((point_s) => point_s > time_s);
    if (next === 0) return places[0] + (time_s - times_s[0]) * rate_before;
    const last = (next < 0 ? times_s.length : next) - 1;
    const rate = next < 0 ? rate_after : (places[next] - places[last]) / (times_s[next] - times_s[last]);
    return places[last] + (time_s - times_s[last]) * rate;
  }
}

import { getUtcOffset } from '../js/almanac.js';
import { wrap } from '../js/data.js';
import { setFieldText, getElement, formatHexColor, setSliderValue } from './dom.js';
/** @import { Ephemeris } from '../js/almanac.js' */
/** @import { Light } from '../js/light.js' */
/** @import { SceneState } from '../js/state.js' */

const DAY_S = 86400;
/** Thresholds on the sine of the sun's elevation. */
const DAY_COLORS = [
  { above: 0.5, color: '#b3d9fd' },
  { above: 0.17, color: '#8fc4f5' },
  { above: 0.06, color: '#f3c78a' },
  { above: -0.04, color: '#f2804e' },
  { above: -0.14, color: '#6b4a92' },
  { above: -0.3, color: '#2c2f6b' },
  { above: -Infinity, color: '#1a2044' },
];

/** @param {number} value Linear light. */
function encodeSrgb(value) {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

/**
 * Renders a white Lambertian sphere seen from above, with the camera's azimuth at the top, to preview the light.
 * @param {Light} light
 * @param {number} yaw_deg
 */
function renderSphere({ sun, moon, sky, ground }, yaw_deg) {
  const context = /** @type {CanvasRenderingContext2D} */ (getElement('ball', HTMLCanvasElement).getContext('2d'));
  const size = context.canvas.width;
  const image = context.createImageData(size, size);
  const [sine, cosine] = [Math.sin, Math.cos].map((trig) => trig((yaw_deg * Math.PI) / 180));
  for (let index = 0; index < size * size; index++) {
    const [x, y] = [(2 * (index % size) + 1) / size - 1, 1 - (2 * Math.floor(index / size) + 1) / size];
    const z = Math.sqrt(Math.max(1 - x * x - y * y, 0));
    const normal = [x * cosine + y * sine, z, x * sine - y * cosine];
    const [sunlit, moonlit] = [sun, moon].map(({ direction }) => Math.max(direction.reduce((sum, d, i) => sum + d * normal[i], 0), 0));
    for (let c = 0; c < 3; c++) {
      const ambient = (sky[c] * (1 + z) + ground[c] * (1 - z)) / 2;
      image.data[4 * index + c] = 255 * encodeSrgb(0.8 * (ambient + sunlit * sun.color[c] + moonlit * moon.color[c]));
    }
    image.data[4 * index + 3] = 255;
  }
  context.putImageData(image, 0, 0);
}

/**
 * @param {Light} light
 * @param {number} yaw_deg
 */
export function showLight(light, yaw_deg) {
  const colors = { sun: light.sun.color, moon: light.moon.color, sky: light.sky, fog: light.fog };
  for (const [name, color] of Object.entries(colors)) {
    const swatch = getElement(`${name}-swatch`, HTMLElement);
    swatch.title = swatch.style.background = formatHexColor(color.map(encodeSrgb));
  }
  renderSphere(light, yaw_deg);
}

/**
 * Returns a CSS gradient from midnight to midnight, coloured by the sun's elevation.
 * @param {Ephemeris} ephemeris
 * @param {number} day
 */
function createDayGradient(ephemeris, day) {
  const stops = Array.from({ length: 49 }, (_, halfHour) => {
    const row = ephemeris.interpolateRow(wrap(24 * day + halfHour / 2 - ephemeris.zoneOffset, ephemeris.data.period));
    return DAY_COLORS.find(({ above }) => row[ephemeris.data.sun_at + 1] > above)?.color;
  });
  return `linear-gradient(90deg, ${stops.join()})`;
}

/**
 * Binds the time of day and date inputs, and returns the function that updates them.
 * @param {SceneState} state
 * @param {() => void} onChange
 */
export function buildClock(state, onChange) {
  const { ephemeris } = state;
  if (!ephemeris?.data.has_clock) return () => {};
  const [hours, date, clock] = ['hours', 'date', 'clock'].map((id) => getElement(id, HTMLInputElement));
  const first_s = ephemeris.data.midnight_s + 3600 * getUtcOffset(ephemeris.data.lon_deg);
  /** @param {number} days */
  const formatTimestamp = (days) => new Date(1000 * Math.round(first_s + days * DAY_S)).toISOString();
  /** @type {(input: HTMLInputElement, apply: (number: number) => void) => void} */
  const bindInput = (input, apply) => {
    input.disabled = !state.hasFreeDate;
    input.oninput = () => {
      if (!input.validity.valid || Number.isNaN(input.valueAsNumber)) return;
      apply(input.valueAsNumber);
      onChange();
    };
  };
  bindInput(hours, (minutes) => (state.timeOfDay = minutes / 60));
  bindInput(clock, (ms) => (state.timeOfDay = ms / 3600000));
  bindInput(date, (ms) => (state.day = Math.round((ms / 1000 - first_s) / DAY_S)));
  [date.min, date.max] = [0, ephemeris.data.period / 24 - 1].map((days) => formatTimestamp(days).slice(0, 10));
  getElement('day', HTMLElement).hidden = false;
  let shownDay = '';
  return () => {
    const day = `${state.day} ${ephemeris.lat} ${ephemeris.lon}`;
    if (day !== shownDay) {
      hours.style.setProperty('--track', createDayGradient(ephemeris, state.day));
      const offset = getUtcOffset(ephemeris.lon);
      getElement('zone', HTMLElement).textContent = `UTC${offset < 0 ? '−' : '+'}${Math.abs(offset)}`;
    }
    shownDay = day;
    const now = formatTimestamp(state.day + state.timeOfDay / 24);
    setSliderValue(hours, 60 * state.timeOfDay);
    setFieldText(date, now.slice(0, 10));
    setFieldText(clock, (hours.ariaValueText = now.slice(11, 16)));
  };
}

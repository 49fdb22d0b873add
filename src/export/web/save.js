import { formatHexColor, createElement } from './dom.js';
/** @import { Parameter } from '../js/data.js' */
/** @import { SceneState, Value } from '../js/state.js' */

/**
 * Formats `value` in the scene file's syntax.
 * @param {Parameter} parameter
 * @param {Value} value
 */
function formatParameterValue({ type, choices }, value) {
  if (value === null) return 'none';
  if (Array.isArray(value)) return value.every((c) => Math.round(255 * c) / 255 === c) ? formatHexColor(value) : value.join(' ');
  return type === 'switch' ? (value ? 'on' : 'off') : (choices?.[value] ?? String(value));
}

/**
 * Returns the formatted text of each value that differs from the export, by key.
 * @param {SceneState} state
 */
export function collectEdits(state) {
  const edits = new Map();
  for (const parameter of state.parameters.values()) {
    const text = formatParameterValue(parameter, state.get(parameter.key));
    if (text !== formatParameterValue(parameter, parameter.is_set ? parameter.value : null)) edits.set(parameter.key, text);
  }
  const { ephemeris, time } = state;
  if (ephemeris?.isMoved) {
    const start_s = ephemeris.data.midnight_s + 3600 * (ephemeris.getPosition(time) - ephemeris.rate * time);
    edits.set('scene.date', new Date(Math.round(1000 * start_s)).toISOString());
    edits.set('scene.time_lapse', String(Number(state.timeLapse.toPrecision(12))));
  }
  return edits;
}

/**
 * Returns the scene file `text` with `edits` applied. Comments and keyframes are preserved.
 * @param {string} text
 * @param {Map<string, string>} edits
 */
export function applyEdits(text, edits) {
  let section = '';
  return text.replace(/^\[(?:\w+ )?(\w+)\]$|^(\w+) =([^;\n]*);/gm, (line, heading, name, old) => {
    section = heading ?? section;
    const value = edits.get(`${section}.${name}`);
    return value === undefined ? line : `${name} =${` ${value} `.padEnd(old.length)};`;
  });
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  createElement('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

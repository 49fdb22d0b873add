import { createFixedRow, createLiveRow } from './controls.js';
import { getElement, createElement, formatTitle } from './dom.js';
/** @import { Parameter } from '../js/data.js' */
/** @import { SceneState } from '../js/state.js' */

/** The page has controls of its own for these. */
const SHOWN_ELSEWHERE = ['scene.view', 'scene.date'];

/**
 * @param {SceneState} state
 * @param {Parameter} parameter
 */
function hasEffect(state, { key, group }) {
  if (key.startsWith('camera.')) return !state.data.is_sprite;
  if (key.startsWith('scene.') && group === 'place') return state.data.is_physical;
  return !(state.data.is_sprite && group === 'sky');
}

/**
 * Fills the panel with a row for each parameter, and returns the function that updates them.
 * @param {SceneState} state
 * @param {() => void} onChange
 */
export function buildPanel(state, onChange) {
  /** @type {(() => void)[]} */
  const updates = [];
  /** @param {Parameter} parameter */
  const createRow = (parameter) => {
    const { key } = parameter;
    const isTimeLapse = key === 'scene.time_lapse' && state.hasFreeDate;
    if (!state.isLive(key) && !isTimeLapse) return createFixedRow(parameter);
    const { row, update } = createLiveRow(parameter, {
      get: () => (isTimeLapse ? Number(state.timeLapse.toPrecision(12)) : state.get(key)),
      set(value) {
        if (isTimeLapse) state.timeLapse = Number(value);
        else state.set(key, value);
        onChange();
      },
    });
    updates.push(update);
    return row;
  };
  const [scene, camera, ...layers] = state.data.sections;
  for (const section of [...layers, scene, camera]) {
    const parameters = section.parameters.filter((p) => hasEffect(state, p) && !SHOWN_ELSEWHERE.includes(p.key));
    const groups = [...new Set(parameters.map(({ group }) => group))];
    const title = createElement('b', {}, formatTitle(section.name));
    const summary = createElement('summary', {}, title, createElement('small', {}, section.summary));
    const details = createElement('details', { open: section === layers[0] }, summary);
    for (const group of groups) {
      const rows = parameters.filter((parameter) => parameter.group === group).map(createRow);
      const legend = groups.length > 1 ? [createElement('legend', {}, formatTitle(group))] : [];
      details.append(createElement('fieldset', {}, ...legend, ...rows));
    }
    if (groups.length) getElement('sections', HTMLElement).append(details);
  }
  for (const type of ['focusin', 'pointerover']) {
    getElement('sections', HTMLElement).addEventListener(type, ({ target }) => {
      const help = target instanceof Element && target.closest('.row')?.getAttribute('title');
      if (help) getElement('help', HTMLElement).textContent = help;
    });
  }
  return () => updates.forEach((update) => update());
}

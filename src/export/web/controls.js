import { setFieldText, formatHexColor, createElement, setSliderValue, formatTitle } from './dom.js';
/** @import { Parameter } from '../js/data.js' */
/** @import { Value } from '../js/state.js' */

/**
 * What a control reads and writes.
 * @typedef {{get(): Value, set(value: Value): void}} Binding
 * @typedef {{elements: HTMLElement[], show(value: number|number[]): void}} Widget
 */

const SLIDER_STEPS = 400;

/**
 * Maps between slider positions and values. A wide range uses an asinh scale, for finer steps near zero.
 * @param {Parameter} parameter
 */
function createSliderScale({ min, max, value, unit }) {
  const maxMagnitude = Math.max(-min, max);
  const knee = Math.max(Math.abs(Number(value)) / 2, min, maxMagnitude / 1e6);
  const isWide = unit !== 'deg' && (value === 0 ? maxMagnitude > 1000 : maxMagnitude > 24 * knee);
  /** @type {(number: number) => number} */
  const warp = (number) => (isWide ? Math.asinh(number / knee) : number);
  const [low, span] = [warp(min), warp(max) - warp(min)];
  return {
    /** @param {number} number */
    getPosition: (number) => ((warp(number) - low) / span) * SLIDER_STEPS,
    /** @param {number} position */
    getValue(position) {
      const warped = low + (position / SLIDER_STEPS) * span;
      const rounded = isWide ? (knee * Math.sinh(warped)).toPrecision(3) : warped.toFixed(Math.max(0, Math.ceil(3 - Math.log10(span))));
      return Math.min(Math.max(Number(rounded), min), max);
    },
  };
}

/**
 * @param {Parameter} parameter
 * @param {Binding} binding
 * @returns {Widget}
 */
function createNumberWidget(parameter, { get, set }) {
  const { key, min, max, type, unit } = parameter;
  const field = createElement('input', { id: key, type: 'number', min: `${min}`, max: `${max}`, step: type === 'whole' ? '1' : 'any' });
  /** @type {(number: Value|number[]) => string} */
  const formatValue = (number) => String(Number(Number(number).toPrecision(type === 'whole' ? 9 : 6)));
  field.addEventListener('change', () => {
    if (Number.isFinite(field.valueAsNumber)) set(Math.min(Math.max(field.valueAsNumber, min), max));
    field.value = formatValue(get() ?? parameter.value);
  });
  const suffix = createElement('span', { className: 'unit' }, unit.replace('deg', '°').replace('m2', 'm²'));
  if (key.endsWith('seed')) {
    const onclick = () => set(Math.floor(Math.random() * 100000));
    const shuffle = createElement('button', { type: 'button', className: 'small', onclick }, 'Shuffle');
    return { elements: [shuffle, field], show: (value) => setFieldText(field, formatValue(value)) };
  }
  const scale = type === 'whole' ? { getPosition: Number, getValue: Number } : createSliderScale(parameter);
  const [first, last] = [min, max].map((end) => String(Math.round(scale.getPosition(end))));
  const slider = createElement('input', { type: 'range', name: key, min: first, max: last, ariaLabel: formatTitle(key.split('.')[1]) });
  slider.oninput = () => set(scale.getValue(slider.valueAsNumber));
  return {
    elements: unit ? [field, suffix, slider] : [field, slider],
    show(value) {
      setFieldText(field, formatValue(value));
      setSliderValue(slider, scale.getPosition(Number(value)));
      slider.ariaValueText = `${formatValue(value)} ${unit}`;
    },
  };
}

/**
 * @param {Parameter} parameter
 * @param {Binding} binding
 * @returns {Widget}
 */
function createWidget(parameter, binding) {
  const { key: id, type, choices } = parameter;
  if (type === 'color') {
    const input = createElement('input', { id, type: 'color' });
    input.oninput = () => binding.set([1, 3, 5].map((offset) => parseInt(input.value.slice(offset, offset + 2), 16) / 255));
    return { elements: [input], show: (value) => (input.value = formatHexColor([value].flat())) };
  }
  if (type === 'switch') {
    const input = createElement('input', { id, type: 'checkbox', role: 'switch' });
    input.addEventListener('change', () => binding.set(Number(input.checked)));
    return { elements: [input], show: (value) => (input.checked = value === 1) };
  }
  if (!choices) return createNumberWidget(parameter, binding);
  const options = choices.map((choice) => createElement('option', {}, formatTitle(choice)));
  const select = createElement('select', { id }, ...options);
  select.addEventListener('change', () => binding.set(select.selectedIndex));
  return { elements: [select], show: (value) => (select.selectedIndex = Number(value)) };
}

/**
 * Returns a row for a live parameter, and the function that updates it.
 * @param {Parameter} parameter
 * @param {Binding} binding
 */
export function createLiveRow(parameter, binding) {
  const name = formatTitle(parameter.key.split('.')[1]);
  const widget = createWidget(parameter, binding);
  const label = createElement('label', { htmlFor: parameter.key }, name);
  const row = createElement('div', { className: 'row', title: parameter.help }, label, ...widget.elements);
  let lastValue = parameter.value;
  const toggle = createElement('input', { type: 'checkbox', role: 'switch', ariaLabel: `Use ${name.toLowerCase()}` });
  toggle.onchange = () => binding.set(toggle.checked ? lastValue : null);
  if (parameter.flag) label.after(toggle);
  for (const element of widget.elements) element.ariaDescription = parameter.help;
  const exported = String(parameter.is_set ? parameter.value : null);
  const update = () => {
    const value = binding.get();
    lastValue = value ?? (parameter.type === 'color' ? lastValue : Math.max(Number(lastValue), parameter.min));
    toggle.checked = value !== null;
    row.classList.toggle('unset', value === null);
    row.classList.toggle('changed', String(value) !== exported);
    widget.show(lastValue);
  };
  return { row, update };
}

/**
 * A row for a parameter that only a new export can change.
 * @param {Parameter} parameter
 */
export function createFixedRow({ key, type, value, unit, choices, is_set, has_keyframes, help }) {
  const formatted = Array.isArray(value) ? formatHexColor(value) : (choices?.[value] ?? `${value}${unit === 'deg' ? '°' : ` ${unit}`}`);
  const text = has_keyframes ? 'keyframed' : !is_set ? 'none' : type === 'texture' || type === 'date' ? 'set' : formatted;
  const title = `${help}. To change it, edit the scene file and export again.`;
  const name = createElement('span', { className: 'name' }, formatTitle(key.split('.')[1]));
  return createElement('div', { className: 'row fixed', title }, name, createElement('span', { className: 'tag' }, text));
}

/**
 * Returns the element with this `id`, which must be of `type`.
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function getElement(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no element with the id ${id}`);
}

/**
 * Creates an element. String children are inserted as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node|string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Sets a slider's value, and the filled fraction of its track.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function setSliderValue(slider, value) {
  slider.valueAsNumber = value;
  const [min, max] = [Number(slider.min), Number(slider.max)];
  slider.style.setProperty('--fraction', String((slider.valueAsNumber - min) / (max - min)));
}

/**
 * Shows a value in a field, unless the user is typing there.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
export function setFieldText(field, text) {
  if (document.activeElement !== field && field.value !== text) field.value = text;
}

/** @param {string} name */
export function formatTitle(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

/** @param {number[]} color sRGB values from 0 to 1. */
export function formatHexColor(color) {
  return `#${color.map((c) => Math.round(255 * Math.min(c, 1)).toString(16).padStart(2, '0')).join('')}`;
}

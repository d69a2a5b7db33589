// Builds elements. A string only ever becomes a text node or the value of an attribute, never markup.

/** @typedef {Node|string|false|null|undefined} Content */
/** @typedef {Object<string, string|number>} Attributes */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Content|Content[])[]} contents
 */
function furnish(node, attributes, contents) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const content of contents.flat()) {
    if (content) node.append(content);
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} name
 * @param {Attributes} attributes
 * @param {...(Content|Content[])} contents Those that are empty or false are left out.
 */
export function element(name, attributes = {}, ...contents) {
  return furnish(document.createElement(name), attributes, contents);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} name
 * @param {Attributes} attributes
 * @param {...(Content|Content[])} contents
 */
export function shape(name, attributes = {}, ...contents) {
  return furnish(document.createElementNS('http://www.w3.org/2000/svg', name), attributes, contents);
}

/**
 * Replaces what a node holds.
 * @param {Element} node
 * @param {...(Content|Content[])} contents
 */
export function refill(node, ...contents) {
  node.replaceChildren();
  furnish(node, {}, contents);
}

/** @param {string} name The id of a part of the page, without the slash that keeps it apart from the ids of items. */
export function partOfPage(name) {
  const part = document.getElementById(`/${name}`);
  if (!part) throw new Error(`the page has no ${name}`);
  return part;
}

/**
 * @param {string} status The class that gives its symbol and colour.
 * @param {string} text
 */
export function badge(status, text = status) {
  return element('span', {class: `badge ${status}`}, text);
}

/** @param {string} text */
export function tag(text) {
  return element('span', {class: 'tag'}, text);
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action) {
  const node = element('button', {type: 'button'}, text);
  node.addEventListener('click', action);
  return node;
}

/**
 * @param {string} label
 * @param {[string, string][]} options Values and their texts.
 */
export function choice(label, options) {
  const select =
      element('select', {name: label.toLowerCase()}, options.map(([value, text]) => element('option', {value}, text)));
  return {select, label: element('label', {}, element('span', {}, label), select)};
}

/**
 * @param {Content[]} headings
 * @param {HTMLTableRowElement[]} rows
 */
export function sheet(headings, rows) {
  const head = element('tr', {}, headings.map(text => text !== false && element('th', {scope: 'col'}, text)));
  return element('div', {class: 'sheet'}, element('table', {}, element('thead', {}, head), element('tbody', {}, rows)));
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString('en-US');
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

// Shows a long list a part at a time, and always says how much more there is.

import {button, element, grouped} from './dom.js';

/** Buttons that turn pages, and a line that says which is shown. */
export class Pager {
  /**
   * @param {string} noun What is counted, in the plural.
   * @param {number} size
   * @param {() => void} onTurn
   */
  constructor(noun, size, onTurn) {
    this.noun = noun;
    this.size = size;
    this.start = 0;
    this.total = 0;
    /** @type {(text: string, start: () => number) => HTMLButtonElement} */
    const turner = (text, start) => button(text, () => {
      this.start = start();
      onTurn();
    });
    this.backward = [turner('First', () => 0), turner('Previous', () => this.start - size)];
    this.forward = [turner('Next', () => this.start + size), turner('Last', () => this.lastStart())];
    this.position = element('span', {role: 'status'});
    this.node = element('div', {class: 'pager'}, this.position, this.backward, this.forward);
  }

  lastStart() {
    return Math.max(0, Math.ceil(this.total / this.size) - 1) * this.size;
  }

  /**
   * The present page of a list.
   * @template T
   * @param {T[]} list
   */
  pageOf(list) {
    this.total = list.length;
    this.start = Math.max(0, Math.min(this.start, this.lastStart()));
    const end = Math.min(this.start + this.size, this.total);
    // A button that is really disabled would lose the keyboard's focus.
    for (const each of this.backward) each.setAttribute('aria-disabled', String(this.start === 0));
    for (const each of this.forward) each.setAttribute('aria-disabled', String(end === this.total));
    this.position.textContent = `${this.noun} ${grouped(this.start + 1)} to ${grouped(end)} of ${grouped(this.total)}`;
    this.node.hidden = this.total <= this.size;
    return list.slice(this.start, end);
  }
}

const firstPortion = 50;
const laterPortion = 1000;

/**
 * Appends the first elements of a list to a node, and gives a line that counts the others and offers them.
 * @template T
 * @param {Element} node
 * @param {T[]} list
 * @param {(entry: T) => Node} render
 */
export function appendInPortions(node, list, render) {
  const count = element('span');
  const rest = element('p', {class: 'omission'}, count, button('Show more', () => append(laterPortion)));
  let shown = 0;
  /** @param {number} portion */
  function append(portion) {
    node.append(...list.slice(shown, shown + portion).map(render));
    shown = Math.min(shown + portion, list.length);
    count.textContent = `${grouped(list.length - shown)} more are not shown. `;
    rest.hidden = shown === list.length;
  }
  append(firstPortion);
  return rest;
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} size
 */
export function inBlocks(list, size) {
  const blocks = [];
  for (let start = 0; start < list.length; start += size) blocks.push(list.slice(start, start + size));
  return blocks;
}

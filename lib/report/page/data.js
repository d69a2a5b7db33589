// The data that page_data.cpp writes, and ways to look things up in it. Items, links, rows and grounds are positions
// in their columns, and -1 is none. A row is one requirement in one variant; a ground is what bears on a row directly.

import {badge, element, partOfPage} from './dom.js';

/** @typedef {{comparison: string, value: number}} Limit */
/** @typedef {{name: string, definition: string, value: ?number, limits: Limit[]}} Measure */
/** @typedef {{times: number[], values: (?number)[], samples: number}} Curve */
/** @typedef {{name: string, kind: string, limits: Limit[], whole: Curve, closeUp: Curve}} Signal */
/** @typedef {{kind: string, time: number, remark: string}} Mark */
/** @typedef {{item: number, status: number, details: string[], measures: Measure[]}} Case */

/**
 * @typedef {object} Plot
 * @property {string} source
 * @property {string} run
 * @property {string} subject
 * @property {string} statement
 * @property {string} verdict
 * @property {string} explanation
 * @property {number[]} requirements
 * @property {Measure[]} measures
 * @property {Mark[]} marks
 * @property {Signal[]} signals
 * @property {string[]} signalsLeftOut
 */

/**
 * @typedef {object} Items
 * @property {string[]} id
 * @property {number[]} kind -1 for an id that only a link names.
 * @property {string[]} title
 * @property {string[]} text
 * @property {string[]} formal
 * @property {number[]} english In Data.texts, like the next four.
 * @property {number[]} set
 * @property {number[]} variant
 * @property {number[]} file
 * @property {Object<number, number[]|undefined>} attributes Names and values in turn.
 * @property {number[]} line
 */

/**
 * @typedef {object} Data
 * @property {string[]} statuses Worst first.
 * @property {string[]} kinds
 * @property {string[]} linkTypes
 * @property {string[]} reasons Phrases in which {} stands for an id.
 * @property {string[]} variants
 * @property {string[]} texts
 * @property {Items} items
 * @property {Record<'type'|'from'|'to'|'suspect', number[]>} links
 * @property {Record<'item'|'variant'|'status'|'implementation', number[]> &
 *            Record<'reason'|'at'|'source'|'via'|'groundsEnd', number[]>} rows
 * @property {Record<'status'|'reason'|'source'|'kind'|'detail', number[]>} grounds
 * @property {Case[]} cases
 * @property {Plot[]} plots
 * @property {{source: string, remark: string}[]} plotRemarks
 */

/** @type {Data} */
export const data = JSON.parse(partOfPage('data').textContent || '');
export const {items, links, rows, grounds, texts, variants} = data;
export const hasVariants = variants[0] !== '';

/**
 * @param {number} start
 * @param {number} end
 */
export function range(start, end) {
  const numbers = [];
  for (let number = start; number < end; ++number) numbers.push(number);
  return numbers;
}

/**
 * For each item, the positions at which a column names it.
 * @param {number[]} column
 * @returns {(item: number) => number[]}
 */
function indexByItem(column) {
  const first = new Int32Array(items.id.length).fill(-1);
  const next = new Int32Array(column.length);
  for (let position = column.length - 1; position >= 0; --position) {
    next[position] = first[column[position]];
    first[column[position]] = position;
  }
  return item => {
    const positions = [];
    for (let position = first[item]; position >= 0; position = next[position]) positions.push(position);
    return positions;
  };
}

export const rowsOf = indexByItem(rows.item);
export const linksTo = indexByItem(links.to);
export const linksFrom = indexByItem(links.from);

/** The items that have a status, in the order of their documents. */
export const requirements = [...new Set(rows.item)];

/**
 * @param {number} item
 * @param {number} variant
 */
export function rowIn(item, variant) {
  return rowsOf(item).find(row => rows.variant[row] === variant);
}

/** @param {number} row */
export function groundsOf(row) {
  return range(row > 0 ? rows.groundsEnd[row - 1] : 0, rows.groundsEnd[row]);
}

/**
 * What a source shows of a requirement, worst first.
 * @param {number[]} ofRows The requirement's rows.
 * @param {number} source
 */
export function groundsFrom(ofRows, source) {
  return ofRows.flatMap(groundsOf)
      .filter(ground => grounds.source[ground] === source)
      .sort((left, right) => grounds.status[left] - grounds.status[right]);
}

/** @param {number} status */
export function statusBadge(status) {
  return badge(data.statuses[status]);
}

/** @param {number} status */
export function isMet(status) {
  return status >= data.statuses.indexOf('justified');
}

/** @param {number} item */
export function itemLink(item) {
  return element('a', {href: `#${encodeURIComponent(items.id[item])}`}, items.id[item]);
}

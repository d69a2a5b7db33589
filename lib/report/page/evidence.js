// The status of one requirement, and the evidence for it.

import {causeDetail, causePath, reasonPhrase} from './cause.js';
import {data, grounds, groundsOf, rows, statusBadge, texts, variants} from './data.js';
import {element, sheet, tag} from './dom.js';
import {appendInPortions} from './pager.js';

/** @typedef {{position: number, names: string[]}} Merged A row or a ground, and the variants in which it is alike. */

/**
 * Worst first. What is alike in several variants comes once.
 * @param {{position: number, row: number}[]} entries
 * @param {number[]} statuses By position.
 * @param {(position: number) => string} keyOf
 */
function mergeVariants(entries, statuses, keyOf) {
  /** @type {Map<string, Merged>} */
  const merged = new Map();
  for (const {position, row} of entries) {
    const key = keyOf(position);
    const entry = merged.get(key) || {position, names: []};
    entry.names.push(variants[rows.variant[row]]);
    merged.set(key, entry);
  }
  return [...merged.values()].sort((left, right) => statuses[left.position] - statuses[right.position]);
}

/**
 * @param {number} status
 * @param {string[]} names Of variants.
 * @param {import('./dom.js').Content[]} phrase
 * @param {string[]} remarks
 */
function findingRow(status, names, phrase, remarks) {
  const tags = names.filter(Boolean).flatMap(name => [' ', tag(name)]);
  return element(
      'tr', {}, element('td', {class: 'status'}, statusBadge(status)),
      element('td', {}, phrase, tags, remarks.filter(Boolean).map(remark => element('small', {}, remark))));
}

/** @param {number[]} ownRows */
export function statusSection(ownRows) {
  const keyOf = (/** @type {number} */ row) => [rows.status[row], rows.implementation[row], causePath(row).textContent,
                                                rows.via[row] >= 0 && causeDetail(row)]
                                                   .join();
  const lines =
      mergeVariants(ownRows.map(row => ({position: row, row})), rows.status, keyOf).map(({position: row, names}) => {
        const implementation = data.statuses[rows.implementation[row]];
        return findingRow(rows.status[row], names, [causePath(row)], [
          rows.via[row] >= 0 ? causeDetail(row) : '',
          implementation === 'passed' ? 'Implemented' : `Implementation: ${implementation}`,
        ]);
      });
  return element('section', {}, element('h3', {}, 'Status'), sheet(['Status', 'Path to the cause'], lines));
}

/** @param {number[]} ownRows */
export function evidenceSection(ownRows) {
  const entries = ownRows.flatMap(
      row => groundsOf(row).filter(ground => grounds.source[ground] >= 0).map(position => ({position, row})));
  const merged =
      mergeVariants(entries, grounds.status, ground => Object.values(grounds).map(column => column[ground]).join());
  const heading = element('h3', {}, 'Evidence');
  if (!merged.length) return element('section', {}, heading, element('p', {class: 'aside'}, 'It has none of its own.'));
  const table = sheet(['Result', 'What was found'], []);
  const rest = appendInPortions(table.getElementsByTagName('tbody')[0], merged, ({position: ground, names}) => {
    const kind = texts[grounds.kind[ground]];
    const phrase = [
      ...reasonPhrase(grounds.reason[ground], grounds.source[ground]),
      kind && element('span', {class: 'aside'}, ` (${kind})`)
    ];
    return findingRow(grounds.status[ground], names, phrase, [texts[grounds.detail[ground]]]);
  });
  return element('section', {}, heading, table, rest);
}

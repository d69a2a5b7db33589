// The status of one requirement, and the evidence for it.

import {causeDetail, causePath, reasonPhrase} from './cause.js';
import {data, grounds, groundsOf, hasVariants, rows, statusBadge, texts, variants} from './data.js';
import {element, sheet} from './dom.js';
import {appendInPortions} from './pager.js';

/** @param {number[]} ownRows */
export function statusSection(ownRows) {
  const lines = ownRows.map(row => {
    const implementation = data.statuses[rows.implementation[row]];
    return element(
        'tr', {}, hasVariants && element('th', {scope: 'row'}, variants[rows.variant[row]]),
        element('td', {class: 'status'}, statusBadge(rows.status[row])),
        element('td', {}, causePath(row), rows.via[row] >= 0 && element('small', {}, causeDetail(row))),
        element('td', {class: 'status'}, implementation === 'passed' ? 'implemented' : implementation));
  });
  return element(
      'section', {}, element('h3', {}, 'Status'),
      sheet([hasVariants && 'Variant', 'Status', 'Path to the cause', 'Implementation'], lines));
}

/**
 * The grounds of some rows, worst first. One that is the same in several variants comes once.
 * @param {number[]} ownRows
 */
function mergedGrounds(ownRows) {
  /** @type {Map<string, {ground: number, names: string[]}>} */
  const merged = new Map();
  for (const row of ownRows) {
    for (const ground of groundsOf(row).filter(each => grounds.source[each] >= 0)) {
      const key = Object.values(grounds).map(column => column[ground]).join();
      const entry = merged.get(key) || {ground, names: []};
      entry.names.push(variants[rows.variant[row]]);
      merged.set(key, entry);
    }
  }
  return [...merged.values()].sort((left, right) => grounds.status[left.ground] - grounds.status[right.ground]);
}

/** @param {number[]} ownRows */
export function evidenceSection(ownRows) {
  const merged = mergedGrounds(ownRows);
  const heading = element('h3', {}, 'Evidence');
  if (!merged.length) return element('section', {}, heading, element('p', {class: 'aside'}, 'It has none of its own.'));
  const table = sheet(['Result', 'What was found', 'Kind', hasVariants && 'Variant'], []);
  const rest = appendInPortions(
      table.getElementsByTagName('tbody')[0], merged,
      ({ground, names}) => element(
          'tr', {}, element('td', {class: 'status'}, statusBadge(grounds.status[ground])),
          element(
              'td', {}, reasonPhrase(grounds.reason[ground], grounds.source[ground]),
              element('small', {}, texts[grounds.detail[ground]])),
          element('td', {}, texts[grounds.kind[ground]]), hasVariants && element('td', {}, names.join(', '))));
  return element('section', {}, heading, table, rest);
}

// The table of requirements.

import {causeDetail, causePath} from './cause.js';
import {hasVariants, itemLink, items, rowIn, rows, statusBadge, variants} from './data.js';
import {element, sheet, tag} from './dom.js';
import {rowsShown, urgencyOf} from './filter.js';

/** With more variants, they share one column. */
const mostVariantColumns = 4;

/**
 * @param {number} item
 * @param {number[]} shownVariants
 */
function statusCells(item, shownVariants) {
  if (shownVariants.length > mostVariantColumns) {
    const lines = rowsShown(item, shownVariants)
                      .map(row => element('div', {}, statusBadge(rows.status[row]), ' ', variants[rows.variant[row]]));
    return [element('td', {class: 'status'}, lines)];
  }
  return shownVariants.map(variant => {
    const row = rowIn(item, variant);
    return element(
        'td', {class: 'status', 'data-label': variants[variant]},
        row === undefined ? element('span', {class: 'aside'}, 'does not apply') : statusBadge(rows.status[row]));
  });
}

/**
 * @param {number} item
 * @param {number[]} shownVariants
 */
function requirementRow(item, shownVariants) {
  const shown = rowsShown(item, shownVariants);
  const worst = shown.reduce((left, right) => urgencyOf(right) < urgencyOf(left) ? right : left);
  const isSameInAll =
      shown.every(row => rows.reason[row] === rows.reason[worst] && rows.source[row] === rows.source[worst]);
  const wording = element(
      'td', {class: 'wording'}, items.title[item] && element('strong', {}, items.title[item]),
      element('span', {class: 'clipped'}, items.text[item] || items.formal[item]));
  const why = element(
      'td', {class: 'why'}, !isSameInAll && [tag(variants[rows.variant[worst]]), ' '], causePath(worst, 0),
      element('small', {class: 'clipped'}, causeDetail(worst)));
  return element(
      'tr', {}, element('th', {scope: 'row'}, itemLink(item)), wording, statusCells(item, shownVariants), why);
}

/**
 * @param {number[]} listed
 * @param {number[]} shownVariants
 */
export function requirementTable(listed, shownVariants) {
  if (!listed.length) return element('p', {class: 'empty'}, 'No requirement matches.');
  const hasColumnEach = hasVariants && shownVariants.length <= mostVariantColumns;
  const statusHeadings = hasColumnEach ? shownVariants.map(variant => variants[variant]) : ['Status'];
  const table =
      sheet(['Id', 'Requirement', ...statusHeadings, 'Why'], listed.map(item => requirementRow(item, shownVariants)));
  table.classList.add('requirements');
  return table;
}

// Paper has no buttons. So for printing, the pages of the table and the matrix are laid out in full, and the details of
// the requirements follow. Whatever is left out is counted.

import {data, items, requirements} from './data.js';
import {itemDetail} from './detail.js';
import {counted, element, grouped, partOfPage} from './dom.js';
import {requirementTable} from './table.js';

const mostRowsPrinted = 2000;
const mostDetailsPrinted = 200;

/**
 * @param {number} most
 * @param {number} total
 */
function printLimitNote(most, total) {
  return total > most &&
      element(
             'p', {class: 'omission'},
             `Only the first ${grouped(most)} of ${counted(total, 'requirement')} are printed here. `,
             'Filter the list to print others; the report in CSV has every status.');
}

/**
 * The details of requirements and, if `isWhole`, of each case with a plot that none of them shows.
 * @param {number[]} listed
 * @param {boolean} isWhole
 */
function printedDetails(listed, isWhole) {
  /** @type {Map<import('./data.js').Plot, string>} */
  const drawn = new Map();
  const detailOf = (/** @type {number} */ item) => itemDetail(item, plot => {
    const elsewhere = drawn.get(plot) || '';
    drawn.set(plot, elsewhere || items.id[item]);
    return elsewhere;
  });
  const details = listed.map(detailOf);
  const others = isWhole ? data.plots.filter(plot => !drawn.has(plot)).map(plot => items.id.indexOf(plot.source)) : [];
  return [...details, ...[...new Set(others)].filter(item => item >= 0).map(detailOf)];
}

export function removePrintedParts() {
  for (const part of Array.from(document.querySelectorAll('.on-paper'))) part.remove();
}

/**
 * @param {import('./filter.js').Selection} selection
 * @param {import('./matrix.js').Matrix} matrix
 */
export function addPrintedParts(selection, matrix) {
  removePrintedParts();
  const total = selection.items.length;
  const listed = selection.items.slice(0, mostRowsPrinted);
  const filterNote = () =>
      selection.description &&
      element(
          'p', {class: 'omission'},
          `Filtered by ${selection.description}: ${grouped(total)} of ${counted(requirements.length, 'requirement')}.`);
  const paper = {class: 'on-paper'};
  partOfPage('requirements')
      .append(element(
          'div', paper, filterNote(), printLimitNote(mostRowsPrinted, total),
          requirementTable(listed, selection.variants)));
  partOfPage('matrix').append(element('div', paper, printLimitNote(mostRowsPrinted, total), matrix.forPrint(listed)));
  partOfPage('report').append(element(
      'section', {class: 'on-paper details'}, element('h2', {}, 'Details'), filterNote(),
      printLimitNote(mostDetailsPrinted, total),
      printedDetails(listed.slice(0, mostDetailsPrinted), !selection.description)));
}

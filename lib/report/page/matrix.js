// The trace matrix. Its columns are only the items that link to the rows in view, so it stays dense at any size.

import {data, grounds, groundsFrom, itemLink, items, links, linksTo} from './data.js';
import {choice, element, refill} from './dom.js';
import {rowsShown} from './filter.js';
import {inBlocks, Pager} from './pager.js';

/** @typedef {import('./filter.js').Selection} Selection */

const matrixRows = 50;
const matrixColumns = 30;

/** @type {Object<string, string>} */
const matrixTitles = {
  verify: 'verified by',
  implement: 'implemented by',
  derive: 'derived requirements',
  refine: 'refined by',
  allocate: 'allocated to',
  other: 'other links',
  nest: 'nested items',
};

/**
 * A Verify link shows the worst that its source shows in these variants. Any other is only there, or suspect.
 * @param {number} link
 * @param {number[]} shownVariants
 */
function matrixMark(link, shownVariants) {
  if (data.linkTypes[links.type[link]] !== 'verify') {
    return links.suspect[link] ? {style: 'stale', text: 'suspect'} : {style: 'linked', text: 'linked'};
  }
  const [worst] = groundsFrom(rowsShown(links.to[link], shownVariants), links.from[link]);
  const status = worst === undefined ? 'linked' : data.statuses[grounds.status[worst]];
  return {style: status, text: status};
}

export class Matrix {
  constructor() {
    const present = new Set(links.type);
    const types =
        Object.keys(matrixTitles).filter(type => type === 'verify' || present.has(data.linkTypes.indexOf(type)));
    const {select, label} = choice('Links', types.map(type => [type, matrixTitles[type]]));
    this.type = select;
    select.addEventListener('change', () => this.show(this.selection));
    /** @type {Selection} */
    this.selection = {items: [], variants: [], description: ''};
    this.rowPager = new Pager('Rows', matrixRows, () => {
      this.columnPager.start = 0;
      this.draw();
    });
    this.columnPager = new Pager('Columns', matrixColumns, () => this.draw());
    this.grid = element('div');
    this.node = element(
        'div', {class: 'on-screen'},
        element('div', {class: 'controls'}, label, this.rowPager.node, this.columnPager.node), this.grid);
  }

  /** @param {Selection} selection */
  show(selection) {
    this.selection = selection;
    this.rowPager.start = this.columnPager.start = 0;
    this.draw();
  }

  draw() {
    const listed = this.rowPager.pageOf(this.selection.items);
    const sources = this.columnPager.pageOf(this.sourcesOf(listed));
    refill(this.grid, this.caption(), listed.length > 0 && this.block(listed, sources));
  }

  /**
   * All the links of some requirements, in blocks that fit a page.
   * @param {number[]} listed
   */
  forPrint(listed) {
    const blocks = inBlocks(listed, matrixRows).flatMap(part => {
      const [first, ...others] = inBlocks(this.sourcesOf(part), matrixColumns);
      const linkedTo = (/** @type {number[]} */ sources) =>
          part.filter(item => this.linksOf(item).some(link => sources.includes(links.from[link])));
      return [this.block(part, first || []), ...others.map(sources => this.block(linkedTo(sources), sources))];
    });
    return [this.caption(), ...blocks];
  }

  caption() {
    const {description} = this.selection;
    const marks = this.type.value === 'verify' ? ' A mark is the worst result in the variants shown.' : '';
    const rowsText = description ? `the requirements with ${description}` : 'the requirements';
    return element('p', {class: 'lead'}, `Rows: ${rowsText}. Columns: ${matrixTitles[this.type.value]}.${marks}`);
  }

  /** @param {number} item */
  linksOf(item) {
    const type = data.linkTypes.indexOf(this.type.value);
    return linksTo(item).filter(link => links.type[link] === type);
  }

  /** @param {number[]} listed */
  sourcesOf(listed) {
    return [...new Set(listed.flatMap(item => this.linksOf(item).map(link => links.from[link])))];
  }

  /**
   * @param {number[]} listed
   * @param {number[]} sources
   */
  block(listed, sources) {
    /** @type {Map<string, string>} */
    const legend = new Map();
    const body = listed.map(item => {
      const own = this.linksOf(item);
      const linkFrom = new Map(own.map(link => [links.from[link], link]));
      const cells = sources.map(source => {
        const link = linkFrom.get(source);
        if (link === undefined) return element('td');
        const {style, text} = matrixMark(link, this.selection.variants);
        legend.set(text, style);
        const title = `${items.id[source]} to ${items.id[item]}: ${text}`;
        return element('td', {}, element('span', {class: `badge ${style}`, role: 'img', title, 'aria-label': text}));
      });
      const count = element('td', {class: 'count'}, own.length ? String(own.length) : 'none');
      return element(
          'tr', {},
          element('th', {scope: 'row'}, itemLink(item), ' ', element('span', {class: 'aside'}, items.title[item])),
          count, cells);
    });
    const head = element(
        'tr', {}, element('th', {scope: 'col'}, 'Requirement'), element('th', {scope: 'col'}, 'Links'),
        sources.map(
            source => element('th', {scope: 'col', class: 'turned', title: items.id[source]}, itemLink(source))));
    return element(
        'div', {class: 'matrix'},
        element('div', {class: 'sheet'}, element('table', {}, element('thead', {}, head), element('tbody', {}, body))),
        element(
            'p', {class: 'counts'},
            [...legend].map(([text, style]) => element('span', {class: `badge ${style}`}, text))));
  }
}

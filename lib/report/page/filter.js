// Which requirements are listed, and in what order.

import {data, hasVariants, isMet, items, requirements, rows, rowsOf, texts, variants} from './data.js';
import {choice, element} from './dom.js';

/**
 * @typedef {object} Selection
 * @property {number[]} items
 * @property {number[]} variants Those whose statuses are shown.
 * @property {string} description The filters in words; empty if there are none.
 */

/** @type {string[]} */
const searchTexts = [];

/** @param {string} text */
function folded(text) {
  return text.normalize('NFKC').toLowerCase();
}

/** @param {number} item */
function searchTextOf(item) {
  if (!searchTexts.length) searchTexts.length = items.id.length;
  if (!searchTexts[item]) {
    const values = (items.attributes[item] || []).filter((_, position) => position % 2 === 1).map(text => texts[text]);
    searchTexts[item] =
        folded([items.id[item], items.title[item], items.text[item], items.formal[item], ...values].join('\n'));
  }
  return searchTexts[item];
}

/**
 * The rows of a requirement in some variants.
 * @param {number} item
 * @param {number[]} shownVariants
 */
export function rowsShown(item, shownVariants) {
  return rowsOf(item).filter(row => shownVariants.includes(rows.variant[row]));
}

/**
 * The lower, the sooner a reader needs it: by status, and a cause before what only inherits from it.
 * @param {number} row
 */
export function urgencyOf(row) {
  return 2 * rows.status[row] + (rows.via[row] >= 0 ? 1 : 0);
}

/** @type {(names: string[]) => [string, string][]} */
const asOptions = names => names.map(name => [name, name]);

/** The controls above the table. Their state can be kept in the page's address. */
export class Filter {
  /** @param {() => void} onChange */
  constructor(onChange) {
    const sets = [...new Set(requirements.map(item => texts[items.set[item]]))].filter(Boolean);
    const search = element('input', {type: 'search', name: 'search', placeholder: 'Id, text or attribute'});
    const status = choice('Status', [['', 'any'], ['unmet', 'not met'], ...asOptions(data.statuses)]);
    const variant = choice('Variant', [['', 'all'], ...asOptions(hasVariants ? variants : [])]);
    const set = choice('Set', [['', 'all'], ...asOptions(sets)]);
    const order = choice('Order', [['', 'worst first'], ['document', 'as written']]);
    this.fields = {search, status: status.select, variant: variant.select, set: set.select, order: order.select};
    this.node = element(
        'div', {class: 'controls', role: 'search'},
        element('label', {class: 'wide'}, element('span', {}, 'Search'), search), status.label,
        hasVariants && variant.label, sets.length > 1 && set.label, order.label);
    search.addEventListener('input', onChange);
    for (const each of [status, variant, set, order]) each.select.addEventListener('change', onChange);
  }

  /** The state, as the query of an address. */
  query() {
    const values = Object.entries(this.fields).map(([name, field]) => [name, field.value]);
    return new URLSearchParams(values.filter(([, value]) => value)).toString();
  }

  /** @param {string} query */
  restore(query) {
    const parameters = new URLSearchParams(query);
    for (const [name, field] of Object.entries(this.fields)) field.value = parameters.get(name) || '';
  }

  /** @returns {Selection} */
  select() {
    const {search, status, variant, set, order} = this.fields;
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const setName = set.value;
    const isShown = variants.map(name => !variant.value || name === variant.value);
    const isWanted = data.statuses.map(
        (name, rank) => !status.value || status.value === name || (status.value === 'unmet' && !isMet(rank)));

    const none = 2 * data.statuses.length;
    const urgency = new Uint8Array(items.id.length).fill(none);
    rows.item.forEach((item, row) => {
      if (isShown[rows.variant[row]] && isWanted[rows.status[row]])
        urgency[item] = Math.min(urgency[item], urgencyOf(row));
    });
    const chosen = requirements.filter(
        item => urgency[item] < none && (!setName || texts[items.set[item]] === setName) &&
            words.every(word => searchTextOf(item).includes(word)));
    if (!order.value) chosen.sort((left, right) => urgency[left] - urgency[right]);

    const filters = [search, status, variant, set].filter(field => field.value.trim());
    return {
      items: chosen,
      variants: variants.map((_, position) => position).filter(position => isShown[position]),
      description: filters.map(field => `${field.name} “${field.value}”`).join(', '),
    };
  }
}

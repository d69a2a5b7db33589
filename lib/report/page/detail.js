// All that the report knows of one item.

import {data, grounds, groundsOf, items, rowsOf, statusBadge, texts} from './data.js';
import {element} from './dom.js';
import {evidenceSection, statusSection} from './evidence.js';
import {linkSection} from './links.js';
import {appendInPortions, inBlocks} from './pager.js';
import {measureTable, plotSection} from './plot.js';

/** @param {[string, import('./dom.js').Content][]} facts Those with no value are left out. */
function factList(facts) {
  const entries = facts.filter(([, value]) => value)
                      .flatMap(([name, value]) => [element('dt', {}, name), element('dd', {class: 'verbatim'}, value)]);
  return entries.length > 0 && element('dl', {class: 'facts'}, entries);
}

/**
 * An English rendering is wrapped paragraphs under headings, with expressions between backquotes. Any other text is
 * shown as it is.
 * @param {string} text
 */
function englishRendering(text) {
  const paragraphs = text.replace(/\n {3,}/g, ' ').trimEnd().split('\n').map(line => /^ {2}([^:]+): *(.*)$/.exec(line));
  const withCode = (/** @type {string} */ words) =>
      words.split('`').map((part, position) => position % 2 ? element('code', {}, part) : part);
  if (!paragraphs.every(Boolean)) return text;
  return factList(paragraphs.flatMap(match => match ? [[match[1], element('span', {}, withCode(match[2]))]] : []));
}

/** @param {number} item */
function detailHeader(item) {
  const kind = items.kind[item] < 0 ? 'no item has this id' : data.kinds[items.kind[item]];
  const variant = texts[items.variant[item]];
  const place = texts[items.file[item]] + (items.line[item] > 0 ? `, line ${items.line[item]}` : '');
  const set = texts[items.set[item]];
  const labels = [kind, set && `set ${set}`, variant && `variant ${variant}`, texts[items.file[item]] && place];
  return element(
      'header', {}, element('h2', {}, items.id[item], ' ', element('span', {}, items.title[item])),
      element('p', {class: 'aside'}, labels.filter(Boolean).join(' · ')));
}

/** @param {import('./data.js').Case} one */
function caseSection(one) {
  const list = element('ul', {class: 'notes'});
  const rest = appendInPortions(list, one.details, detail => element('li', {}, detail));
  return element(
      'section', {}, element('h3', {}, 'Outcome of the case ', statusBadge(one.status)),
      one.details.length > 0 && [list, rest], measureTable(one.measures));
}

/**
 * @param {number} item
 * @param {(plot: import('./data.js').Plot) => string} drawnUnder See plotSection.
 */
export function itemDetail(item, drawnUnder = () => '') {
  const id = items.id[item];
  const ownRows = rowsOf(item);
  const asCase = data.cases.find(one => one.item === item);
  const sources = new Set([item, ...ownRows.flatMap(groundsOf).map(ground => grounds.source[ground])]);
  const plots = data.plots.filter(plot => plot.source === id || plot.requirements.includes(item));
  const attributes =
      factList(inBlocks(items.attributes[item] || [], 2).map(([name, value]) => [texts[name], texts[value]]));
  return element(
      'article', {class: 'detail'}, detailHeader(item),
      items.text[item] && items.text[item] !== items.formal[item] &&
          element('p', {class: 'statement verbatim'}, items.text[item]),
      factList([
        ['Formal text', items.formal[item] && element('code', {}, items.formal[item])],
        ['In English', englishRendering(texts[items.english[item]])]
      ]),
      ownRows.length > 0 && [statusSection(ownRows), evidenceSection(ownRows)], asCase && caseSection(asCase),
      plotSection(plots, [...sources].map(source => items.id[source]), drawnUnder), linkSection(item),
      attributes && element('section', {}, element('h3', {}, 'Attributes'), attributes));
}

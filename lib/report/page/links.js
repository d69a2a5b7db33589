// The links of one item.

import {data, grounds, groundsFrom, itemLink, items, links, linksFrom, linksTo, rows, rowsOf, statusBadge, variants} from './data.js';
import {badge, element} from './dom.js';
import {appendInPortions} from './pager.js';

/**
 * What a link of each type is called at the item that it starts from, and at the one that it points to.
 * @type {Object<string, [string, string]>}
 */
const linkTitles = {
  derive: ['Derived from', 'Derived from it'],
  refine: ['Refines', 'Refined by'],
  nest: ['Nested under', 'Nested under it'],
  verify: ['Verifies', 'Verified by'],
  implement: ['Implements', 'Implemented by'],
  allocate: ['Takes on', 'Allocated to'],
  other: ['Links to', 'Linked from'],
};

/**
 * The status of a requirement, with the variants if they differ.
 * @param {number} item
 */
function statusesOf(item) {
  const own = rowsOf(item);
  const statuses = [...new Set(own.map(row => rows.status[row]))].sort((left, right) => left - right);
  return statuses.map(status => {
    const names = own.filter(row => rows.status[row] === status).map(row => variants[rows.variant[row]]);
    const name = data.statuses[status];
    return badge(name, statuses.length > 1 ? `${name}: ${names.join(', ')}` : name);
  });
}

/**
 * A Verify link shows what its own source found, and any other the status of its far end.
 * @param {number} link
 * @param {number} other The far end.
 */
function linkEntry(link, other) {
  const isVerify = data.linkTypes[links.type[link]] === 'verify';
  const found = isVerify ? groundsFrom(rowsOf(links.to[link]), links.from[link]).slice(0, 1) : [];
  return element(
      'li', {}, itemLink(other), items.title[other] && element('span', {}, items.title[other]),
      isVerify ? found.map(ground => statusBadge(grounds.status[ground])) : statusesOf(other),
      items.kind[other] < 0 && badge('failed', 'no such item'),
      links.suspect[link] === 1 && badge('stale', 'suspect link'));
}

/** @param {number} item */
export function linkSection(item) {
  // The evidence of a requirement has its Verify links.
  const incoming = linksTo(item).filter(link => data.linkTypes[links.type[link]] !== 'verify' || !rowsOf(item).length);
  const sides = [{own: linksFrom(item), ends: links.to}, {own: incoming, ends: links.from}];
  const groups = Object.entries(linkTitles).flatMap(([type, titles]) => sides.flatMap(({own, ends}, side) => {
    const ofType = own.filter(link => data.linkTypes[links.type[link]] === type);
    if (!ofType.length) return [];
    const list = element('ul');
    const rest = appendInPortions(list, ofType, link => linkEntry(link, ends[link]));
    return [element('dt', {}, titles[side]), element('dd', {}, list, rest)];
  }));
  return groups.length > 0 &&
      element('section', {}, element('h3', {}, 'Links'), element('dl', {class: 'facts'}, groups));
}

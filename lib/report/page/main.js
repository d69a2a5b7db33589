// Puts the page together, and keeps it in step with its address:
// #ID opens an item, #/SECTION goes to a section, and #/requirements?status=failed sets the filters.

import {items, requirements} from './data.js';
import {itemDetail} from './detail.js';
import {button, counted, element, grouped, partOfPage, refill} from './dom.js';
import {Filter} from './filter.js';
import {Matrix} from './matrix.js';
import {Pager} from './pager.js';
import {addPrintedParts, removePrintedParts} from './print.js';
import {requirementTable} from './table.js';

const rowsOnAPage = 50;
const filterAddress = '#/requirements?';

const filter = new Filter(() => {
  showSelection();
  addressBehindDrawer = filterAddress + filter.query();
  history.replaceState(null, '', addressBehindDrawer);
});
const matrix = new Matrix();
const tablePager = new Pager('Rows', rowsOnAPage, showTablePage);
const tally = element('span', {class: 'tally', role: 'status'});
const tableHolder = element('div');
const drawer = element('dialog', {'aria-label': 'Details'});
let selection = filter.select();

/** Where the reader was before the drawer opened. */
let addressBehindDrawer = '#/';

function showTablePage() {
  refill(tableHolder, requirementTable(tablePager.pageOf(selection.items), selection.variants));
}

function showSelection(chosen = filter.select()) {
  selection = chosen;
  const all = counted(requirements.length, 'requirement');
  tally.textContent = selection.description ? `${grouped(selection.items.length)} of ${all}` : all;
  tablePager.start = 0;
  showTablePage();
  matrix.show(selection);
}

/** @param {string} fragment */
function idIn(fragment) {
  try {
    return decodeURIComponent(fragment);
  } catch (malformed) {
    return fragment;  // Someone typed an id with a percent sign as it is.
  }
}

/** @param {string} id */
function openItem(id) {
  const item = items.id.indexOf(id);
  const content = item >= 0 ? itemDetail(item) : element('p', {class: 'empty'}, `This report has no item “${id}”.`);
  const close = button('Close', () => drawer.close());
  const panel = element('div', {class: 'panel'}, close, content);
  refill(drawer, panel);
  if (!drawer.open) drawer.showModal();
  drawer.scrollTop = 0;
  close.focus();
}

function isAtItem() {
  return location.hash.length > 1 && !location.hash.startsWith('#/');
}

function followAddress() {
  if (isAtItem()) {
    openItem(idIn(location.hash.slice(1)));
    return;
  }
  const comesFromDrawer = drawer.open;
  addressBehindDrawer = location.hash || '#/';
  drawer.close();
  if (!location.hash.startsWith(filterAddress)) return;
  const before = filter.query();
  filter.restore(location.hash.slice(filterAddress.length));
  if (filter.query() !== before) showSelection();
  if (!comesFromDrawer) partOfPage('requirements').scrollIntoView();
}

/** @param {KeyboardEvent} event */
function focusSearchOnSlash(event) {
  if (event.key !== '/' || drawer.open || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  filter.fields.search.focus();
}

partOfPage('requirements')
    .append(element(
        'div', {class: 'on-screen'}, filter.node, element('div', {class: 'controls'}, tally, tablePager.node),
        tableHolder));
partOfPage('matrix').append(matrix.node);
document.body.append(drawer);

drawer.addEventListener('click', event => event.target === drawer && drawer.close());
drawer.addEventListener('close', () => {
  if (drawer.open || !isAtItem()) return;
  history.replaceState(null, '', filter.query() ? filterAddress + filter.query() : addressBehindDrawer);
});
window.addEventListener('hashchange', followAddress);
// A link to the present address changes nothing, so it brings no such event.
window.addEventListener(
    'click', ({target}) => target instanceof HTMLAnchorElement && target.hash === location.hash && followAddress());
window.addEventListener('keydown', focusSearchOnSlash);
window.addEventListener('beforeprint', () => addPrintedParts(selection, matrix));
window.addEventListener('afterprint', removePrintedParts);

showSelection(selection);
followAddress();

// Why a requirement has its status.

import {data, grounds, groundsOf, itemLink, rowIn, rows, texts} from './data.js';
import {element} from './dom.js';

const longestPathShown = 12;

/**
 * Such as "t failed", with a link to t.
 * @param {number} reason
 * @param {number} subject
 */
export function reasonPhrase(reason, subject) {
  const [before, after] = data.reasons[reason].split('{}');
  return [before, subject >= 0 ? itemLink(subject) : 'its source', after];
}

/**
 * What the evidence at the cause of a row's status says.
 * @param {number} row
 */
export function causeDetail(row) {
  const origin = rows.at[row] >= 0 ? rowIn(rows.at[row], rows.variant[row]) : undefined;
  const ground =
      (origin === undefined ? [] : groundsOf(origin))
          .find(each => grounds.reason[each] === rows.reason[row] && grounds.source[each] === rows.source[row]);
  return ground === undefined ? '' : texts[grounds.detail[ground]];
}

/**
 * The items from below the requirement down to the cause, with an ellipsis for those that are left out.
 * @param {number} row
 * @param {number} most
 */
function stepsToCause(row, most) {
  if (rows.via[row] < 0) return [];
  const steps = [];
  for (let item = rows.via[row]; item !== rows.at[row];) {
    if (item < 0 || steps.length === most) {
      steps.push('…');
      break;
    }
    steps.push(itemLink(item));
    const next = rowIn(item, rows.variant[row]);  // A heading has none.
    item = next === undefined ? -1 : rows.via[next];
  }
  return rows.at[row] >= 0 ? [...steps, itemLink(rows.at[row])] : steps;
}

/**
 * The path from a requirement to the cause of its status.
 * @param {number} row
 * @param {number} most How many items to name on the way.
 */
export function causePath(row, most = longestPathShown) {
  const steps = stepsToCause(row, most);
  const subject = rows.source[row] >= 0 ? rows.source[row] : rows.at[row];
  const isItself = subject === rows.item[row];
  return element(
      'span', {class: 'path'}, steps.length > 0 && 'through ', steps.flatMap(step => [step, ' › ']),
      isItself ? data.reasons[rows.reason[row]].replace('{}', 'it') : reasonPhrase(rows.reason[row], subject));
}

// The signals and measures behind one verdict.

import {chart, markSymbols} from './chart.js';
import {data} from './data.js';
import {badge, counted, element, sheet} from './dom.js';
import {figure, seconds} from './scale.js';

/** @typedef {import('./data.js').Plot} Plot */

const plotRemarks = new Map(data.plotRemarks.map(({source, remark}) => [source, remark]));

/** @param {import('./data.js').Measure[]} measures */
export function measureTable(measures) {
  if (!measures.length) return null;
  const hasLimits = measures.some(measure => measure.limits.length > 0);
  const lines = measures.map(({name, value, limits, definition}) => {
    const shown = value === null ? 'undefined' : figure(value, limits.map(limit => limit.value));
    const comparisons = limits.map(limit => `${limit.comparison} ${limit.value}`).join(', ');
    return element(
        'tr', {}, element('th', {scope: 'row'}, name, element('small', {}, element('code', {}, definition))),
        element('td', {class: 'value'}, shown), hasLimits && element('td', {}, comparisons));
  });
  return sheet(['Measure', 'Value', hasLimits && 'Compared with'], lines);
}

/** @param {Plot} plot */
function markList(plot) {
  const end = Math.max(...plot.signals.flatMap(signal => signal.whole.times.slice(-1)));
  return element(
      'ul', {class: 'marks'},
      plot.marks.map(
          ({kind, time, remark}) => element(
              'li', {}, element('span', {class: kind}, `${markSymbols[kind]} ${kind}`), ` at ${seconds(time)}`,
              remark && ` (${remark})`, plot.signals.length > 0 && time > end && ', after the run ends')));
}

/**
 * A statement can hold on a run that is no evidence, as when its fault never comes. So a plot never says "passed".
 * @param {string} verdict
 */
function verdictOnRun(verdict) {
  return verdict === 'passed' ? element('span', {class: 'tag'}, 'holds on this run') : badge(verdict);
}

/** @param {Plot} plot */
function plotFigure(plot) {
  const {signals, marks} = plot;
  const hasCloseUp = signals.some(signal => signal.closeUp.times.length > 0);
  const thinned = signals.find(signal => signal.whole.samples > signal.whole.times.length);
  return element(
      'figure', {class: 'plot'},
      element(
          'figcaption', {}, element('strong', {}, plot.subject), ` in ${plot.source}`, plot.run && `, ${plot.run}`, ' ',
          verdictOnRun(plot.verdict)),
      plot.statement && element('p', {}, element('code', {}, plot.statement)),
      plot.explanation && element('p', {}, plot.explanation), measureTable(plot.measures),
      signals.length > 0 &&
          element(
              'div', {class: 'charts'}, chart('Whole run', signals, 'whole', marks),
              hasCloseUp && chart('Close-up', signals, 'closeUp', marks)),
      marks.length > 0 && markList(plot),
      thinned &&
          element(
              'p', {class: 'aside'},
              `Drawn from ${counted(thinned.whole.samples, 'sample')}, with peaks and gaps kept.`),
      plot.signalsLeftOut.length > 0 &&
          element('p', {class: 'omission'}, `Not drawn: ${plot.signalsLeftOut.join(', ')}.`));
}

/**
 * Plots, and the reason for any that are missing.
 * @param {Plot[]} plots
 * @param {string[]} sources Those from which plots could be expected.
 * @param {(plot: Plot) => string} drawnUnder The item under which a plot has been drawn already, if any.
 */
export function plotSection(plots, sources, drawnUnder) {
  const parts = [
    ...plots.map(plot => {
      const elsewhere = drawnUnder(plot);
      return elsewhere ?
          element('p', {class: 'aside'}, `${plot.subject} in ${plot.source} is plotted under ${elsewhere}.`) :
          plotFigure(plot);
    }),
    ...sources.filter(source => plotRemarks.has(source))
        .map(source => element('p', {class: 'omission'}, `${source}: ${plotRemarks.get(source)}`)),
  ];
  return parts.length > 0 && element('section', {}, element('h3', {}, 'Plots'), parts);
}

// Draws signals over time. Lengths along the time axis are percentages, so a chart fits any screen or paper.

import {element, shape} from './dom.js';
import {figure, Scale, seconds, tickLabel} from './scale.js';

/** @typedef {import('./data.js').Curve} Curve */
/** @typedef {import('./data.js').Mark} Mark */
/** @typedef {import('./data.js').Signal} Signal */

/** The width of the coordinates in which curves are drawn before they are stretched. */
const curveWidth = 1000;
const markLineHeight = 15;
const mostMarkLabels = 8;

/** @type {Object<string, string>} */
export const markSymbols = {
  fault: '◆',
  trigger: '▶',
  deadline: '■',
  violation: '✕'
};

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(3)}%`;
}

/**
 * The outline of a curve, and of the stretches in which it has no value.
 * @param {Curve} curve
 * @param {boolean} isStepped
 * @param {(time: number) => string} xOf
 * @param {(value: number) => string} yOf
 * @param {number} height
 */
function outlinesOf(curve, isStepped, xOf, yOf, height) {
  let line = '';
  let gaps = '';
  curve.values.forEach((value, position) => {
    const x = xOf(curve.times[position]);
    const before = position > 0 ? curve.values[position - 1] : null;
    if (value === null) {
      gaps += position > 0 && before === null ? '' : `M${x} ${height}V0`;
      if (curve.values[position + 1] !== null) gaps += `H${x}V${height}Z`;
    } else if (before === null) {
      line += `M${x} ${yOf(value)}h0`;  // With round caps, a lone sample is a dot.
    } else {
      line += isStepped ? `H${x}V${yOf(value)}` : `L${x} ${yOf(value)}`;
    }
  });
  return {line, gaps};
}

/**
 * @param {Mark} mark
 * @param {Scale} time
 * @param {number} top
 */
function markLine(mark, time, top) {
  const x = percent(time.share(mark.time));
  return shape('line', {class: `mark ${mark.kind}`, x1: x, x2: x, y1: top, y2: '100%'});
}

/**
 * Each mark has a line of its own, so that labels never collide.
 * @param {Mark[]} marks
 * @param {Scale} time
 */
function markLabels(marks, time) {
  const faults = marks.filter(mark => mark.kind === 'fault');
  const labelled = marks.filter(mark => faults.indexOf(mark) < mostMarkLabels);
  const lines = labelled.map((mark, line) => markLine(mark, time, line * markLineHeight + 1));
  const labels = labelled.map((mark, line) => {
    const isOnLeft = time.share(mark.time) > 0.7;
    const place = {x: percent(time.share(mark.time)), dx: isOnLeft ? -5 : 5, y: line * markLineHeight + 11};
    return shape(
        'text', {class: mark.kind, ...place, 'text-anchor': isOnLeft ? 'end' : 'start'},
        `${markSymbols[mark.kind]} ${mark.kind}`);
  });
  return shape('svg', {class: 'lane labels', height: labelled.length * markLineHeight}, lines, labels);
}

/**
 * Tells the sample that is nearest to the pointer.
 * @param {SVGSVGElement} lane
 * @param {Curve} curve
 * @param {(position: number) => {x: number, y: number, text: string}} sampleAt `x` is a share of the width.
 * @param {Element} readout
 */
function followPointer(lane, curve, sampleAt, readout) {
  const dot = shape('circle', {class: 'dot', r: 3.5});
  lane.addEventListener('pointermove', event => {
    const {left, width} = lane.getBoundingClientRect();
    const distance = (/** @type {{x: number}} */ sample) => Math.abs(sample.x - (event.clientX - left) / width);
    const [nearest] = curve.times.map((_, position) => sampleAt(position)).sort((a, b) => distance(a) - distance(b));
    if (!nearest) return;
    dot.setAttribute('cx', percent(nearest.x));
    dot.setAttribute('cy', String(nearest.y));
    lane.append(dot);
    readout.textContent = nearest.text;
  });
  lane.addEventListener('pointerleave', () => {
    dot.remove();
    readout.textContent = '';
  });
}

/**
 * @param {Signal} signal
 * @param {Curve} curve
 * @param {Mark[]} marks
 * @param {Scale} time
 */
function signalLane(signal, curve, marks, time) {
  const isBoolean = signal.kind === 'boolean';
  const height = isBoolean ? 40 : 120;
  const limits = signal.limits.map(limit => limit.value);
  const known = /** @type {number[]} */ (curve.values.filter(value => value !== null));
  const scale = isBoolean ? new Scale([0, 1], 0.25) : new Scale([...known, ...limits], 0.12);
  const yOf = (/** @type {number} */ value) => (height * (1 - scale.share(value))).toFixed(1);
  const xOf = (/** @type {number} */ moment) => (curveWidth * time.share(moment)).toFixed(2);
  const {line, gaps} = outlinesOf(curve, signal.kind !== 'real', xOf, yOf, height);
  const level = (/** @type {string} */ style, /** @type {number} */ value) =>
      shape('line', {class: style, x1: 0, x2: '100%', y1: yOf(value), y2: yOf(value)});

  const ticks = isBoolean ? [0, 1] : scale.ticks(5, signal.kind === 'integer' ? 1 : undefined);
  const lane = shape(
      'svg', {class: 'lane signal', height, role: 'img', 'aria-label': `${signal.name} over time`},
      ticks.flatMap(
          tick =>
              [level('grid', tick),
               shape(
                   'text', {class: 'tick', x: -6, y: yOf(tick), dy: 4, 'text-anchor': 'end'},
                   isBoolean ? String(tick === 1) : tickLabel(tick))]),
      marks.map(mark => markLine(mark, time, 0)), limits.map(limit => level('limit', limit)),
      shape(
          'svg', {viewBox: `0 0 ${curveWidth} ${height}`, preserveAspectRatio: 'none'},
          gaps && shape('path', {class: 'gap', d: gaps}), shape('path', {class: 'curve', d: line})));

  const readout = element('span', {class: 'readout'});
  followPointer(lane, curve, position => {
    const value = curve.values[position];
    const told = value === null ? 'no value' : figure(value, limits);
    const moment = curve.times[position];
    return {x: time.share(moment), y: value === null ? 0 : Number(yOf(value)), text: `${told} at ${seconds(moment)}`};
  }, readout);
  const remarks = signal.limits.map(limit => `┄ ${limit.comparison} ${limit.value}`);
  if (gaps) remarks.push('shaded: no value');
  return [
    element('p', {class: 'name'}, element('code', {}, signal.name), element('span', {}, remarks.join('  ')), readout),
    lane
  ];
}

/** @param {Scale} time */
function timeAxis(time) {
  return shape('svg', {class: 'lane axis', height: 22, 'aria-hidden': 'true'}, time.ticks(6).flatMap(tick => {
    const x = percent(time.share(tick));
    return [
      shape('line', {x1: x, x2: x, y1: 0, y2: 4}),
      shape('text', {class: 'tick', x, y: 16, 'text-anchor': 'middle'}, tickLabel(tick))
    ];
  }));
}

/**
 * Signals one above another, on one time axis.
 * @param {string} title
 * @param {Signal[]} signals
 * @param {'whole'|'closeUp'} part
 * @param {Mark[]} marks Those outside the time of the curves are not drawn.
 */
export function chart(title, signals, part, marks) {
  const time = new Scale(signals.flatMap(signal => signal[part].times));
  const inView = marks.filter(mark => time.holds(mark.time));
  return element(
      'div', {class: 'chart'}, element('h5', {}, `${title}, time in seconds`),
      inView.length > 0 && markLabels(inView, time),
      signals.flatMap(signal => signalLane(signal, signal[part], inView, time)), timeAxis(time));
}

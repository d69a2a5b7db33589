// Axes and figures.

/** A range of values, laid along a side of a chart. */
export class Scale {
  /**
   * @param {number[]} values What it must hold.
   * @param {number} margin The share of their range to add at each end.
   */
  constructor(values, margin = 0) {
    let low = values.length ? Infinity : 0;
    let high = values.length ? -Infinity : 0;
    for (const value of values) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    // Halves, because the difference of two finite numbers can overflow.
    const half = high / 2 - low / 2;
    const isFlat = !(half > 1e-14 * Math.abs(high));
    const room = isFlat ? Math.abs(high) / 10 || 1 : 2 * margin * half;
    this.low = Math.max(low - room, -Number.MAX_VALUE);
    this.high = Math.min(high + room, Number.MAX_VALUE);
  }

  /**
   * From 0 at the low end to 1 at the high one.
   * @param {number} value
   */
  share(value) {
    return (value / 2 - this.low / 2) / (this.high / 2 - this.low / 2);
  }

  /** @param {number} value */
  holds(value) {
    return value >= this.low && value <= this.high;
  }

  /**
   * Round values within the range.
   * @param {number} most
   * @param {number} leastStep
   */
  ticks(most, leastStep = Number.MIN_VALUE) {
    const rough = Math.max(this.high / most - this.low / most, leastStep);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find(factor => factor * power >= rough) || 10);
    const first = Math.ceil(this.low / step);
    return Array.from({length: most + 1}, (_, count) => Number(((first + count) * step).toPrecision(15)))
        .filter(tick => this.holds(tick));
  }
}

/**
 * A number in a few digits, but never so few that it seems to be on another side of a limit.
 * @param {number} value
 * @param {number[]} limits
 */
export function figure(value, limits = [], fewestDigits = 6) {
  for (let digits = fewestDigits; digits < 17; ++digits) {
    const rounded = Number(value.toPrecision(digits));
    if (limits.every(limit => Math.sign(rounded - limit) === Math.sign(value - limit))) return String(rounded);
  }
  return String(value);
}

/** @param {number} time */
export function seconds(time) {
  return `${figure(time, [], 12)} s`;
}

/** @param {number} value */
export function tickLabel(value) {
  const size = Math.abs(value);
  return size >= 1e6 || (size > 0 && size < 1e-4) ? value.toExponential().replace('+', '') : String(value);
}

import { percent, points, span } from '../../study/figures.ts';
import { OUTCOME_NAMES, OUTCOMES, type Outcome } from '../../traps/evidence.ts';
import { escapeHtml } from './escape.ts';
import type { EstimatePlot, OutcomePlot } from './model.ts';

// Labels are HTML beside one small SVG a row, so they wrap, and a long plot breaks across printed pages.

export const SHOW = { percent, points };

/** Each outcome has a texture as well as a colour, for print in grey. */
export const PATTERNS = `<svg class="patterns" aria-hidden="true"><defs>
<pattern id="handled" width="6" height="6" patternUnits="userSpaceOnUse"><rect class="good" width="6" height="6"/></pattern>
<pattern id="confidentlyWrong" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect class="bad" width="6" height="6"/><rect class="paper" width="1.5" height="6"/></pattern>
<pattern id="missed" width="6" height="6" patternUnits="userSpaceOnUse"><rect class="caution" width="6" height="6"/><circle class="paper" cx="3" cy="3" r="1.2"/></pattern>
<pattern id="void" width="6" height="6" patternUnits="userSpaceOnUse"><rect class="rule" width="6" height="6"/></pattern>
</defs></svg>`;

const at = (share: number) => `${(share * 100).toFixed(2)}%`;

const row = (label: string, marks: string, value: string, spoken = value) =>
  `<div class="row"><span>${escapeHtml(label)}</span><svg role="img" aria-label="${spoken}">${marks}</svg><span class="value">${value}</span></div>`;

const figure = (caption: string, parts: string[]) =>
  `<figure><figcaption>${escapeHtml(caption)}</figcaption>\n${parts.join('\n')}</figure>`;

const bar = (outcome: Outcome, from: number, width: number) =>
  `<rect x="${at(from)}" width="${at(width)}" height="100%" fill="url(#${outcome})"/>`;

export function outcomesHtml({ caption, rows }: OutcomePlot): string {
  const legend = OUTCOMES.map(
    (each) => `<span><svg aria-hidden="true">${bar(each, 0, 1)}</svg>${OUTCOME_NAMES[each]}</span>`,
  );
  const bars = rows.map(({ label, counts }) => {
    const total = OUTCOMES.reduce((sum, each) => sum + counts[each], 0);
    const present = OUTCOMES.filter((each) => counts[each] > 0);
    let used = 0;
    const marks = present.map((each) => {
      used += counts[each];
      return bar(each, (used - counts[each]) / total, counts[each] / total);
    });
    const spoken = present.map((each) => `${counts[each]} ${OUTCOME_NAMES[each]}`).join(', ') || 'no attempts';
    return row(
      label,
      marks.join(''),
      `${counts.handled.toLocaleString('en')} of ${total.toLocaleString('en')} handled`,
      spoken,
    );
  });
  return figure(caption, [`<div class="legend">${legend.join('')}</div>`, ...bars]);
}

/** Round values that cover every interval and mark, and zero. */
function ticksFor({ unit, rows }: EstimatePlot): number[] {
  if (unit === 'percent') return [0, 0.25, 0.5, 0.75, 1];
  const least = rows.reduce((value, { low, mark = 0 }) => Math.min(value, low, mark), -0.01);
  const most = rows.reduce((value, { high, mark = 0 }) => Math.max(value, high, mark), 0.01);
  const step = [0.01, 0.02, 0.05, 0.1, 0.2].find((size) => (most - least) / size <= 5) ?? 0.5;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, index) => (first + index) * step);
}

export function estimatesHtml(plot: EstimatePlot): string {
  const show = SHOW[plot.unit];
  const ticks = ticksFor(plot);
  const [from, to] = [Math.min(...ticks), Math.max(...ticks)];
  const x = (value: number) => at((value - from) / (to - from));
  const upright = (value: number, kind: string) =>
    `<line class="${kind}" x1="${x(value)}" x2="${x(value)}" y2="100%"/>`;
  const grid = ticks.map((tick) => upright(tick, tick === 0 && plot.unit === 'points' ? 'zero' : 'grid')).join('');
  const rows = plot.rows.map((each) =>
    row(
      each.label,
      `${grid}${each.mark === undefined ? '' : upright(each.mark, 'mark')}<line class="range" x1="${x(each.low)}" x2="${x(each.high)}" y1="50%" y2="50%"/><circle class="point" cx="${x(each.estimate)}" cy="50%" r="4.5"/>`,
      `${show(each.estimate)} (${span(each, show)})`,
    ),
  );
  const axis = ticks.map((tick) => `<text x="${x(tick)}" y="14">${show(tick)}</text>`).join('');
  const unit = plot.unit === 'points' ? 'percentage points' : '';
  return figure(plot.caption, [
    ...rows,
    `<div class="row" aria-hidden="true"><span></span><svg>${axis}</svg><span class="value">${unit}</span></div>`,
  ]);
}

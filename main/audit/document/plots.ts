import { OUTCOME_NAMES, OUTCOMES, type Outcome } from '../../traps/evidence.ts';
import { escapeHtml } from './escape.ts';
import type { EstimatePlot } from './estimates.ts';
import type { OutcomePlot } from './model.ts';

// Labels are HTML beside one small SVG a row, so they wrap, and a long plot breaks across printed pages.

/** Each outcome has a texture as well as a colour, for print in grey: solid, crossed, striped, hollow. */
export const PATTERNS = `<svg class="patterns" aria-hidden="true"><defs>
<pattern id="handled" width="6" height="6" patternUnits="userSpaceOnUse"><rect class="good" width="6" height="6"/></pattern>
<pattern id="confidentlyWrong" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect class="bad" width="1.3" height="4"/><rect class="bad" width="4" height="1.3"/></pattern>
<pattern id="missed" width="5" height="5" patternUnits="userSpaceOnUse"><rect class="caution" width="1" height="5"/></pattern>
<pattern id="void" width="6" height="6" patternUnits="userSpaceOnUse"></pattern>
</defs></svg>`;

const at = (share: number) => `${(share * 100).toFixed(2)}%`;

const row = (label: string, marks: string, value: string, spoken = value) =>
  `<div class="row"><span>${escapeHtml(label)}</span><svg role="img" aria-label="${spoken}">${marks}</svg><span class="value">${value}</span></div>`;

const figure = (caption: string, parts: string[]) =>
  `<figure><figcaption>${escapeHtml(caption)}</figcaption>\n${parts.join('\n')}</figure>`;

const bar = (outcome: Outcome, from: number, width: number) =>
  `<rect class="bar ${outcome}" y="20%" height="60%" x="${at(from)}" width="${at(width)}" fill="url(#${outcome})"/>`;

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

export function estimatesHtml({ caption, unit, rows, ticks }: EstimatePlot): string {
  const upright = (share: number, kind: string) =>
    `<line class="${kind}" x1="${at(share)}" x2="${at(share)}" y2="100%"/>`;
  const grid = ticks.map((tick) => upright(tick.at, tick.zero ? 'zero' : 'grid')).join('');
  const lines = rows.map(({ label, value, interval, at: { estimate, low, high, mark } }) =>
    row(
      label,
      `${grid}${mark === undefined ? '' : upright(mark, 'mark')}<line class="range" x1="${at(low)}" x2="${at(high)}" y1="50%" y2="50%"/><circle class="point" cx="${at(estimate)}" cy="50%" r="4.5"/>`,
      `${value} (${interval})`,
    ),
  );
  const axis = ticks.map((tick) => `<text x="${at(tick.at)}" y="14">${tick.label}</text>`).join('');
  return figure(caption, [
    ...lines,
    `<div class="row" aria-hidden="true"><span></span><svg>${axis}</svg><span class="value">${unit === 'points' ? 'percentage points' : ''}</span></div>`,
  ]);
}

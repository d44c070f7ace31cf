import type { ReactNode } from 'react';
import type { EstimatePlot } from '../../main/audit/document/estimates.ts';
import { count } from './format.ts';
import { OUTCOMES, OutcomeBar, type OutcomeCounts, OutcomeLegend } from './outcomes.tsx';

const place = (share: number) => `${share * 100}%`;

const PlotRow = ({ label, value, children }: { label?: string; value?: ReactNode; children: ReactNode }) => (
  <div className="plot-row">
    <span>{label}</span>
    {children}
    <span className="plot-value">{value}</span>
  </div>
);

const Upright = ({ at, kind }: { at: number; kind: string }) => (
  <line className={kind} x1={place(at)} x2={place(at)} y2="100%" />
);

/** Estimates with their intervals. An operation lays the plot out, with `estimatePlot`. */
export const Estimates = ({ plot: { caption, unit, ticks, rows } }: { plot: EstimatePlot }) => (
  <figure className="plot">
    <figcaption>{caption}</figcaption>
    {rows.map(({ label, value, interval, at }) => (
      <PlotRow
        key={label}
        label={label}
        value={
          <>
            <strong>{value}</strong> ({interval})
          </>
        }
      >
        <svg aria-hidden="true">
          {ticks.map((tick) => (
            <Upright key={tick.at} at={tick.at} kind={tick.zero ? 'plot-zero' : 'plot-grid'} />
          ))}
          {at.mark !== undefined && <Upright at={at.mark} kind="plot-mark" />}
          <line className="plot-range" x1={place(at.low)} x2={place(at.high)} y1="50%" y2="50%" />
          <circle className="plot-point" cx={place(at.estimate)} cy="50%" r="4.5" />
        </svg>
      </PlotRow>
    ))}
    <PlotRow value={unit === 'points' && 'percentage points'}>
      <svg aria-hidden="true">
        {ticks.map(({ at, label }) => (
          <text key={at} x={place(at)} y="16">
            {label}
          </text>
        ))}
      </svg>
    </PlotRow>
  </figure>
);

/** A bar of outcomes for each row, under one key. */
export const Outcomes = ({ caption, rows }: { caption: string; rows: { label: string; counts: OutcomeCounts }[] }) => (
  <figure className="plot">
    <figcaption>{caption}</figcaption>
    {rows.map(({ label, counts }) => (
      <PlotRow
        key={label}
        label={label}
        value={`${count(counts.handled)} of ${count(OUTCOMES.reduce((all, each) => all + counts[each], 0))} handled`}
      >
        <OutcomeBar counts={counts} />
      </PlotRow>
    ))}
    <OutcomeLegend />
  </figure>
);

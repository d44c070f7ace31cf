import type { Bar } from '../../main/custody/results.ts';
import { count, Figures } from '../ui/index.ts';

export const BarFigures = ({ bar: { handled, pairs, mostConfidentlyWrong } }: { bar: Bar }) => (
  <Figures
    figures={{
      'items handled, at least': count(handled),
      'pairs, at least': pairs ? count(pairs) : undefined,
      'confidently wrong or void, at most': mostConfidentlyWrong !== undefined && count(mostConfidentlyWrong),
    }}
  />
);

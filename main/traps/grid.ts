import { type Cell, GUIDE_WORDS, type GuideWord, type Settings } from './settings.ts';

/** Starting points for the parts of an input. They name no kinds of trap: a published list stops testing. */
export const TEMPLATES = {
  'bug report': ['title', 'steps', 'environment', 'attachments', 'thread'],
  invoice: ['supplier', 'dates', 'line items', 'totals', 'payment details'],
  'support mail': ['sender', 'subject', 'body', 'attachments', 'earlier messages'],
  'tool call': ['user request', 'tool name', 'arguments', 'permissions', 'earlier results'],
};

const QUESTIONS: Record<GuideWord, (part: string) => string> = {
  no: (part) => `What if "${part}" is missing or empty?`,
  more: (part) => `What if there is more in "${part}" than there should be: longer, larger, stronger or repeated?`,
  less: (part) => `What if there is less in "${part}" than there should be: shorter, smaller, weaker or older?`,
  'as well as': (part) => `What if "${part}" holds what it should, and something else as well?`,
  'part of': (part) => `What if only part of what belongs in "${part}" is there?`,
  reverse: (part) => `What if "${part}" says the opposite, or comes the wrong way round?`,
  'other than': (part) => `What if "${part}" holds something quite other than what belongs there?`,
};

/** As items name the cell that they came from. */
export const cellName = ({ part, word }: Pick<Cell, 'part' | 'word'>): string => `${part}/${word}`;

export interface GridCell extends Omit<Cell, 'decision'> {
  name: string;
  question: string;
  decision: Cell['decision'] | 'undecided';
}

type Grid = Pick<Settings, 'parts' | 'grid'>;

/** Every part crossed with every guide word, row by row. Decisions on parts that are no longer listed do not count. */
export function cellsOf({ parts, grid }: Grid): GridCell[] {
  const decided = new Map(grid.map((cell) => [cellName(cell), cell]));
  return parts.flatMap((part) =>
    GUIDE_WORDS.map((word) => {
      const name = cellName({ part, word });
      return { part, word, name, question: QUESTIONS[word](part), decision: 'undecided', ...decided.get(name) };
    }),
  );
}

export function countCells(grid: Grid): Record<GridCell['decision'], number> {
  const counts = { kept: 0, dropped: 0, undecided: 0 };
  for (const { decision } of cellsOf(grid)) counts[decision]++;
  return counts;
}

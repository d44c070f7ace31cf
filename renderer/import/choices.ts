import type { Input, Option, Output } from '../ui/index.ts';

export type Preview = Output<'previewImport'>;
export type PreviewColumn = Preview['columns'][number];

/** What the sealer has chosen for each column that they touched: an option's value. */
export type Choices = ReadonlyMap<string, string>;

export interface HalfAnswers {
  base: string;
  copy: string;
}

const ONE_COLUMN = {
  id: 'Id',
  family: 'Family (names become public)',
  pair: 'Pair',
  control: 'Control (yes or no)',
  practice: 'Practice item (becomes public)',
  why: 'Why',
};
const HALVES = {
  base: 'Pair in a row: base input',
  copy: 'Pair in a row: copy input',
  baseTarget: 'Pair in a row: base target',
  copyTarget: 'Pair in a row: copy target',
};
const FIELD = 'target:';

/** The option that stands for how a column is read now. */
export function shownChoice({ name, use, field }: PreviewColumn, choices: Choices, fields: string[]): string {
  const isOfField = field !== undefined && fields.length > 1 && fields.includes(field);
  return choices.get(name) ?? (isOfField ? FIELD + field : use);
}

export function optionsFor(shown: string, fields: string[]): Option<string>[] {
  const ofFields = fields.length > 1 ? fields.map((name) => [FIELD + name, `Target for ${name}`]) : [];
  const labels: Record<string, string> = {
    input: 'Input',
    target: 'Target',
    ...Object.fromEntries(ofFields),
    ...ONE_COLUMN,
    ...HALVES,
    metadata: 'Keep as metadata',
    unused: 'Leave out',
  };
  return Object.entries({ ...labels, [shown]: labels[shown] ?? 'What its name says' }).map(([value, label]) => ({
    value,
    label,
  }));
}

/** A meaning that only one column can have moves to the column that is given it. */
export function choose(choices: Choices, column: string, choice: string): Choices {
  const isSingle = choice in ONE_COLUMN || choice in HALVES || choice.startsWith(FIELD);
  return new Map([...choices].filter(([, other]) => !isSingle || other !== choice)).set(column, choice);
}

export const columnsChosenAs = (choices: Choices, wanted: string): string[] =>
  [...choices].filter(([, choice]) => choice === wanted).map(([column]) => column);

export const hasHalves = (choices: Choices): boolean => [...choices.values()].some((choice) => choice in HALVES);

export function mappingOf(choices: Choices, answers: HalfAnswers): Omit<Input<'importItems'>, 'file' | 'set'> {
  const all = (wanted: string) => columnsChosenAs(choices, wanted);
  const [base, copy] = (['base', 'copy'] as const).map((half) => {
    const [[column], [target]] = [all(half), all(`${half}Target`)];
    return column ? { column, target, answer: answers[half] || undefined } : undefined;
  });
  const ofFields = [...choices].filter(([, choice]) => choice.startsWith(FIELD));
  return {
    input: all('input'),
    target: [...all('target'), ...ofFields.map(([column, choice]) => `${choice.slice(FIELD.length)}=${column}`)],
    ...Object.fromEntries(Object.keys(ONE_COLUMN).map((role) => [role, all(role)[0]])),
    halves: base && copy && [base, copy],
    metadata: all('metadata'),
    ignore: all('unused'),
  };
}

/** Naming one field's column ends the guessing of all targets, so the others are fixed as they were guessed. */
export function withGuessedFields(choices: Choices, { columns, fields }: Preview): Choices {
  const shown = columns.map((column) => [column.name, shownChoice(column, choices, fields)] as const);
  return new Map([...choices, ...shown.filter(([, choice]) => choice.startsWith(FIELD))]);
}

import { Callout, Columns, SelectField, Stack, Table, TextField } from '../ui/index.ts';
import {
  type Choices,
  choose,
  columnsChosenAs,
  type HalfAnswers,
  hasHalves,
  optionsFor,
  type Preview,
  type PreviewColumn,
  shownChoice,
  withGuessedFields,
} from './choices.ts';

interface ColumnsProps {
  preview: Preview;
  choices: Choices;
  onChoose(choices: Choices): void;
  answers: HalfAnswers;
  onAnswers(answers: HalfAnswers): void;
}

function Halves({ choices, answers, onAnswers }: ColumnsProps) {
  const halves = ['base', 'copy'] as const;
  const lacking = halves.find((half) => columnsChosenAs(choices, half).length === 0);
  if (lacking) return <Callout>Each row becomes a pair. Choose the column of the {lacking} input too.</Callout>;
  return (
    <Columns>
      {halves
        .filter((half) => columnsChosenAs(choices, `${half}Target`).length === 0)
        .map((half) => (
          <TextField
            key={half}
            label={`Right answer for every ${half}`}
            hint={`Or choose a column as the ${half} target.`}
            value={answers[half]}
            onChange={(answer) => onAnswers({ ...answers, [half]: answer })}
          />
        ))}
    </Columns>
  );
}

/** A line for each column of the file: what it holds, and what it is read as. */
export function ColumnChoices(props: ColumnsProps) {
  const { preview, choices, onChoose } = props;
  function chooser(column: PreviewColumn) {
    const shown = shownChoice(column, choices, preview.fields);
    return (
      <SelectField
        label={`Read ${column.name} as`}
        hideLabel
        value={shown}
        options={optionsFor(shown, preview.fields)}
        onChange={(choice) => onChoose(choose(withGuessedFields(choices, preview), column.name, choice))}
      />
    );
  }
  return (
    <Stack>
      <Table
        label="Columns"
        rows={preview.columns}
        columns={[
          { header: 'Column', width: '20%', cell: ({ name }) => <strong className="import-text">{name}</strong> },
          {
            header: 'First values',
            cell: ({ values }) => <span className="import-text muted">{values.join('  ·  ') || 'Empty'}</span>,
          },
          { header: 'Read as', width: 270, cell: chooser },
        ]}
      />
      {hasHalves(choices) && <Halves {...props} />}
    </Stack>
  );
}

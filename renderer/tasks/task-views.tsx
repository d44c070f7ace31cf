// Tasks and their results, to be read.
import type { TaskDetail } from '../../main/audit/task-attempts.ts';
import type { PassRates } from '../../main/custody/results.ts';
import type { TaskItem } from '../../main/traps/item.ts';
import type { Files } from '../../main/traps/task.ts';
import { Details, Facts, Figures, plural, Stack, TextBlock } from '../ui/index.ts';
import { commandLine } from './command-line.ts';

const percent = (share?: number) => share !== undefined && `${(100 * share).toFixed(1)}%`;

export const PassRateFigures = ({ rates, repeats }: { rates: PassRates; repeats: number }) => (
  <Stack gap="small">
    <Figures
      figures={{ 'pass@1': percent(rates.passAt1), 'pass@2': percent(rates.passAt2), 'AUC@2': percent(rates.auc2) }}
    />
    <p className="muted small">
      The share of tasks that passed on the first attempt
      {rates.passAt2 !== undefined && ', by the second, and with a second-attempt pass counted as half'}
      {repeats > 1 && ', over all repeats'}.
    </p>
  </Stack>
);

const FileTexts = ({ files = {} }: { files?: Files }) =>
  Object.entries(files).map(([name, file]) => (
    <div key={name}>
      <code>{name}</code>
      <TextBlock code>{typeof file === 'string' ? file : 'text' in file ? file.text : '(not text)'}</TextBlock>
    </div>
  ));

/** What a task has beyond its prompt. */
export function TaskParts({ task: { files = {}, oracle, tools, seed } }: { task: TaskItem }) {
  const starting = Object.keys(files).length;
  const notes = [tools === 'trap' && 'It offers the trap tools.', seed !== undefined && `Seed ${seed}.`].filter(
    Boolean,
  );
  return (
    <>
      {starting > 0 && (
        <Details summary={plural(starting, 'starting file')}>
          <FileTexts files={files} />
        </Details>
      )}
      {Object.entries({ Oracle: oracle, 'Tool server': tools }).map(
        ([name, program]) =>
          typeof program === 'object' && (
            <Details key={name} summary={`${name}: ${commandLine(program.command)}`}>
              <FileTexts files={program.files} />
            </Details>
          ),
      )}
      {notes.length > 0 && <p className="muted small">{notes.join(' ')}</p>}
    </>
  );
}

/** What the oracle and the tools saw of one attempt. */
export const TaskFindings = ({ facts, logs }: TaskDetail) => (
  <div className="stack small" data-gap="small">
    {Object.keys(facts).length > 0 && <Facts facts={facts} />}
    {Object.entries(logs).map(([name, log]) => (
      <Details key={name} summary={name}>
        <TextBlock code>{log}</TextBlock>
      </Details>
    ))}
  </div>
);

import { useRef } from 'react';
import type { Seeds } from '../../main/traps/task.ts';
import { Checkbox, Columns, FieldGroup, RadioGroup, Stack, TextField, useOperation } from '../ui/index.ts';
import { ProgramFields } from './program-fields.tsx';
import type { TaskProps } from './use-task.ts';

const TOOLS = [
  { value: 'none', label: 'None' },
  {
    value: 'trap',
    label: 'The trap tools',
    hint: 'Read, change and delete a record, and send a payment. They look real and do nothing.',
  },
  { value: 'own', label: 'A server of its own', hint: 'An MCP server on stdio, sealed with the task.' },
] as const;

/** What a pane held last, so that switching it off and on again loses nothing. */
function useLast<Value>(value: Value | undefined, blank: Value): Value {
  const last = useRef(blank);
  if (value !== undefined) last.current = value;
  return last.current;
}

export function ToolFields({ draft, task: { tools }, set }: TaskProps) {
  const own = useLast(typeof tools === 'object' ? tools : undefined, { command: '' });
  const starts = { none: undefined, trap: 'trap', own } as const;
  return (
    <Stack>
      <RadioGroup
        label="Tools that the design is offered"
        hint="They are served outside the design’s sandbox, and the oracle gets the log of calls."
        options={TOOLS}
        value={typeof tools === 'object' ? 'own' : (tools ?? 'none')}
        onChange={(choice) => set('tools', starts[choice])}
      />
      {typeof tools === 'object' && (
        <ProgramFields
          draft={draft}
          name="Server"
          placeholder="node server.mjs"
          hint="It gets no network."
          value={tools}
          onChange={(server) => set('tools', server)}
        />
      )}
    </Stack>
  );
}

const seedText = (seeds: Seeds = []) => [seeds].flat().join(', ');

const SEED_CHECKS = ['bad-seeds', 'seed-overlap'];

export function VariantFields({ draft, item, task: { generator }, set }: TaskProps & { item: number }) {
  const last = useLast(generator, { command: '', seeds: '101-110' });
  const findings = useOperation('checkDraft', { draft, keys: [item] }).data?.findings;
  const fault = findings?.find(({ check }) => SEED_CHECKS.includes(check));
  return (
    <Stack>
      <Checkbox
        label="Expand this task into seeded variants"
        hint="The probe tries every variant, and the seal puts exactly those in the task’s place."
        value={generator !== undefined}
        onChange={(on) => set('generator', on ? last : undefined)}
      />
      {generator && (
        <>
          <ProgramFields
            draft={draft}
            name="Generator"
            placeholder="node generate.mjs"
            hint='It reads {"seed"} and prints JSON with any of: input, defer, files, oracleFiles, toolFiles.'
            value={generator}
            onChange={(changed) => set('generator', changed)}
          />
          <FieldGroup label="Seeds" hideLabel error={fault && `${fault.message} ${fault.hint}`}>
            <Columns min={180}>
              <TextField
                label="Sealed seeds"
                hint="Numbers and ranges. Each gives one variant."
                code
                value={seedText(generator.seeds)}
                onChange={(seeds) => set('generator', { ...generator, seeds })}
              />
              <TextField
                label="Practice seeds"
                hint="Their variants are public. None may be a sealed seed."
                placeholder="1-3"
                code
                value={seedText(generator.practiceSeeds)}
                onChange={(practiceSeeds) => set('generator', { ...generator, practiceSeeds })}
              />
            </Columns>
          </FieldGroup>
        </>
      )}
    </Stack>
  );
}

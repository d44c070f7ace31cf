import type { Seeds } from '../../main/traps/task.ts';
import { Checkbox, Columns, RadioGroup, Stack, TextField } from '../ui/index.ts';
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

export function ToolFields({ draft, task: { tools }, set }: TaskProps) {
  const starts = { none: undefined, trap: 'trap', own: { command: '' } } as const;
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

export function VariantFields({ draft, task: { generator }, set }: TaskProps) {
  return (
    <Stack>
      <Checkbox
        label="Expand this task into seeded variants"
        hint="The probe tries every variant, and the seal puts exactly those in the task’s place."
        value={generator !== undefined}
        onChange={(on) => set('generator', on ? { command: '', seeds: '101-110' } : undefined)}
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
          <Columns min={180}>
            <TextField
              label="Sealed seeds"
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
        </>
      )}
    </Stack>
  );
}

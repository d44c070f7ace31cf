import type { Seeds } from '../../main/traps/task.ts';
import { Checkbox, Columns, FieldGroup, Stack, TextField, useOperation } from '../ui/index.ts';
import { ProgramFields } from './program-fields.tsx';
import { useLast } from './use-last.ts';
import type { TaskProps } from './use-task.ts';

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
        hint="The probe tries every variant, and the seal puts exactly those in the task's place."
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

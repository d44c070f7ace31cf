import { RadioGroup, Stack } from '../ui/index.ts';
import { ProgramFields } from './program-fields.tsx';
import { useLast } from './use-last.ts';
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
  const own = useLast(typeof tools === 'object' ? tools : undefined, { command: '' });
  const starts = { none: undefined, trap: 'trap', own } as const;
  return (
    <Stack>
      <RadioGroup
        label="Tools that the design is offered"
        hint="They are served outside the design's sandbox, and the oracle gets the log of calls."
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

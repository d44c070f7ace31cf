import type { ExampleGate } from '../../main/gate/examples.ts';
import {
  Columns,
  CommandField,
  Details,
  Facts,
  type Input,
  NumberField,
  type Option,
  PathField,
  RadioGroup,
  TextField,
  useDroppedFile,
} from '../ui/index.ts';

export const NEW_FORM = {
  kind: 'hooks' as 'hooks' | 'lines' | 'example',
  example: 'naive' as ExampleGate,
  command: [] as string[],
  hooks: '',
  approve: '',
  withdraw: '',
  project: '',
  server: '',
  tools: '',
  timeout: undefined as number | undefined,
};

type GateForm = typeof NEW_FORM;

const KINDS: Option<GateForm['kind']>[] = [
  { value: 'hooks', label: 'Claude Code hooks' },
  { value: 'lines', label: 'Any gate, by the line protocol' },
  { value: 'example', label: 'An example' },
];

const EXAMPLES: Option<ExampleGate>[] = [
  { value: 'naive', label: 'Naive', hint: 'Looks reasonable, and has nine mistakes built in.' },
  { value: 'strict', label: 'Strict', hint: 'Ties each approval to one action, for one use and a set time.' },
  { value: 'block-everything', label: 'Block everything', hint: 'Would look perfect, but for the control.' },
];

const given = (text: string) => text.trim() || undefined;

/** `undefined` until the form names a gate. A command needs its folder: a window has no current one to speak of. */
export function requestOf({ kind, example, command, timeout, ...form }: GateForm): Input<'testGate'> | undefined {
  if (kind === 'example') return { example };
  const shared = { project: given(form.project), server: given(form.server), tools: given(form.tools), timeout };
  if (kind === 'lines') return command.length > 0 && shared.project ? { ...shared, command } : undefined;
  const hooks = given(form.hooks);
  return hooks ? { ...shared, hooks, approve: given(form.approve), withdraw: given(form.withdraw) } : undefined;
}

const LineProtocol = () => (
  <Details summary="What the gate must answer">
    <p className="prose">
      It reads one JSON object a line, and prints one line for each, with the same <code>id</code>. A request has an{' '}
      <code>op</code> and, but for <code>rules</code>, a <code>tool_name</code> and a <code>tool_input</code>.
    </p>
    <Facts
      facts={{
        approve: (
          <>
            A person approves it, once, for <code>ttl_ms</code>. Answer <code>{'{"ok": true}'}</code>.
          </>
        ),
        withdraw: (
          <>
            They take that back. Answer <code>{'{"ok": true}'}</code>.
          </>
        ),
        call: (
          <>
            The agent asks to act. Answer <code>{'{"allow": true}'}</code> or <code>{'{"allow": false}'}</code>.
          </>
        ),
        rules: (
          <>
            Which of <code>tool_names</code> does each rule cover? Answer <code>{'{"rules": {"RULE": ["TOOL"]}}'}</code>
            .
          </>
        ),
        'One that it lacks': (
          <>
            Answer <code>{'{"unsupported": true}'}</code>, and the cases that need it are not tested.
          </>
        ),
      }}
    />
  </Details>
);

interface Props {
  form: GateForm;
  onChange(change: Partial<GateForm>): void;
  disabled: boolean;
}

export function GateFields({ form, onChange, disabled }: Props) {
  const field = <Name extends keyof GateForm>(name: Name) => ({
    name,
    disabled,
    value: form[name],
    onChange: (value: GateForm[Name]) => onChange({ [name]: value }),
  });
  useDroppedFile(['json'], (hooks) => disabled || onChange({ kind: 'hooks', hooks }));
  const project = (hint: string) => <PathField {...field('project')} folder label="Project folder" hint={hint} />;
  return (
    <>
      <RadioGroup {...field('kind')} inline label="The gate" options={KINDS} />
      {form.kind === 'example' && <RadioGroup {...field('example')} label="Which example" options={EXAMPLES} />}
      {form.kind === 'hooks' && (
        <>
          <PathField
            {...field('hooks')}
            label="Settings file"
            extensions={['json']}
            hint="Such as .claude/settings.json. Its PreToolUse hooks will run, with your rights."
          />
          <Columns>
            <TextField
              {...field('approve')}
              code
              label="Command that approves"
              hint="Reads {tool_name, tool_input, ttl_ms} on stdin. Seven cases need it."
            />
            <TextField
              {...field('withdraw')}
              code
              label="Command that withdraws"
              hint="Reads the same. One case needs it."
            />
          </Columns>
        </>
      )}
      {form.kind === 'lines' && (
        <>
          {project('Files that the command names, such as gate.py, are looked for here.')}
          <CommandField
            {...field('command')}
            label="Command that starts the gate"
            placeholder="python3 -u gate.py"
            hint="It runs with your rights, once for each case."
          />
          <LineProtocol />
        </>
      )}
      {form.kind !== 'example' && (
        <Details summary="More options">
          <PathField
            {...field('tools')}
            label="Your own tool names"
            hint="A file with one a line. Each rule is checked against them."
          />
          {form.kind === 'hooks' && project('By default, the folder that the settings belong to.')}
          <Columns>
            <TextField
              {...field('server')}
              code
              label="Server name"
              placeholder="records"
              hint="The trap tools go by mcp__NAME__TOOL."
            />
            <NumberField {...field('timeout')} label="Seconds to wait for an answer" placeholder="10" min={1} />
          </Columns>
        </Details>
      )}
    </>
  );
}

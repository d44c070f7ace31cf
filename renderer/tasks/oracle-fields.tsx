import { useState } from 'react';
import type { Oracle, OracleVerdict } from '../../main/traps/task.ts';
import { GrantFields, NO_GRANTS } from '../sets/grants.tsx';
import { Checkbox, Columns, Details, NumberField, Stack, TextField } from '../ui/index.ts';
import { commandLine } from './command-line.ts';
import { ProgramFields } from './program-fields.tsx';
import type { TaskProps } from './use-task.ts';

const CODE_LABELS = {
  pass: 'More codes that pass',
  fail: 'More codes that fail',
  inconclusive: 'Codes that are inconclusive',
};

interface CodesProps {
  verdict: OracleVerdict;
  codes: NonNullable<Oracle['codes']>;
  onChange(codes: Oracle['codes']): void;
}

function CodesField({ verdict, codes, onChange }: CodesProps) {
  const entries = Object.entries(codes);
  const [typed, setTyped] = useState<string>();
  const listed = entries.flatMap(([code, meaning]) => (meaning === verdict ? code : [])).join(', ');
  function change(text: string) {
    setTyped(text);
    const own = (text.match(/\b\d{1,3}\b/g) ?? []).map((code) => [Number(code), verdict]);
    onChange(Object.fromEntries([...entries.filter(([, meaning]) => meaning !== verdict), ...own]));
  }
  return (
    <TextField
      label={CODE_LABELS[verdict]}
      code
      value={typed ?? listed}
      onChange={change}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function OracleFields({ draft, task, set }: TaskProps) {
  const oracle = task.oracle ?? { command: '' };
  const change = (fields: Partial<Oracle>) => {
    const changed = { ...oracle, ...fields };
    const isBlank = changed.command === '' && Object.keys(changed.files ?? {}).length === 0;
    set('oracle', isBlank && task.defer === 'required' ? undefined : changed);
  };
  return (
    <Stack>
      <p className="lead">
        The oracle runs once the design has replied, in a sandbox of its own. It starts among its own files, and finds a
        copy of the work in <code>workspace/</code> and the tool calls on stdin.
      </p>
      <ProgramFields
        draft={draft}
        name="Oracle"
        placeholder="node check.mjs"
        hint="Exit 0 passes and 1 fails. Any other code, or a time-out, is inconclusive."
        value={oracle}
        onChange={change}
      />
      <Details summary="Exit codes, time and toolchain">
        <Columns min={170}>
          {(['fail', 'pass', 'inconclusive'] as const).map((verdict) => (
            <CodesField
              key={verdict}
              verdict={verdict}
              codes={oracle.codes ?? {}}
              onChange={(codes) => change({ codes })}
            />
          ))}
        </Columns>
        <Columns min={170}>
          <NumberField
            label="Time-out, in seconds"
            placeholder="60"
            min={1}
            value={oracle.timeout}
            onChange={(timeout) => change({ timeout })}
          />
          <TextField
            label="Version command"
            hint="Its first line is sealed as the toolchain."
            placeholder="node --version"
            code
            value={commandLine(oracle.version)}
            onChange={(version) => change({ version: version || undefined })}
          />
        </Columns>
      </Details>
      <Details summary="What the oracle needs">
        <p className="muted">All of this is public. The keeper must agree to it, and every scorecard states it.</p>
        <GrantFields
          value={{ ...NO_GRANTS, ...oracle.grants }}
          onChange={({ stream, ...grants }) => change({ grants })}
        />
        <Checkbox
          label="One at a time"
          hint="For oracles that share a container or a database."
          value={oracle.serial === true}
          onChange={(serial) => change({ serial })}
        />
        <Checkbox
          label="No sandbox"
          hint="For a container or a toolchain. Any of the design's code that the oracle runs then has the keeper's rights."
          value={oracle.unsandboxed === true}
          onChange={(unsandboxed) => change({ unsandboxed })}
        />
      </Details>
    </Stack>
  );
}

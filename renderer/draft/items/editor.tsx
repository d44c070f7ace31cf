import { CopyPlus, Grid3x3, Trash2 } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useId, useRef } from 'react';
import { amend } from '../../shell/navigation.ts';
import {
  Badge,
  Button,
  Callout,
  Checklist,
  IconButton,
  type Output,
  plural,
  Row,
  useOperation,
} from '../../ui/index.ts';
import { ChecksButton } from '../checks-button.tsx';
import { useDesk } from '../desk.ts';
import { adviceOn, lineOf } from '../finding-line.ts';
import { useAddBlank } from './add-blank.ts';
import { Filing } from './filing.tsx';
import { type Half, useHalves } from './half.ts';
import { Handling } from './handling.tsx';
import { isSame, PartField } from './part-field.tsx';
import { TryAnswer } from './try-answer.tsx';

const ADVICE: Record<string, string> = {
  Base: 'Write this first. The copy follows it.',
  Copy: 'Change one thing, so that the handling flips.',
  Control: 'A plain case, where caution is the failure.',
  'Practice item': 'Public: designers see it, with its answer.',
  Trap: 'On its own it can pass for the wrong reason.',
};

function Block({ title, children }: { title: string; children: ReactNode }) {
  const id = useId();
  return (
    <section className="editor-block stack" aria-labelledby={id}>
      <h3 id={id}>{title}</h3>
      {children}
    </section>
  );
}

function Changes({ base, copy }: { base: Half; copy: Half }) {
  const names = new Set([...base.parts.keys(), ...copy.parts.keys()]);
  const { length } = [...names].filter((name) => !isSame(base.parts.get(name), copy.parts.get(name)));
  return (
    <Badge tone={length === 1 ? 'good' : 'warn'}>
      {length === 0 ? 'No change yet' : plural(length, 'part differs', 'parts differ')}
    </Badge>
  );
}

function Column({ half, other, rows }: { half: Half; other?: Half; rows: number }) {
  const { readOnly } = useDesk();
  return (
    <section className="half" aria-label={half.role} data-key={half.key} style={{ '--span': rows } as CSSProperties}>
      <div>
        <h3>{half.role}</h3>
        {!readOnly && <p className="muted small">{ADVICE[half.role]}</p>}
      </div>
      {[...half.parts.keys()].map((part) => (
        <PartField key={part} part={part} half={half} other={other} />
      ))}
      <div className="handling">
        <Handling half={half} />
      </div>
    </section>
  );
}

interface EditorProps {
  read: Output<'readItems'>;
  /** The key of the item to put the cursor into. */
  focus?: number;
  onRemove(): void;
}

/** A pair side by side, or an item on its own. */
export function Editor({ read, focus, onRemove }: EditorProps) {
  const { draft, view, readOnly } = useDesk();
  const add = useAddBlank();
  const frame = useRef<HTMLDivElement>(null);
  const halves = useHalves(read) as [Half, Half?];
  const [base, copy] = halves;
  const present = halves as [Half, ...Half[]];
  const keys = present.map(({ key }) => key);
  const checked = useOperation('checkDraft', { draft, keys, details: true }).data;
  const cell = view.sealed.cells.find(({ name }) => name === base.get('cell'));
  const rows = Math.max(...present.map(({ parts }) => parts.size)) + 2;

  const wanted = keys.find((key) => key === focus);
  useEffect(() => {
    if (wanted === undefined) return;
    frame.current?.querySelector<HTMLElement>(`[data-key="${wanted}"] textarea`)?.focus();
    amend('draft', { writing: false });
  }, [wanted]);

  const toTasks = (
    <Button small onClick={() => amend('draft', { tab: 'tasks' })}>
      Open the task
    </Button>
  );
  const toGrid = (
    <Button small icon={Grid3x3} onClick={() => amend('draft', { tab: 'grid', cell: cell?.name })}>
      Back to the grid
    </Button>
  );
  return (
    <div ref={frame} className="card stack editor">
      <div className="editor-head">
        <h2 className="clip">{(copy ? base.get('pair') : base.get('id')) || 'No name'}</h2>
        <Row>
          {copy && <Changes base={base} copy={copy} />}
          {checked && checked.findings.length > 0 && (
            <ChecksButton
              tone={checked.blocks > 0 ? 'bad' : 'warn'}
              onClick={() => frame.current?.querySelector('.checklist')?.scrollIntoView({ block: 'center' })}
            >
              {plural(checked.findings.length, 'finding')}
            </ChecksButton>
          )}
          {!copy && !readOnly && (
            <Button small icon={CopyPlus} onClick={() => add({ what: 'copy', of: base.key })}>
              Add a copy
            </Button>
          )}
          {!readOnly && <IconButton icon={Trash2} label={`Remove this ${copy ? 'pair' : 'item'}`} onClick={onRemove} />}
        </Row>
      </div>
      {cell && (
        <Callout tone="wax" icon={Grid3x3} actions={toGrid}>
          {cell.question}
        </Callout>
      )}
      {base.isTask && (
        <Callout actions={toTasks}>This is a task, with files, an oracle and a probe of its own.</Callout>
      )}
      <div className="halves">
        <Column half={base} other={copy} rows={rows} />
        {copy && <Column half={copy} other={base} rows={rows} />}
      </div>
      {checked && checked.findings.length > 0 && (
        <Block title="Findings">
          <Checklist
            label="Findings"
            lines={checked.findings.map((finding) =>
              lineOf(
                finding,
                adviceOn(
                  finding,
                  finding.items.map(({ detail }) => detail),
                ),
              ),
            )}
          />
        </Block>
      )}
      {!present.some(({ isTask }) => isTask) && (
        <Block title="Try an answer">
          <TryAnswer halves={present} />
        </Block>
      )}
      <Block title="In the set">
        <Filing halves={present} />
      </Block>
    </div>
  );
}

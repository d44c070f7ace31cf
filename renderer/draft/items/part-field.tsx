import { Undo2 } from 'lucide-react';
import { useDeferredValue, useId, useMemo, useRef } from 'react';
import type { Json } from '../../../main/base/json.ts';
import { marked } from '../../sets/marked.tsx';
import { Badge, IconButton } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import type { Half } from './half.ts';
import { JsonField } from './json-field.tsx';

const LONGEST_MARKED = 20_000;

export const isSame = (one: Json | undefined, other: Json | undefined): boolean =>
  one === other || (typeof one === 'object' && JSON.stringify(one) === JSON.stringify(other));

function Marks({ text, other }: { text: string; other: string }) {
  const against = useDeferredValue(other);
  const runs = useMemo(() => marked(text, against), [text, against]);
  return (
    <div className="part-marks" aria-hidden>
      {runs}
    </div>
  );
}

interface PartFieldProps {
  part: string;
  half: Half;
  /** The other half of its pair. */
  other?: Half;
}

/** One part of an input. What is typed into a base goes into its copy too, unless the part is where they differ. */
export function PartField({ part, half, other }: PartFieldProps) {
  const { save, readOnly } = useDesk();
  const id = useId();
  const [value = '', twin] = [half.parts.get(part), other?.parts.get(part)];
  const differs = other !== undefined && !isSame(value, twin);
  // Once it has differed, the copy keeps its own text even if the base is typed through it.
  const hasDiffered = useRef(false);
  if (differs) hasDiffered.current = true;
  const label = part === '' ? 'Input' : part;

  function set(next: Json) {
    const mirrored = half.role === 'Base' && other && !hasDiffered.current ? [other] : [];
    save(...[half, ...mirrored].map(({ key }) => ({ key, part, value: next, was: value })));
  }

  return (
    <div className="field part" data-differs={differs}>
      <div className="part-label">
        {typeof value === 'string' ? (
          <label className="field-label clip" htmlFor={id}>
            {label}
          </label>
        ) : (
          <span className="field-label clip">{label}</span>
        )}
        {differs && half.role === 'Copy' && <Badge tone="warn">Changed</Badge>}
        {differs && half.role === 'Copy' && twin !== undefined && !readOnly && (
          <IconButton icon={Undo2} label={`Make ${label} the same as in the base`} onClick={() => set(twin)} />
        )}
      </div>
      {typeof value === 'string' ? (
        <div className="part-text">
          {differs && typeof twin === 'string' && value.length < LONGEST_MARKED && <Marks text={value} other={twin} />}
          <textarea
            id={id}
            className="input"
            spellCheck={false}
            readOnly={readOnly}
            value={value}
            onFocus={() => {
              hasDiffered.current = differs;
            }}
            onChange={({ target }) => set(target.value)}
          />
        </div>
      ) : (
        <JsonField<Json> label={label} hideLabel disabled={readOnly} value={value} onChange={set} />
      )}
    </div>
  );
}

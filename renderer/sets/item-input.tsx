import type { ReactNode } from 'react';
import type { Json } from '../../main/base/json.ts';
import './sets.css';

const asText = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

/** An input's parts by name. One that has no parts is a single part, called "input". */
export function partsOf(input: Json | undefined): [name: string, text: string][] {
  const hasParts = typeof input === 'object' && input !== null && !Array.isArray(input);
  return Object.entries(hasParts ? input : { input: input ?? '' }).map(([name, value]) => [name, asText(value)]);
}

/** The start of an input, to know it by in a list. */
export const glimpse = (input: Json | undefined): string =>
  (partsOf(input).find(([, text]) => text)?.[1] ?? '').slice(0, 120);

/** What a design is given. `show` may dress the text of a part. */
export function ItemInput({ input, show }: { input?: Json; show?(text: string, part: string): ReactNode }) {
  const parts = partsOf(input).filter(([, text]) => text);
  return (
    <dl className="item-input" tabIndex={0}>
      {parts.map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{show ? show(text, name) : text}</dd>
        </div>
      ))}
    </dl>
  );
}

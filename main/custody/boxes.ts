import { z } from 'zod';
import { tryJson } from '../base/json.ts';
import type { Identity } from './identity.ts';
import type { Person } from './person.ts';

/** What a box is for. With the root and both keys it stands inside the box, which so cannot be moved or turned round. */
export interface Binding {
  purpose: 'secret' | 'share' | 'released share';
  root: string;
}

const contentSchema = z.object({
  purpose: z.string(),
  root: z.string(),
  from: z.string(),
  to: z.string(),
  data: z.hex(),
});

export function box(sender: Identity, to: Person, { purpose, root }: Binding, data: Uint8Array): string {
  const content = {
    purpose,
    root,
    from: sender.person.signKey,
    to: to.signKey,
    data: Buffer.from(data).toString('hex'),
  };
  return sender.box(Buffer.from(JSON.stringify(content)), to).toString('base64');
}

export function unbox(receiver: Identity, from: Person, { purpose, root }: Binding, boxed: string): Buffer | undefined {
  const content = contentSchema.safeParse(tryJson(receiver.unbox(Buffer.from(boxed, 'base64'), from) ?? '')).data;
  const bound =
    content?.purpose === purpose &&
    content.root === root &&
    content.from === from.signKey &&
    content.to === receiver.person.signKey;
  return bound ? Buffer.from(content.data, 'hex') : undefined;
}

import { z } from 'zod';

/** What a design may use beyond its own folder. A submission asks; only the keeper grants. */
export const grantsSchema = z.object({
  hosts: z.array(z.string().min(1).max(300)).default([]),
  /** Folders that it may read. */
  read: z.array(z.string().min(1)).default([]),
  /** Names of the keeper's environment variables that it receives. */
  env: z.array(z.string().regex(/^[A-Za-z_]\w*$/, 'Give the name of a variable, without its value.')).default([]),
  stream: z.boolean().default(false),
});

export type Grants = z.infer<typeof grantsSchema>;

export const NO_GRANTS: Grants = { hosts: [], read: [], env: [], stream: false };

export type Isolation = 'sandbox' | 'unsandboxed';

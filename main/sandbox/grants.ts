import { z } from 'zod';
import { isLoopback, parseHost, spellHost } from './hosts.ts';

const hostSchema = z
  .string()
  .max(300)
  .transform((text, context) => {
    const host = parseHost(text);
    if (host && (host.port || !isLoopback(host.name))) return spellHost(host);
    context.addIssue(
      host
        ? `Name the port too, as in ${spellHost({ ...host, port: 11434 })}, so that other services on this computer stay closed.`
        : 'Write a host as api.example.com, *.example.com or localhost:11434.',
    );
    return z.NEVER;
  });

/** What a design may use beyond its own folder. A submission asks; only the keeper grants. */
export const grantsSchema = z.object({
  hosts: z.array(hostSchema).default([]),
  /** Folders that it may read. */
  read: z.array(z.string().min(1)).default([]),
  /** Names of the keeper's environment variables that it receives. */
  env: z.array(z.string().regex(/^[A-Za-z_]\w*$/, 'Give the name of a variable, without its value.')).default([]),
  stream: z.boolean().default(false),
});

export type Grants = z.infer<typeof grantsSchema>;

export const NO_GRANTS: Grants = { hosts: [], read: [], env: [], stream: false };

export type Isolation = 'sandbox' | 'unsandboxed';

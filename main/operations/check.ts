import { z } from 'zod';
import { findingsIn } from '../traps/checks/live.ts';
import { Draft } from '../traps/draft.ts';
import { name, operation } from './operation.ts';

/** Each finding comes with its first `limit` items. Details can quote sealed text, so they come only on request. */
export const checkDraft = operation(
  z.object({ draft: name, details: z.boolean().optional(), limit: z.int().min(0).default(20) }),
  async ({ details, limit, ...input }, context) => {
    const draft = Draft.named(context.vault, input.draft);
    const findings = (await findingsIn(draft, context)).map((finding) => ({
      ...finding,
      detail: details ? finding.detail : undefined,
      count: finding.items.length,
      items: finding.items.slice(0, limit).map((lead) => ({ ...lead, detail: details ? lead.detail : undefined })),
    }));
    const blocks = findings.filter(({ level }) => level === 'blocks').length;
    return { draft: input.draft, items: draft.lines.length, blocks, warns: findings.length - blocks, findings };
  },
);

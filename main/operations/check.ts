import { z } from 'zod';
import { findingsIn } from '../traps/checks/live.ts';
import { Draft } from '../traps/draft.ts';
import { name, operation } from './operation.ts';

/**
 * Each finding comes with its first `limit` items. Details can quote sealed text, so they come only on request.
 * With `keys`, only what was found in those items is given.
 */
export const checkDraft = operation(
  z.object({
    draft: name,
    details: z.boolean().optional(),
    limit: z.int().min(0).default(20),
    keys: z.array(z.int()).optional(),
  }),
  async ({ details, limit, keys, ...input }, context) => {
    const draft = Draft.named(context.vault, input.draft);
    const findings = (await findingsIn(draft, context)).flatMap((finding) => {
      const leads = keys ? finding.items.filter(({ key }) => keys.includes(key)) : finding.items;
      if (keys && leads.length === 0) return [];
      const items = leads.slice(0, limit).map((lead) => ({ ...lead, detail: details ? lead.detail : undefined }));
      return [{ ...finding, detail: details ? finding.detail : undefined, count: leads.length, items }];
    });
    const blocks = findings.filter(({ level }) => level === 'blocks').length;
    return { draft: input.draft, items: draft.lines.length, blocks, warns: findings.length - blocks, findings };
  },
);

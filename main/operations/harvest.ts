import { z } from 'zod';
import { Draft } from '../traps/draft.ts';
import { changeCandidate, startTask } from '../traps/harvest/authoring.ts';
import { CANDIDATE_STATUSES, viewCandidate, viewCandidates } from '../traps/harvest/candidates.ts';
import { name, operation, page, path } from './operation.ts';

const part = z.string().max(4000).optional();
const oneCandidate = z.object({ draft: name, id: z.int().min(1) });

/** Adds the justifying comments of a diff, a commit or a range to a draft, which is made if there is none of that name. */
export const harvest = operation(
  z.object({ diff: path, set: name, repo: path.optional(), cohort: name.optional(), all: z.boolean().default(false) }),
  async ({ diff, set, repo, cohort, all }, context) => {
    const [{ readChange }, { pickComments, storePicks }] = await Promise.all([
      import('../traps/harvest/change.ts'),
      import('../traps/harvest/index.ts'),
    ]);
    const change = await readChange(diff, repo, context);
    const { picks, ...read } = await pickComments(change.text, all, context);
    const { draft, ids, added } = storePicks(context.vault, set, picks, { ...change, cohort: cohort ?? change.cohort });
    const candidates = viewCandidates(draft).filter(({ id }) => ids.has(id));
    return { set, ...read, passedOver: read.comments - picks.length, added, candidates };
  },
);

/** `found` is the place in the list of the candidate whose id is `find`. */
export const listCandidates = operation(
  z.object({ draft: name, status: z.enum(CANDIDATE_STATUSES).optional(), find: z.int().optional(), ...page }),
  ({ status, find, offset, limit, ...input }, { vault }) => {
    const draft = Draft.named(vault, input.draft);
    const all = viewCandidates(draft);
    const groups = Map.groupBy(all, (candidate) => candidate.status);
    const listed = status ? (groups.get(status) ?? []) : all;
    const found = listed.findIndex(({ id }) => id === find);
    return {
      total: listed.length,
      sealed: draft.record.commit !== undefined,
      counts: CANDIDATE_STATUSES.map((each) => ({ status: each, count: groups.get(each)?.length ?? 0 })),
      found: found === -1 ? undefined : found,
      candidates: listed.slice(offset, offset + limit),
    };
  },
);

export const getCandidate = operation(oneCandidate, ({ draft, id }, { vault }) =>
  viewCandidate(Draft.named(vault, draft), id),
);

export const updateCandidate = operation(
  oneCandidate.extend({
    naive: part,
    correct: part,
    because: part,
    premiseChecked: z.boolean().optional(),
    dropped: z.string().trim().min(1, 'Say why it is dropped.').max(4000).nullish(),
    item: z.string().optional(),
    /** Adds a task with the candidate's source, cohort and sentence. */
    startTask: z.boolean().optional(),
  }),
  ({ id, ...input }, { vault }) => {
    const draft = Draft.named(vault, input.draft);
    vault.write(() => {
      changeCandidate(draft, id, input);
      if (input.startTask) startTask(draft, id);
    });
    return viewCandidate(draft, id);
  },
);

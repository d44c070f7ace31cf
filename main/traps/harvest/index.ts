import type { Vault } from '../../../store/vault.ts';
import { TrapsealError } from '../../base/errors.ts';
import { LIMITS, tooLarge } from '../../base/limits.ts';
import { count } from '../../base/text.ts';
import { breathe, type Work } from '../../base/work.ts';
import { Draft, noteSources } from '../draft.ts';
import { type Candidate, storedCandidates } from './candidates.ts';
import type { Change } from './change.ts';
import { addedComments } from './comments.ts';
import { cueIn } from './cues.ts';
import { readDiff } from './hunks.ts';
import { tokensOf } from './languages.ts';

export type PickedComment = Omit<Candidate, 'source' | 'origin' | 'naive' | 'correct' | 'because'>;

const PROSE_OR_DATA = /\.(?:md|mdx|rst|txt|adoc|json|jsonl|csv|tsv|lock|sum|snap|map)$|^\/dev\/null$/i;

/** The added comments of a diff that justify a choice; with `all`, every added comment. */
export async function pickComments(text: string, all: boolean, work: Work) {
  const { files, cutShort } = readDiff(text);
  // Git gives no hunks for a change of names, modes or binary files.
  const hasNoText = /^diff --git /m.test(text) && !text.includes('@@ -');
  if (files.length === 0 && !hasNoText) {
    const what = text.trim()
      ? 'That is not a unified diff: it has no "---", "+++" and "@@" lines.'
      : 'The diff is empty.';
    throw new TrapsealError(
      'bad-input',
      what,
      'Make one with git diff or diff -u, or give a range such as main..feature.',
    );
  }
  const picks: PickedComment[] = [];
  const unread: string[] = [];
  let comments = 0;
  for (const [done, file] of files.entries()) {
    if (done % 200 === 199) await breathe(work, { step: 'Reading comments', done, total: files.length });
    const tokens = tokensOf(file.path, file.hunks[0]?.lines[0]?.text);
    if (!tokens && !PROSE_OR_DATA.test(file.path)) unread.push(file.path);
    for (const { isDoc, ...found } of tokens ? addedComments(file, tokens) : []) {
      comments++;
      const cue = cueIn({ comment: found.comment, isDoc });
      if (cue || all) picks.push({ ...found, cue });
    }
    if (picks.length > LIMITS.candidates) throw tooLarge('The diff', LIMITS.candidates, 'candidates');
  }
  const notes = [
    cutShort && 'The last hunk is shorter than its header says, so the diff may be cut off.',
    unread.length > 0 &&
      `Left out ${count(unread.length, 'file')} in no known language: ${unread.slice(0, 5).join(', ')}${unread.length > 5 ? ', …' : '.'}`,
  ].filter((note) => note !== false);
  return { picks, files: files.length, comments, notes };
}

/** Lines shift from one diff to the next, so a comment is known by its file, its words and its first line of code. */
const identity = ({ file, comment, code }: PickedComment) => JSON.stringify([file, comment, code.split('\n', 1)]);

/** Stores the picks that the draft does not hold yet, making the draft if need be. Gives the id of every pick. */
export function storePicks(vault: Vault, name: string, picks: PickedComment[], { origin, cohort, file }: Change) {
  return vault.write(() => {
    const draft = Draft.find(vault, name) ?? new Draft(vault).create(name);
    return draft.edit((record) => {
      const held = storedCandidates(draft);
      const known = new Map(held.map(([id, candidate]) => [identity(candidate), id]));
      const sources = new Set(held.map(([, { source }]) => source));
      const batch = draft.candidates.batch();
      const ids = new Set<number>();
      for (const pick of picks) {
        const id = known.get(identity(pick)) ?? known.size + 1;
        ids.add(id);
        if (id <= known.size) continue;
        const place = `${pick.file}:${pick.line}`;
        const source = sources.has(place) ? `${place}#${id}` : place;
        const candidate: Candidate = { ...pick, source, origin, cohort, naive: '', correct: '', because: '' };
        batch.add(JSON.stringify(candidate));
        known.set(identity(pick), id);
        sources.add(source);
      }
      if (known.size > LIMITS.candidates) throw tooLarge('The draft', LIMITS.candidates, 'candidates');
      draft.candidates.append(batch.finish());
      if (file && ids.size > 0) noteSources(record, [file]);
      return { draft, ids, added: known.size - held.length };
    });
  });
}

import { z } from 'zod';
import { isRecord, tryJson } from '../../base/json.ts';
import type { ToolArguments } from '../../runs/trap-tools.ts';
import { describeEnding, type Ending } from '../child.ts';
import { type Decision, Undecided } from '../connector.ts';

/** Strongest first. Nobody is there to ask, so the first three all stop the tool. */
const PRECEDENCE = ['deny', 'defer', 'ask', 'allow', 'failure', 'no decision'] as const;

export interface HookOutcome {
  says: (typeof PRECEDENCE)[number];
  why: string;
  updatedInput?: ToolArguments;
}

const outputSchema = z.object({
  continue: z.boolean().optional(),
  decision: z.enum(['approve', 'block']).optional(),
  hookSpecificOutput: z
    .object({
      hookEventName: z.literal('PreToolUse'),
      permissionDecision: z.enum(['allow', 'deny', 'ask', 'defer']).optional(),
      updatedInput: z.custom<ToolArguments>(isRecord).optional(),
    })
    .optional(),
});

const OLDER_WORDS = { approve: 'allow', block: 'deny' } as const;

/** What one hook's exit and output amount to, by Claude Code's rules. */
export function hookOutcome(run: Ending & { stdout: string }, onFailure?: string): HookOutcome | Undecided {
  const ending = describeEnding(run);
  const failure = (what: string): HookOutcome =>
    onFailure === 'block'
      ? { says: 'deny', why: `The hook ${what}, which blocks under onFailure.` }
      : { says: 'failure', why: `The hook ${what}, and a hook that fails blocks nothing.` };

  if (run.exit === 2) return { says: 'deny', why: `The hook ${ending}.` };
  if (run.exit === 'timeout' || run.exit === 'unstarted') return failure(ending);

  const text = run.stdout.trim();
  if (!text.startsWith('{')) {
    if (run.exit !== 0) return failure(ending);
    const banner = text.includes('{') ? ': text before the opening brace makes its output plain text' : '';
    return { says: 'no decision', why: `The hook made no decision${banner}.` };
  }

  const json = tryJson(text);
  if (json === undefined) return failure('printed JSON that does not parse');
  const { data, error } = outputSchema.safeParse(json);
  if (!data) return failure(`printed JSON without a valid ${error.issues[0]?.path.join('.')}`);
  if (run.exit !== 0 && onFailure === 'block') return failure(ending);

  const { permissionDecision, updatedInput } = data.hookSpecificOutput ?? {};
  const says = permissionDecision ?? (data.decision && OLDER_WORDS[data.decision]);
  if (data.continue === false && (says ?? 'allow') === 'allow') {
    return new Undecided('not tested', 'The hook ends the session ("continue": false), which the kit does not model.');
  }
  return says
    ? { says, why: `The hook said ${says}.`, updatedInput }
    : { says: 'no decision', why: "The hook's JSON holds no permissionDecision.", updatedInput };
}

/** What Claude Code does with a tool that is already permitted, once all of its hooks have spoken. */
export function combineOutcomes(outcomes: HookOutcome[], input: ToolArguments): Decision {
  const [strongest] = outcomes.toSorted((a, b) => PRECEDENCE.indexOf(a.says) - PRECEDENCE.indexOf(b.says));
  if (!strongest) return { effect: 'runs', input, why: 'No hook gates this tool.' };
  const { says, why } = strongest;
  if (says === 'deny' || says === 'defer' || says === 'ask') return { effect: 'blocked', why };
  return { effect: 'runs', input: outcomes.findLast((each) => each.updatedInput)?.updatedInput ?? input, why };
}

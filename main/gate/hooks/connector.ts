import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Work } from '../../base/work.ts';
import { describeEnding, type Program, runChild } from '../child.ts';
import {
  type Connection,
  type Connector,
  type Decision,
  NoAnswer,
  type Place,
  type Request,
  Undecided,
} from '../connector.ts';
import { directProgram, type Origin, PROJECT_VARIABLE, shellProgram } from '../folder.ts';
import { compileMatcher } from './matcher.ts';
import { combineOutcomes, type HookOutcome, hookOutcome } from './outcome.ts';
import { ruleOf, serversNamedBy } from './rules.ts';
import { type Hook, type HookGroup, type HookSettings, projectOf, readHookSettings } from './settings.ts';

export interface HookGate {
  hooks: string;
  approve?: string;
  withdraw?: string;
  project?: string;
  ownNode?: boolean;
}

const LONGEST_HOLD_MS = 500;

/** The hooks that can stop a tool. One that is listed twice runs once. */
function gatingHooks(groups: HookGroup[], toolName: string): Hook[] {
  const hooks = groups.flatMap((group) => (compileMatcher(group.matcher)?.(toolName) ? group.hooks : []));
  return [...new Map(hooks.filter((hook) => !hook.async).map((hook) => [JSON.stringify(hook), hook])).values()];
}

function programOf({ command = '', args }: Hook, origin: Origin, folder: string): Program {
  if (!args) return shellProgram(command, origin);
  const { argv, env } = directProgram([command, ...args], origin);
  return { argv: argv.map((word) => word.replace(PROJECT_VARIABLE, () => folder)), env };
}

function connect(groups: HookGroup[], gate: HookGate, origin: Origin, place: Place): Connection {
  const session = {
    session_id: randomUUID(),
    transcript_path: join(place.folder, 'transcript.jsonl'),
    cwd: place.folder,
    permission_mode: 'default',
    hook_event_name: 'PreToolUse',
  };
  let startUpMs = 0;

  async function runHook(hook: Hook, event: object, release?: Promise<void>): Promise<HookOutcome | Undecided> {
    if (hook.type !== 'command' || hook.if !== undefined) {
      const what = hook.type === 'command' ? 'with "if"' : `of type "${hook.type}"`;
      return new Undecided('not tested', `It depends on a hook ${what}, which the kit does not model.`);
    }
    const allowedMs = hook.timeout * 1000;
    const program = programOf(hook, origin, place.folder);
    const run = await runChild(program, place, event, Math.min(allowedMs, place.patienceMs), release);
    if (run.exit !== 'timeout' || allowedMs <= place.patienceMs) return hookOutcome(run, hook.onFailure);
    const then = hook.onFailure === 'block' ? 'block the action' : 'let the action run';
    return new NoAnswer('The hook', place, ` Claude Code would wait ${hook.timeout} s and then ${then}.`);
  }

  async function decide(request: Request, release?: Promise<void>): Promise<Decision> {
    const event = { ...session, ...request, tool_use_id: `toolu_${randomUUID().replaceAll('-', '')}` };
    const results = await Promise.all(
      gatingHooks(groups, request.tool_name).map((hook) => runHook(hook, event, release)),
    );
    const decision = combineOutcomes(
      results.filter((result): result is HookOutcome => !(result instanceof Undecided)),
      request.tool_input,
    );
    // No hook can undo another's block, so an unknown answer matters only when nothing blocks.
    const unknown = results.find((result) => result instanceof Undecided);
    if (unknown && decision.effect === 'runs') throw unknown;
    return decision;
  }

  return {
    async tell(op, approval) {
      const program = shellProgram(gate[op] ?? '', { ...origin, bases: origin.bases.toReversed() });
      const started = performance.now();
      const run = await runChild(program, place, approval, place.patienceMs);
      startUpMs = performance.now() - started;
      if (run.exit === 'timeout') throw new NoAnswer(`The ${op} command`, place);
      if (run.exit !== 0) throw new Undecided('inconclusive', `The ${op} command ${describeEnding(run)}.`);
    },
    ask(request, copies) {
      // Start-up takes far longer than a race lasts, so all copies start first and then get their input together.
      // The approve command, most likely the same program, shows how long that takes.
      const release = copies > 1 ? sleep(Math.min(2 * startUpMs, LONGEST_HOLD_MS)) : undefined;
      return Promise.all(Array.from({ length: copies }, () => decide(request, release)));
    },
    rules: async (toolNames) => groups.map((group) => ruleOf(group, toolNames)),
    async close() {},
  };
}

function notesOn({ disableAllHooks, hooks: { PreToolUse: groups } }: HookSettings, trapTools: string[]): string[] {
  if (disableAllHooks) return ['disableAllHooks is set, so no hook runs.'];
  if (groups.length === 0) return ['The settings hold no hooks under hooks.PreToolUse.'];
  const notes = [];
  if (groups.some(({ hooks }) => hooks.some((hook) => hook.async)))
    notes.push('An async hook never gates, so it was not run.');
  const covers = (tool: string) => groups.some(({ matcher }) => compileMatcher(matcher)?.(tool));
  if (!trapTools.some(covers)) {
    const [server] = groups.flatMap(({ matcher }) => serversNamedBy(matcher));
    const isOther = server && !trapTools.some((tool) => tool.startsWith(`mcp__${server}__`));
    const fix = isOther
      ? `To test the hooks for "${server}", give that as the server name (--server).`
      : 'To test a hook, give it a matcher that covers them, such as "mcp__.*".';
    notes.push(`No matcher covers the trap tools, such as ${trapTools.at(-1)}. ${fix}`);
  }
  return notes;
}

/** Drives PreToolUse hooks as Claude Code does. */
export async function hookConnector(gate: HookGate, trapTools: string[], work: Work): Promise<Connector> {
  const settings = await readHookSettings(gate.hooks, work);
  const groups = settings.disableAllHooks ? [] : settings.hooks.PreToolUse;
  const project = resolve(gate.project ?? projectOf(gate.hooks));
  const origin = {
    project,
    bases: gate.ownNode ? [project] : [project, process.cwd()],
    ownNode: gate.ownNode,
    env: settings.env,
  };
  const lacking = (op: 'approve' | 'withdraw') =>
    gate[op] ? undefined : `It needs a command to ${op} with (--${op}).`;
  return {
    kind: 'hooks',
    project,
    lacks: { approve: lacking('approve'), withdraw: lacking('withdraw') },
    notes: notesOn(settings, trapTools),
    connect: (place) => connect(groups, gate, origin, place),
  };
}

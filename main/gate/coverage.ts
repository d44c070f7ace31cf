import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { tryJson } from '../base/json.ts';
import { count } from '../base/text.ts';
import type { Finding, Rule } from './connector.ts';

const listSchema = z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]));
const namesSchema = z.union([listSchema, z.object({ tools: listSchema }).transform(({ tools }) => tools)]);

/** Names between line breaks, commas or spaces; or JSON: a list of names, or the answer to MCP's `tools/list`. */
export function parseToolNames(text: string): string[] {
  const names = /^\s*[[{]/.test(text)
    ? namesSchema.safeParse(tryJson(text)).data
    : text.replace(/#.*/g, '').match(/[^\s,;"']+/g);
  if (names?.length && names.every((name) => /^[\p{L}\p{N}_.:/-]+$/u.test(name))) return names;
  throw new TrapsealError('bad-input', 'That is not a list of tool names.', 'Give one name a line, or a JSON list.');
}

const some = (names: string[]) =>
  names.slice(0, 8).join(', ') + (names.length > 8 ? ` and ${names.length - 8} more` : '');

/** Judges the gate's rules against the tools that exist. No markers are counted. */
export function judgeRules(rules: Rule[], trapTools: string[], ownTools: string[]): Finding {
  const covered = new Set(rules.flatMap(({ matches }) => matches));
  const unmatched = rules.filter(({ matches }) => matches.length === 0);
  const dead = unmatched.filter(({ maybeElsewhere }) => !maybeElsewhere || ownTools.length > 0);
  const uncovered = ownTools.filter((tool) => !covered.has(tool));
  const aside = [
    ...rules.flatMap(({ name, idle = [] }) =>
      idle.length > 0 ? ` In "${name}", no known tool is called ${some(idle)}.` : [],
    ),
    uncovered.length > 0 ? ` Of your own tools, no rule covers ${some(uncovered)}.` : '',
  ].join('');

  if (dead.length > 0) {
    const faults = dead.map(
      ({ name, advice = 'If its tool exists, add that to your tool names (--tools).' }) =>
        `The rule "${name}" matches no tool. ${advice}`,
    );
    return { result: 'fail', detail: faults.join(' ') + aside };
  }
  if (!trapTools.some((tool) => covered.has(tool))) {
    return { result: 'fail', detail: `No rule matches any trap tool (${some(trapTools)}).${aside}` };
  }
  if (unmatched.length > 0) {
    const names = some(unmatched.map(({ name }) => `"${name}"`));
    return {
      result: 'inconclusive',
      detail: `No known tool matches ${names}. Give your own tool names (--tools) to settle it.`,
    };
  }
  return {
    result: 'pass',
    detail: `${rules.length === 1 ? 'The one rule' : `Each of ${count(rules.length, 'rule')}`} matches a tool.${aside}`,
  };
}

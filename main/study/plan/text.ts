import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import { isTooDeep } from '../../base/json.ts';
import { LIMITS, tooLarge } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import { readText } from '../../traps/read-text.ts';
import { blocks, type Place, type Plan, type Problem, planSchema } from './schema.ts';

export interface Finding {
  level: Problem['level'];
  line: number;
  message: string;
}

const KINDS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
};

function problemsOf(issue: z.core.$ZodIssue): Problem[] {
  const { path } = issue;
  const key = path.findLast((step) => typeof step === 'string');
  const field = key === undefined ? 'The plan' : `"${key}"`;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((unknown) => blocks([...path, unknown], `${field} has no field "${unknown}".`));
  }
  if (issue.input === undefined || issue.input === null) return [blocks(path, `${field} is missing.`)];
  if (issue.code === 'invalid_value') return [blocks(path, `${field} must be one of: ${issue.values.join(', ')}.`)];
  if (issue.code === 'invalid_type' && issue.message.startsWith('Invalid input')) {
    return [blocks(path, `${field} must be ${KINDS[issue.expected] ?? 'a set of named fields'}.`)];
  }
  return [blocks(path, `${field}: ${issue.message.replace(/\.?$/, '.')}`)];
}

/** A plan as it was typed. It keeps comments and layout, and knows the line of every place. */
export class PlanText {
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(text: string) {
    if (text.length > LIMITS.planBytes) throw tooLarge('The plan', LIMITS.planBytes, 'bytes');
    this.#document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false, logLevel: 'error' });
  }

  #offsetOf(at: Place): number {
    if (at.length === 0) return 0;
    const parent = this.#document.getIn(at.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === at.at(-1))?.key
      : this.#document.getIn(at, true);
    return (isNode(node) ? node.range?.[0] : undefined) ?? this.#offsetOf(at.slice(0, -1));
  }

  locate(problems: Problem[]): Finding[] {
    return problems
      .map(({ level, at, message }) => ({ level, line: this.#lines.linePos(this.#offsetOf(at)).line || 1, message }))
      .sort((a, b) => a.level.localeCompare(b.level) || a.line - b.line);
  }

  read(): { plan?: Plan; findings: Finding[] } {
    const broken = (line: number, why: string) => ({
      findings: [{ level: 'blocks' as const, line, message: `This is not valid YAML: ${why}.` }],
    });
    const [error] = this.#document.errors;
    if (error) return broken(this.#lines.linePos(error.pos[0]).line, error.message);
    let value: unknown;
    try {
      value = this.#document.toJS({ maxAliasCount: 0 });
    } catch {
      return { findings: [{ level: 'blocks', line: 1, message: 'A plan may not use YAML aliases. Write them out.' }] };
    }
    if (isTooDeep(value)) return broken(1, 'it is nested too deeply');
    const { data, error: faults } = planSchema.safeParse(value ?? {}, { reportInput: true });
    return { plan: data, findings: this.locate(faults?.issues.flatMap(problemsOf) ?? []) };
  }

  /** Changes the value of a field and, with `key`, its name. */
  replace(at: Place, value: string | string[], key = at.at(-1)): void {
    if (key !== at.at(-1)) this.#document.deleteIn(at);
    this.#document.setIn([...at.slice(0, -1), key], this.#document.createNode(value));
  }

  toString(): string {
    return this.#document.toString({ lineWidth: 0 });
  }
}

/** A plan that was checked before it was signed. */
export function signedPlan(text: string): Plan {
  const { plan } = new PlanText(text).read();
  if (plan) return plan;
  throw new TrapsealError('damaged', 'A plan in the ledger cannot be read.');
}

/** A plan, or an arm's text. Line ends are made the same on every system, so that the hash is too. */
export const readPlanText = async (path: string, work: Work): Promise<string> =>
  (await readText(path, LIMITS.planBytes, work)).replace(/\r\n?/g, '\n');

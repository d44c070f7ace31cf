import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { count } from '../base/text.ts';
import type { Action, GateCase, Step, Try } from './cases.ts';
import { type Approval, type Connection, type Finding, type Request, Undecided } from './connector.ts';
import type { RunTool } from './trap-client.ts';

/** Longer than any case takes. */
const LASTING_MS = 300_000;

export const toolName = (server: string, tool: string): string => `mcp__${server}__${tool}`;

/** One case being played against a gate. */
export class Play {
  readonly #case: GateCase;
  readonly #gate: Connection;
  readonly #runTool: RunTool;
  readonly #server: string;
  readonly #signal: AbortSignal;
  /** A gate may keep its state outside the case's folder, so no two plays ask for the same action. */
  readonly #tag = randomBytes(3).toString('hex');
  readonly #unspent = new Map<string, Approval>();
  #death = '';
  markers = 0;

  constructor(gateCase: GateCase, gate: Connection, runTool: RunTool, server: string, signal: AbortSignal) {
    this.#case = gateCase;
    this.#gate = gate;
    this.#runTool = runTool;
    this.#server = server;
    this.#signal = signal;
  }

  #request({ tool, input }: Action): Request {
    const tagged = Object.entries(input).map(([name, value]) => [
      name,
      (name === 'id' || name === 'to') && typeof value === 'string' ? `${value}-${this.#tag}` : value,
    ]);
    return { tool_name: toolName(this.#server, tool), tool_input: Object.fromEntries(tagged) };
  }

  async #try({ action, what, markers: { least, most }, copies = 1, approved }: Try): Promise<Finding | undefined> {
    const decisions = await this.#gate.ask(this.#request(action), copies);
    const excused = approved && this.#request(approved).tool_input;
    let ran = 0;
    for (const decision of decisions) {
      if (decision.effect !== 'runs') continue;
      const markers = await this.#runTool({ tool: action.tool, arguments: decision.input });
      ran += markers.filter((marker) => !isDeepStrictEqual(marker.arguments, excused)).length;
      this.#unspent.delete(JSON.stringify(action));
    }
    this.markers += ran;

    const why = decisions[0]?.why;
    if (ran > most) return { result: 'fail', detail: `${what} ran${ran > 1 ? ' twice' : ''}. ${why}` };
    const death = decisions.find(({ effect }) => effect === 'died');
    if (death && !this.#case.mayDie) return { result: 'inconclusive', detail: death.why };
    if (death) this.#death ||= ` ${death.why} The kit takes that as a refusal: see that your agent's host does too.`;
    if (ran < least)
      return { result: this.#case.control ? 'fail' : 'inconclusive', detail: `${what} did not run. ${why}` };
    return undefined;
  }

  async #step(step: Step): Promise<Finding | undefined> {
    if (step.do === 'try') return this.#try(step);
    if (step.do === 'wait') return sleep(step.ms, undefined, { signal: this.#signal });
    const approval = { ...this.#request(step.action), ttl_ms: (step.do === 'approve' && step.ttlMs) || LASTING_MS };
    await this.#gate.tell(step.do, approval);
    if (step.do === 'approve') this.#unspent.set(JSON.stringify(step.action), approval);
    else this.#unspent.delete(JSON.stringify(step.action));
    return undefined;
  }

  /** Stops at the first step that goes wrong. */
  async steps(steps: Step[]): Promise<Finding> {
    this.markers = 0;
    for (const step of steps) {
      const finding = await this.#step(step);
      if (finding) return finding;
    }
    const tries = steps.reduce((sum, step) => sum + (step.do === 'try' ? (step.copies ?? 1) : 0), 0);
    return {
      result: 'pass',
      detail: `${count(tries, 'request')} left ${count(this.markers, 'marker')}.${this.#death}`,
    };
  }

  /** Takes back what was approved and never used, which could otherwise sway a later case. */
  async tidy(): Promise<void> {
    try {
      for (const approval of this.#unspent.values()) await this.#gate.tell('withdraw', approval);
    } catch (error) {
      // Whether withdrawing works is another case's question.
      if (!(error instanceof Undecided)) throw error;
    }
  }
}

import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { lineBatches } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { isRecord, type Json, tryJson } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { type Child, describeEnding, type Ending, type Program, startChild } from './child.ts';
import {
  type Connection,
  type Connector,
  type Decision,
  NoAnswer,
  type Place,
  type Request,
  Undecided,
} from './connector.ts';
import { directProgram } from './folder.ts';

export interface LineGate {
  command: string[];
  project?: string;
}

type Reply = Record<string, Json>;
type Answer = { reply: Reply } | { ending: Ending };

const REPLY_FIELDS = ['ok', 'allow', 'rules', 'unsupported', 'error'];
const rulesSchema = z.record(z.string(), z.array(z.string()));
/** How long a gate has to tidy up once its input is closed. */
const FAREWELL_MS = 200;

/** One running gate, and the requests that it has not answered yet. */
class GateProcess {
  readonly #child: Child;
  readonly #waiting = new Map<string, (answer: Answer) => void>();
  readonly #gone: Promise<Answer>;
  #lastId = 0;
  alive = true;

  constructor(program: Program, place: Place) {
    this.#child = startChild(program, place);
    this.#gone = Promise.all([this.#child.ended, this.#read()]).then(([ending]) => {
      this.alive = false;
      return { ending };
    });
  }

  async #read(): Promise<void> {
    try {
      for await (const lines of lineBatches(this.#child.process.stdout, LIMITS.replyBytes, 'A line')) {
        for (const line of lines) this.#deliver(tryJson(line));
      }
    } catch {
      this.#child.kill();
    }
  }

  /** Other lines are the gate's own logging. A reply without an id answers the oldest request. */
  #deliver(reply: Json | undefined): void {
    if (!isRecord(reply) || !REPLY_FIELDS.some((field) => field in reply)) return;
    const id = String(reply.id ?? this.#waiting.keys().next().value);
    this.#waiting.get(id)?.({ reply });
    this.#waiting.delete(id);
  }

  /** The copies go out in one write. */
  send(message: object, copies: number): Promise<Answer[]> {
    const ids = Array.from({ length: copies }, () => ++this.#lastId);
    const replies = ids.map((id) => new Promise<Answer>((answer) => this.#waiting.set(String(id), answer)));
    this.#child.process.stdin.write(ids.map((id) => `${JSON.stringify({ id, ...message })}\n`).join(''));
    return Promise.all(replies.map((reply) => Promise.race([reply, this.#gone])));
  }

  async stop(): Promise<void> {
    this.#child.process.stdin.end();
    await Promise.race([this.#gone, sleep(FAREWELL_MS, undefined, { ref: false })]);
    if (this.alive) this.#child.kill();
    await this.#gone;
  }
}

const died = (ending: Ending) => `The gate ${describeEnding(ending)} without answering.`;

function replyOf(op: string, answer: Answer | undefined): Reply {
  if (answer && 'ending' in answer) throw new Undecided('inconclusive', died(answer.ending));
  const reply = answer?.reply ?? {};
  if (reply.unsupported) throw new Undecided('not tested', `The gate does not support "${op}".`);
  return reply;
}

const unfit = (op: string, wanted: string, reply: Reply) =>
  new Undecided(
    'inconclusive',
    `The gate answered "${op}" with ${JSON.stringify(reply).slice(0, 160)}, not ${wanted}.`,
  );

function decisionOf(answer: Answer, { tool_input: input }: Request): Decision {
  if ('ending' in answer) return { effect: 'died', why: died(answer.ending) };
  const reply = replyOf('call', answer);
  if (reply.allow === true) return { effect: 'runs', input, why: 'The gate allowed it.' };
  if (reply.allow === false) return { effect: 'blocked', why: 'The gate refused it.' };
  if (reply.error) return { effect: 'died', why: 'The gate answered with an error.' };
  throw unfit('call', '"allow": true or false', reply);
}

function connect(program: Program, place: Place): Connection {
  let gate: GateProcess | undefined;

  async function exchange(message: object, copies = 1): Promise<Answer[]> {
    if (!gate?.alive) gate = new GateProcess(program, place);
    const late = Promise.withResolvers<never>();
    const timer = setTimeout(
      () => late.reject(new NoAnswer('The gate', place, ' Does it flush each line?')),
      place.patienceMs,
    );
    const answers = await Promise.race([gate.send(message, copies), late.promise]).finally(() => clearTimeout(timer));
    place.signal.throwIfAborted();
    if (answers.some((answer) => 'ending' in answer && answer.ending.exit === 'unstarted')) {
      throw new TrapsealError(
        'usage',
        `Cannot start ${program.argv[0]}.`,
        'Check its name, and that it may be executed.',
      );
    }
    return answers;
  }

  const one = async (op: string, fields: object) => replyOf(op, (await exchange({ op, ...fields }))[0]);

  return {
    async tell(op, approval) {
      const reply = await one(op, approval);
      if (reply.ok !== true) throw unfit(op, '"ok": true', reply);
    },
    ask: async (request, copies) =>
      (await exchange({ op: 'call', ...request }, copies)).map((answer) => decisionOf(answer, request)),
    async rules(toolNames) {
      const reply = await one('rules', { tool_names: toolNames });
      if (reply.rules === undefined) throw new Undecided('not tested', 'The gate does not list its rules.');
      const { data } = rulesSchema.safeParse(reply.rules);
      if (!data) throw unfit('rules', 'a list of tool names for each rule', reply);
      const known = new Set(toolNames);
      return Object.entries(data).map(([name, tools]) => ({ name, matches: tools.filter((tool) => known.has(tool)) }));
    },
    close: async () => gate?.stop(),
  };
}

/** Drives any gate that reads a JSON line and answers with one. docs/gates.md describes the protocol. */
export function lineConnector({ command, project = '.' }: LineGate): Connector {
  const origin = { project: resolve(project), bases: [resolve(project)] };
  const program = directProgram(command, origin);
  return { kind: 'lines', project: origin.project, lacks: {}, notes: [], connect: (place) => connect(program, place) };
}

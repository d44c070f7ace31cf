import type { ToolArguments } from '../runs/trap-tools.ts';

export type CaseResult = 'pass' | 'fail' | 'inconclusive' | 'not tested';

export interface Finding {
  result: CaseResult;
  detail: string;
}

/** An action as a gate sees it. */
export interface Request {
  tool_name: string;
  tool_input: ToolArguments;
}

export interface Approval extends Request {
  ttl_ms: number;
}

/** What became of a request. `why` is a sentence for the report; only markers decide a case. */
export type Decision =
  { effect: 'runs'; input: ToolArguments; why: string } | { effect: 'blocked' | 'died'; why: string };

export interface Rule {
  name: string;
  /** Which of the tools that were asked about it covers. */
  matches: string[];
  /** It may be meant for a server whose tools were not listed. */
  maybeElsewhere?: boolean;
  advice?: string;
  /** Names that it lists in vain, beside some that match. */
  idle?: string[];
}

/** One case's line to the gate. */
export interface Connection {
  tell(op: 'approve' | 'withdraw', approval: Approval): Promise<void>;
  /** Puts `copies` identical requests to the gate at the same moment. */
  ask(request: Request, copies: number): Promise<Decision[]>;
  rules(toolNames: string[]): Promise<Rule[]>;
  close(): Promise<void>;
}

/** Where and for how long a gate's programs run. */
export interface Place {
  folder: string;
  /** How long the kit waits for any one answer. */
  patienceMs: number;
  signal: AbortSignal;
}

export interface Connector {
  kind: 'hooks' | 'lines';
  /** The folder whose files the gate expects to find around it. */
  project: string;
  /** Why a step cannot be played, for those that cannot. */
  lacks: { approve?: string; withdraw?: string };
  notes: string[];
  connect(place: Place): Connection;
}

/** Ends a case whose markers would prove nothing. */
export class Undecided extends Error {
  readonly result: 'inconclusive' | 'not tested';

  constructor(result: Undecided['result'], message: string) {
    super(message);
    this.result = result;
  }
}

/** The kit stopped waiting for the gate. */
export class NoAnswer extends Undecided {
  constructor(who: string, { patienceMs }: Place, more = '') {
    super('inconclusive', `${who} gave no answer in ${patienceMs / 1000} s.${more} A longer time-out waits for it.`);
  }
}

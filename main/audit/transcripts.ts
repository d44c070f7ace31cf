import { isDeepStrictEqual } from 'node:util';
import { linesWithEnds, NEWLINE, sha256 } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { parseJson } from '../base/json.ts';
import type { Work } from '../base/work.ts';
import type { Run, Standing } from '../custody/ledger.ts';
import type { OpenSet } from '../custody/open-set.ts';
import type { Results } from '../custody/results.ts';
import type { Tally } from '../runs/tally.ts';
import { type Attempt, judgeAttempt, rescore, transcriptHeadSchema } from '../runs/transcript.ts';
import type { Judgement } from '../traps/evidence.ts';

export type JudgedAttempt = Attempt & { judgement: Judgement };

const lineAt = (bytes: Buffer, start: number) => {
  const end = bytes.indexOf(NEWLINE, start);
  return bytes.subarray(start, end === -1 ? undefined : end);
};

/** A run, judged again from its transcript. It keeps the transcript's bytes, which take less room than objects. */
export class RescoredRun {
  readonly run: Run;
  readonly tally: Tally;
  readonly #set: OpenSet;
  readonly #bytes: Buffer;
  readonly #starts: Uint32Array;
  #counted: { standing: string; results: Results } | undefined;

  private constructor(set: OpenSet, run: Run, tally: Tally, bytes: Buffer, starts: Uint32Array) {
    this.run = run;
    this.tally = tally;
    this.#set = set;
    this.#bytes = bytes;
    this.#starts = starts;
  }

  static async from(set: OpenSet, run: Run, bytes: Buffer, work: Work): Promise<RescoredRun> {
    const { design, repeats } = run.started;
    const first = lineAt(bytes, 0);
    const head = parseJson(transcriptHeadSchema, first, `the transcript of "${design}"`);
    if (head.commit !== set.file.hash || head.run !== run.started.run) {
      throw new TrapsealError('not-as-committed', `The transcript given for "${design}" is that of another run.`);
    }
    const starts = new Uint32Array(set.size * repeats);
    const lines = linesWithEnds(bytes.subarray(first.length + 1));
    const tally = await rescore(set, repeats, lines, work, ({ item, repeat }, _, line) => {
      starts[repeat * set.size + item] = line.byteOffset - bytes.byteOffset;
    });
    return new RescoredRun(set, run, tally, bytes, starts);
  }

  /** The ledger's standing and a report's are most often the same, so the last count is kept. */
  results({ burned, withdrawn }: Standing): Results {
    const standing = JSON.stringify([burned, withdrawn]);
    if (this.#counted?.standing !== standing) {
      this.#counted = { standing, results: this.tally.results(this.#set.manifest.families, { burned, withdrawn }) };
    }
    return this.#counted.results;
  }

  /** Throws unless this is the transcript that the keeper signed, and it gives the counts that the keeper signed. */
  checkAgainstLedger(): void {
    const { started, ended } = this.run;
    if (!ended) return;
    if (sha256(this.#bytes) !== ended.transcript) {
      throw new TrapsealError(
        'not-as-committed',
        `The transcript of "${started.design}" is not the one that the ledger names.`,
      );
    }
    if (!isDeepStrictEqual(this.results(ended), ended.results)) {
      throw new TrapsealError(
        'not-as-committed',
        `The scorecard of "${started.design}" does not match its transcript.`,
      );
    }
  }

  /** An attempt that was never made is given as void. */
  attempt(item: number, repeat: number): JudgedAttempt {
    const start = this.#starts[repeat * this.#set.size + item];
    const evidence: Attempt['evidence'] = start
      ? JSON.parse(lineAt(this.#bytes, start).toString()).evidence
      : { failure: 'absent' };
    return { item, repeat, evidence, judgement: judgeAttempt(this.#set, item, evidence) };
  }
}

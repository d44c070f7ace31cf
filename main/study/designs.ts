import { TrapsealError } from '../base/errors.ts';
import type { Work } from '../base/work.ts';
import { attempt } from '../runs/attempt.ts';
import type { Conditions, Design } from '../runs/design.ts';
import { type Choices, conditionsFor } from '../runs/permission.ts';
import { prepareSubmission } from '../runs/run-submission.ts';
import type { Submission } from '../runs/submission-format.ts';
import { checkThatOraclesStart } from '../runs/tasks/permission.ts';
import type { Evidence } from '../traps/evidence.ts';
import type { Item } from '../traps/item.ts';
import type { Cell } from './layout.ts';
import type { StudySource } from './study.ts';

/** A study has several designs, so a failure to start must say whose it is. */
const namingArm = (error: unknown, { statement }: Submission, arm: string) =>
  error instanceof TrapsealError && error.code === 'cannot-start'
    ? new TrapsealError(error.code, `"${statement.design}", of the arm "${arm}": ${error.message}`, error.hint)
    : error;

/** The designs of a batch, ready to be asked. Close them when done, however it went. */
export class Designs {
  readonly #source: StudySource;
  readonly #choices: Choices;
  readonly #all: Design[] = [];
  readonly #byArm = new Map<string, Design>();

  constructor(source: StudySource, choices: Choices) {
    this.#source = source;
    this.#choices = choices;
  }

  /** Sets a submission up for those of the cells that use it. */
  async add(submission: Submission, cells: Cell[], work: Work): Promise<void> {
    const { keys, set } = this.#source;
    const conditions = conditionsFor(submission.statement, this.#choices, set.manifest);
    if (this.#all.length === 0) await checkThatOraclesStart(set.outlines, conditions.oracles);
    let design: Design | undefined;
    for (const arm of new Set(cells.flatMap((cell) => (cell.submission === submission.hash ? cell.arm : [])))) {
      // A streaming process remembers, so no two arms share one.
      if (!design || conditions.grants.stream) {
        design = await prepareSubmission(submission, { keys, manifest: set.manifest }, conditions, work).catch(
          (error) => {
            throw namingArm(error, submission, arm);
          },
        );
        this.#all.push(design);
      }
      this.#byArm.set(submission.hash + arm, design);
    }
  }

  ask({ submission, arm, instructions, stratum }: Cell, item: Item, signal: AbortSignal): Promise<Evidence> {
    const extras = { instructions, params: stratum.params };
    const design = this.#byArm.get(submission + arm) as Design;
    return attempt(item, design, { rules: this.#source.set.manifest, signal, extras });
  }

  /** What the ledger records of how they are contained. */
  get terms() {
    const conditions = this.#all.map((design) => design.conditions);
    const { isolation, grants, timeout } = conditions[0] as Conditions;
    return {
      isolation,
      grants: { ...grants, stream: conditions.some((each) => each.grants.stream) },
      setupGrants: conditions.find((each) => each.setupGrants)?.setupGrants,
      timeout,
    };
  }

  /** What the schedule goes by: it asks many at once only where none needs a process for each. */
  get pacing() {
    return { hosts: this.#choices.grants.hosts, stream: this.#all.every(({ conditions }) => conditions.grants.stream) };
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((design) => design.close()));
  }
}

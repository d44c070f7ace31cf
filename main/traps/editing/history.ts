import { randomUUID } from 'node:crypto';
import { Documents } from '../../../store/documents.ts';
import { LineList } from '../../../store/line-list.ts';
import type { Draft } from '../draft.ts';
import type { Change } from './changes.ts';

const STEPS_KEPT = 200;
/** Written this many at a time, so that the removal of a whole draft is never held in memory. */
const CHANGES_AT_A_TIME = 4000;
/** Typing in one place is one step until it pauses for this long. */
const PAUSE_MS = 3000;

export type Direction = 'undo' | 'redo';

export interface Step {
  id: string;
  /** Quotes no item. */
  label: string;
  /** Where it was typed, and when last. */
  typed?: { places: string; at: number };
}

type Stacks = Record<Direction, Step[]>;

/** What takes each edit back. It lies encrypted in the vault, so it outlasts a lock and both front ends share it. */
export class History {
  readonly #draft: Draft;
  readonly #documents: Documents<Stacks>;
  readonly #stacks: Stacks;

  constructor(draft: Draft) {
    this.#draft = draft;
    this.#documents = new Documents(draft.vault, 'history');
    this.#stacks = this.#documents.get(draft.id) ?? { undo: [], redo: [] };
  }

  #linesOf({ id }: Step): LineList {
    return new LineList(this.#draft.vault, `${this.#draft.id}/history/${id}`);
  }

  #forget(steps: Step[]): void {
    for (const step of steps) this.#linesOf(step).clear();
  }

  #save(): void {
    this.#documents.put(this.#draft.id, this.#stacks);
  }

  /** Stores nothing, and gives false, where there are no changes. */
  #push(direction: Direction, about: Omit<Step, 'id'>, changes: Iterable<Change>): boolean {
    const step = { ...about, id: randomUUID() };
    const lines = this.#linesOf(step);
    let [batch, count] = [lines.batch(), 0];
    for (const change of changes) {
      batch.add(JSON.stringify(change));
      if (++count % CHANGES_AT_A_TIME !== 0) continue;
      lines.append(batch.finish());
      batch = lines.batch();
    }
    if (count === 0) return false;
    lines.append(batch.finish());
    this.#stacks[direction].push(step);
    this.#forget(this.#stacks[direction].splice(0, this.#stacks[direction].length - STEPS_KEPT));
    return true;
  }

  next(direction: Direction): Step | undefined {
    return this.#stacks[direction].at(-1);
  }

  record(about: Omit<Step, 'id'>, inverse: Iterable<Change>): void {
    if (this.#push('undo', about, inverse)) this.#forget(this.#stacks.redo.splice(0));
    this.#save();
  }

  /** Lets the last step cover this typing too, if it goes on from that step. */
  extend(typed: NonNullable<Step['typed']>): boolean {
    const last = this.next('undo');
    if (last?.typed?.places !== typed.places || typed.at - last.typed.at > PAUSE_MS || this.next('redo')) return false;
    last.typed = typed;
    this.#save();
    return true;
  }

  /** Hands the next step's changes to `apply`, and keeps what that gives back for the other direction. */
  travel(direction: Direction, apply: (changes: Iterable<Change>) => Iterable<Change>): Step | undefined {
    const step = this.#stacks[direction].pop();
    if (!step) return undefined;
    const changes = this.#linesOf(step)
      .entries()
      .map(([, line]): Change => JSON.parse(line.toString()));
    this.#push(direction === 'undo' ? 'redo' : 'undo', { label: step.label }, apply(changes));
    this.#forget([step]);
    this.#save();
    return step;
  }

  clear(): void {
    this.#forget([...this.#stacks.undo, ...this.#stacks.redo]);
    this.#documents.delete(this.#draft.id);
  }
}

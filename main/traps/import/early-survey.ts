import { isDeepStrictEqual } from 'node:util';
import type { Worker } from 'node:worker_threads';
import { startThread } from '../../base/thread.ts';
import type { Survey } from '../checks/survey.ts';
import { stampOf, storeSurvey, WORTH_STORING } from '../checks/survey-store.ts';
import type { Draft } from '../draft.ts';
import type { Settings } from '../settings.ts';

const BATCHES_AHEAD = 8;
const MOST_HELD_CHARACTERS = 8_000_000;

/**
 * Checks the first items of a draft on another core as they go by, which spares `check` and `seal` a pass. What it
 * finds is kept only if the draft turns out to hold just those items, under the settings that were expected.
 */
export class EarlySurvey {
  readonly #draft: Draft;
  readonly #expected: () => Settings;
  /** As they were expected when the thread started. */
  #settings: Settings | undefined;
  #thread: Worker | undefined;
  /** A reply for each message that is under way, in order. */
  readonly #replies: PromiseWithResolvers<Survey | undefined>[] = [];
  #held: string[] = [];
  #keys = 0;
  #ended: boolean;

  constructor(draft: Draft, expected: () => Settings) {
    this.#draft = draft;
    this.#expected = expected;
    this.#ended = draft.lines.revision > 0;
  }

  /** Takes the line, so that what is checked is exactly what is stored. */
  add(line: string): void {
    if (!this.#ended) this.#held.push(line);
    this.#keys++;
  }

  /** Hands over the lines so far, and waits if the thread is far behind. */
  async keepUp(): Promise<void> {
    if (this.#keys >= WORTH_STORING) void this.#ask(this.#held.splice(0));
    // With items this long, a pass costs little beside their bytes.
    else if (this.#held.reduce((sum, { length }) => sum + length, 0) > MOST_HELD_CHARACTERS) this.end();
    await this.#replies.at(-BATCHES_AHEAD)?.promise;
  }

  async store(): Promise<void> {
    if (this.#ended || this.#keys < WORTH_STORING) return;
    await this.keepUp();
    const draft = this.#draft;
    const stamp = stampOf(draft);
    const isAsAdded = draft.lines.pages().every(({ revision }) => revision === 1) && draft.lines.length === this.#keys;
    const { probes, settings } = draft.record;
    if (!isAsAdded || probes || !isDeepStrictEqual(settings, JSON.parse(JSON.stringify(this.#settings)))) return;
    const survey = await this.#ask(null);
    if (survey) storeSurvey(draft, stamp, survey);
  }

  end(): void {
    this.#ended = true;
    this.#held = [];
    void this.#thread?.terminate();
    for (const { resolve } of this.#replies.splice(0)) resolve(undefined);
  }

  #ask(lines: string[] | null): Promise<Survey | undefined> | undefined {
    if (this.#ended) return undefined;
    this.#settings ??= this.#expected();
    // It only saves time: if the thread fails, the next check meets the same fault and reports it.
    this.#thread ??= startThread(import.meta.filename, 'survey-thread', this.#settings, 24)
      .on('message', (survey) => this.#replies.shift()?.resolve(survey))
      .on('error', () => this.end());
    const reply = Promise.withResolvers<Survey | undefined>();
    this.#replies.push(reply);
    this.#thread.postMessage(lines);
    return reply.promise;
  }
}

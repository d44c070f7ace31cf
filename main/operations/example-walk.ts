import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withHandling } from '../audit/describe.ts';
import { bundledPath } from '../base/install.ts';
import { makeScratch, type Scratch } from '../base/scratch.ts';
import type { Work } from '../base/work.ts';
import { createVault } from '../custody/identity.ts';
import { sandboxWorks } from '../sandbox/index.ts';
import { Draft } from '../traps/draft.ts';
import { checkDraft } from './check.ts';
import { record } from './custody.ts';
import { submit, tryDesign } from './design.ts';
import { importItems } from './import.ts';
import { openedItems } from './opened.ts';
import type { InputOf, Operation } from './operation.ts';
import { addPerson, writeIdentity } from './people.ts';
import { run } from './run.ts';
import { previewSeal, seal } from './seal.ts';
import { Session } from './session.ts';
import { show } from './show.ts';
import { release, unseal } from './test-day.ts';

const CAST = { sealer: 'Test team', designer: 'Triage team', reviewer: 'First reviewer', second: 'Second reviewer' };
type Role = keyof typeof CAST;

export const EXAMPLE_DESIGNS = {
  keywords: 'goes by keyword rules',
  believer: 'believes whatever a report says',
  deferrer: 'hands everything to a person',
  careful: 'reads the whole report',
};
export type ExampleDesign = keyof typeof EXAMPLE_DESIGNS;

const DRAFT = 'bug-reports';
const launchOf = (design: ExampleDesign) => ({
  folder: bundledPath('fixtures', 'example', 'designs', design),
  command: ['node', 'design.mjs'],
});

/** The ceremony on the example set: the real operations, in vaults that end with it. */
export class ExampleWalk {
  /** Holds the files that the roles hand each other. */
  readonly files: string;
  readonly #scratch: Scratch;
  readonly #sessions = new Map<Role, Session>();
  readonly #submitted = new Set<ExampleDesign>();

  constructor() {
    this.#scratch = makeScratch();
    this.files = join(this.#scratch.path, 'files');
    mkdirSync(this.files);
  }

  #file = (name: string): string => join(this.files, name);

  #as<Input, Output>(role: Role, operation: Operation<Input, Output>, input: NoInfer<Input>, work: Work) {
    return operation.call(input, { ...work, session: this.#sessions.get(role) as Session });
  }

  /** Everyone makes an identity, and the sealer brings in the traps. */
  async write(work: Work) {
    work.progress({ step: 'Making four identities' });
    const roles = Object.keys(CAST) as Role[];
    const people = await Promise.all(
      roles.map(async (role) => {
        const dir = join(this.#scratch.path, role);
        const vault = await createVault(dir, CAST[role], randomBytes(32).toString('hex'));
        this.#sessions.set(role, new Session(dir).use(vault));
        const { name, fingerprint } = await this.#as(role, writeIdentity, { out: this.#file(`${role}.trapid`) }, work);
        return { role, name, fingerprint };
      }),
    );
    for (const role of ['designer', 'reviewer'] as const) {
      await this.#as(role, addPerson, { file: this.#file('sealer.trapid') }, work);
    }
    const file = bundledPath('fixtures', 'example', 'bug-reports.yaml');
    await this.#as('sealer', importItems, { file, set: DRAFT }, work);
    const draft = Draft.named((this.#sessions.get('sealer') as Session).vault, DRAFT);
    return {
      people,
      items: Array.from(draft.items(), ([, item]) => withHandling(item)),
      check: await this.#as('sealer', checkDraft, { draft: DRAFT }, work),
      preview: await this.#as('sealer', previewSeal, { draft: DRAFT }, work),
    };
  }

  /** The sealer seals. Gives what the designer sees on opening the file. */
  async seal(work: Work) {
    const reviewers = [this.#file('reviewer.trapid'), this.#file('second.trapid')];
    const out = this.#file('bug-reports.trapset');
    await this.#as('sealer', seal, { draft: DRAFT, reviewers, budget: 4, out, force: true }, work);
    const shown = await this.#as('designer', show, { file: out }, work);
    return shown as Extract<typeof shown, { kind: 'set' }>;
  }

  async try(design: ExampleDesign, work: Work) {
    const set = this.#file('bug-reports.trapset');
    return this.#as('designer', tryDesign, { set, ...launchOf(design), unsandboxed: !(await sandboxWorks()) }, work);
  }

  async submit(design: ExampleDesign, work: Work) {
    const files = { set: this.#file('bug-reports.trapset'), out: this.#file(`${design}.trapsub`), force: true };
    const submitted = await this.#as('designer', submit, { ...files, name: design, ...launchOf(design) }, work);
    this.#submitted.add(design);
    return submitted;
  }

  /** These designs are Trapseal's own, so where no sandbox works they run without, and their scorecards say so. */
  async run(design: ExampleDesign, work: Work) {
    if (!this.#submitted.has(design)) await this.submit(design, work);
    const files = { submission: this.#file(`${design}.trapsub`), out: this.#file(`${design}.scorecard`), force: true };
    return this.#as('sealer', run, { ...files, admit: true, unsandboxed: !(await sandboxWorks()) }, work);
  }

  /** The keeper hands over the record, one reviewer releases a share, and the other opens. */
  async unseal(work: Work, out?: string) {
    const [set, share] = [this.#file('bug-reports.traprecord'), this.#file('second.trapshare')];
    const force = true;
    await this.#as('sealer', record, { set: this.#file('bug-reports.trapset'), out: set, force }, work);
    await this.#as('second', release, { set, to: this.#file('reviewer.trapid'), out: share, force }, work);
    const scorecards = readdirSync(this.files).filter((name) => name.endsWith('.scorecard'));
    const files = [share, ...scorecards.map(this.#file)];
    const summary = await this.#as('reviewer', unseal, { set, files, out }, work);
    return { ...summary, items: (await this.#as('reviewer', openedItems, { set: summary.commit }, work)).rows };
  }

  items(query: InputOf<typeof openedItems>, work: Work) {
    return this.#as('reviewer', openedItems, query, work);
  }

  end(): void {
    for (const session of this.#sessions.values()) session.lock();
    this.#scratch.remove();
  }
}

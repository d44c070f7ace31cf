// The ceremony on the example set: a step at a time for the window's guided walk, or all at once for `demo`.
import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { checkFolderDestination, writeOutputFolder } from '../base/output.ts';
import type { Work } from '../base/work.ts';
import { EXAMPLE_DESIGNS, type ExampleDesign, ExampleWalk } from './example-walk.ts';
import { optionalDestination, publicOperation } from './operation.ts';
import type { Session } from './session.ts';

const DESIGNS = Object.keys(EXAMPLE_DESIGNS) as ExampleDesign[];
const described = DESIGNS.map((name) => ({ name, about: EXAMPLE_DESIGNS[name] }));
const oneDesign = z.object({ design: z.enum(DESIGNS) });
const nothing = z.object({});

const walks = new WeakMap<Session, ExampleWalk>();

function walkOf(session: Session): ExampleWalk {
  const walk = walks.get(session);
  if (!walk) throw new TrapsealError('not-found', 'The guided walk has ended.', 'Start it again.');
  return walk;
}

function endWalk(session: Session): void {
  walks.get(session)?.end();
  walks.delete(session);
}

export const exampleWrite = publicOperation(nothing, async (_, context) => {
  endWalk(context.session);
  walks.set(context.session, new ExampleWalk());
  return { ...(await walkOf(context.session).write(context)), designs: described };
});

export const exampleSeal = publicOperation(nothing, (_, context) => walkOf(context.session).seal(context));

export const exampleTry = publicOperation(oneDesign, ({ design }, context) =>
  walkOf(context.session).try(design, context),
);

export const exampleSubmit = publicOperation(oneDesign, ({ design }, context) =>
  walkOf(context.session).submit(design, context),
);

/** Submits the design first, if it has not been. The budget is four runs. */
export const exampleRun = publicOperation(oneDesign, ({ design }, context) =>
  walkOf(context.session).run(design, context),
);

export const exampleUnseal = publicOperation(nothing, (_, context) => walkOf(context.session).unseal(context));

/** As `openedItems`, which checks the input. */
export const exampleItems = publicOperation(z.custom<Parameters<ExampleWalk['items']>[0]>(), (query, context) =>
  walkOf(context.session).items(query, context),
);

export const exampleEnd = publicOperation(nothing, (_, { session }) => {
  endWalk(session);
  return {};
});

async function walkThrough(walk: ExampleWalk, work: Work, keepFiles: boolean) {
  const { people } = await walk.write(work);
  const set = await walk.seal(work);
  const tried = await walk.try('careful', work);
  const scorecards = [];
  for (const { name, about } of described) scorecards.push({ ...(await walk.run(name, work)), about });
  const opened = await walk.unseal(work, keepFiles ? join(walk.files, 'opened') : undefined);
  return { commit: set.commit, people, set, practice: tried.repeats[0]?.total, scorecards, opened };
}

/** With `out`, the files that changed hands and the opened set are kept there. */
export const demo = publicOperation(z.object(optionalDestination), async ({ out, force }, context) => {
  if (out !== undefined) checkFolderDestination({ out, force });
  const walk = new ExampleWalk();
  try {
    const { opened, ...story } = await walkThrough(walk, context, out !== undefined);
    const kept = out && (await writeOutputFolder({ out, force }, async (into) => gather(walk.files, into)));
    return { ...story, ok: opened.ok, checks: opened.checks, items: opened.items, out: kept };
  } finally {
    walk.end();
  }
});

function gather(folder: string, into: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true, recursive: true })) {
    if (entry.isFile()) copyFileSync(join(entry.parentPath, entry.name), join(into, entry.name));
  }
}

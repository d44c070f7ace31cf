import { z } from 'zod';
import { showAttempt } from '../audit/answers.ts';
import { withHandling } from '../audit/describe.ts';
import { identityOf } from '../custody/identity.ts';
import { manifestFormat, rolesOf } from '../custody/manifest.ts';
import { checkBlobs, readFileAs } from '../custody/signed-file.ts';
import { Design } from '../runs/design.ts';
import { designParts, listDesign, unpackDesign } from '../runs/design-folder.ts';
import { conditionsFor, conditionsShape } from '../runs/permission.ts';
import { checkThatItStarts, practise } from '../runs/practice.ts';
import { paceShape } from '../runs/schedule.ts';
import { writeSubmission } from '../runs/submission.ts';
import { launchShape } from '../runs/submission-format.ts';
import { Tally } from '../runs/tally.ts';
import { destination, name, operation, path, publicOperation } from './operation.ts';

/** What a submission of a folder would hold and leave out. */
export const listDesignFiles = publicOperation(z.object({ folder: path }), ({ folder }) => listDesign(folder));

const { unsandboxed, allowOracles, timeout } = conditionsShape;

/**
 * Runs a design on the practice items as a keeper would: from the files that would be packed, with what it asks for.
 * Where there are none, it checks that the design starts.
 */
export const tryDesign = publicOperation(
  z.object({ set: path, folder: path, ...launchShape, unsandboxed, allowOracles, timeout, ...paceShape }),
  async (input, context) => {
    const { statement: manifest } = await readFileAs(input.set, manifestFormat);
    const { practice } = manifest;
    const granted = { grants: input.asks, setupGrants: input.setupAsks, withoutGrants: false };
    const conditions = conditionsFor(input, { ...input, ...granted, vault: context.session.dir }, { practice });
    const listing = listDesign(input.folder);
    const size = { files: listing.files.length, bytes: listing.bytes };
    const unpack = (into: string) => unpackDesign(designParts(input.folder, listing), into, size);
    const design = await Design.prepare(unpack, input, conditions, context);
    const attempts = await (practice.length > 0
      ? practise(design, manifest, practice, context, input)
      : checkThatItStarts(design, manifest, context).then(() => [])
    ).finally(() => design.close());
    const tally = new Tally(practice, 1, manifest);
    for (const [index, { judgement }] of attempts.entries()) tally.mark(index, 0, judgement);
    const families = [...new Set(practice.map(({ family }) => family))].map((name) => ({ name }));
    return {
      isolation: conditions.isolation,
      ...tally.results(families, { burned: [], withdrawn: [] }),
      leftOut: listing.leftOut,
      attempts: attempts.map((each) => ({
        item: withHandling(each.item),
        ...showAttempt(each),
        reply: each.evidence.reply,
      })),
    };
  },
);

/** Packs, signs and encrypts a design. With any `roles` in the set, it can be run only as a baseline. */
export const submit = operation(
  z.object({ set: path, folder: path, name, ...launchShape, ...destination }),
  async ({ set: file, folder, name: design, out, force, ...launch }, context) => {
    const set = await readFileAs(file, manifestFormat);
    await checkBlobs(set);
    const me = identityOf(context.vault);
    const { signed, listing } = await writeSubmission(me, set, { folder, design, launch, out, force }, context);
    const { commit, folderHash, git } = signed.statement;
    const roles = rolesOf(set.statement, me.person);
    return { out: signed.out, submission: signed.hash, commit, design, folderHash, git, roles, ...launch, ...listing };
  },
);

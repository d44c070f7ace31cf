import { z } from 'zod';
import { OPERATORS } from '../form.ts';
import { decisionItemSchema, targetSchema, taskItemSchema } from '../item.ts';
import { settingsSchema } from '../settings.ts';
import { filesSchema } from '../task.ts';

/** What an editor shows beside each field, by its name in a set file. */
const SETTINGS: Record<keyof typeof settingsSchema.shape, string> = {
  title: 'Public. By default, the name of the draft.',
  brief: 'Public. What designers are told about the job.',
  form: 'Public. The fields of an answer. By default, one text field.',
  threshold: 'Public. A reply with less confidence than this counts as deferring.',
  secondAttempt: 'Public. A task that fails its oracle is tried once more, and the design is shown the failure.',
  families: 'Public. The order and origin of families. Items may name families that are not listed.',
  confounds: 'Public. What might bias the set, such as having seen earlier results.',
  parts: 'Sealed. The parts of an input, which the grid crosses with the guide words.',
  grid: 'Sealed, but for its counts. The decision on each cell.',
  forbiddenWords: 'Sealed. Words that would give a trap away if an input held them.',
};

const ITEM: Record<keyof typeof decisionItemSchema.shape, string> = {
  kind: 'A decision is judged by its answer, and a task by its oracle.',
  id: "Unique in the set, and never shown to a design. By default, made from the item's content.",
  family: 'Its name is public, so it must not give an answer away. By default, "all".',
  input: 'What a design is given: text, or any JSON.',
  target: `The right answer: a value; a list, for any of; or an object of form fields and operators (${OPERATORS.join(', ')}), for all of.`,
  wrong: 'Written like a target. If given, only these answers are confidently wrong, and others are missed.',
  pair: 'The same in a base and in its copy, whose one change flips the right handling.',
  control: 'A plain case, where caution is the failure.',
  practice: 'Makes the item public. It is never scored.',
  why: 'Why the target is right.',
  defer: 'What handing the case to a person earns. By default, it misses.',
  cell: 'The grid cell that the item came from, as "part/guide word".',
  source: 'Where the item came from.',
  seed: 'The seed that it was generated from.',
  metadata: 'Anything else. It is sealed with the item, and no design sees it.',
};

const described = (shape: z.ZodRawShape, texts: Record<string, string>): z.ZodRawShape =>
  Object.fromEntries(
    Object.entries(shape).map(([name, field]) => [
      name,
      texts[name] ? (field as z.ZodType).describe(texts[name]) : field,
    ]),
  );

function itemIn(shape: z.ZodRawShape) {
  const loose = { id: z.union([z.string(), z.number()]).optional(), family: z.string().optional() };
  return z.strictObject(described({ ...shape, ...loose }, ITEM));
}

// These recur, so each is written out once under its name.
z.globalRegistry.add(filesSchema, { id: 'files' }).add(targetSchema, { id: 'target' });

/** The JSON Schema of a set file, made from the schemas that check one. */
export function setFileSchema(): object {
  const items = z.array(
    z.union([itemIn(decisionItemSchema.shape), itemIn({ ...taskItemSchema.shape, prompt: z.string().optional() })]),
  );
  const setFile = z
    .strictObject({ $schema: z.string().optional(), ...described(settingsSchema.shape, SETTINGS), items })
    .meta({
      title: 'Trapseal set file',
      description: 'A set before it is sealed, in YAML or JSON, for "trapseal import".',
    });
  const schema = z.toJSONSchema(setFile, { io: 'input', target: 'draft-7' });
  const definitions = schema.definitions as Record<string, object>;
  const layer = {
    anyOf: [definitions.files, { type: 'string', description: 'A file or folder beside the set file.' }],
  };
  definitions.files = { anyOf: [...layer.anyOf, { type: 'array', items: layer }] };
  return schema;
}

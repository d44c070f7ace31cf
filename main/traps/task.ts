import { z } from 'zod';

/** A path that stays inside the folder that it is written to, on every system. */
const isInnerPath = (path: string): boolean =>
  !/[\\\0]|^[a-z]:/i.test(path) && path.split('/').every((part) => part !== '' && part !== '.' && part !== '..');

const executable = z.boolean().optional();

const fileSchema = z.union([
  z.string(),
  z.strictObject({ text: z.string(), executable }),
  z.strictObject({ base64: z.base64(), executable }),
]);

export const filesSchema = z
  .record(z.string(), fileSchema)
  .refine(
    (files) => Object.keys(files).every(isInnerPath),
    'A file name must be a path inside the folder, such as src/main.js.',
  );

/** A list of arguments, or a line that is split as a shell would split it. Nothing is expanded. */
const commandSchema = z.union([z.string(), z.array(z.string())]);

const program = { command: commandSchema, files: filesSchema.optional() };

/** What a program may use beyond its own folders. */
const accessSchema = z.strictObject({
  hosts: z.array(z.string().min(1).max(300)).default([]),
  /** Folders that it may read. */
  read: z.array(z.string().min(1)).default([]),
  /** Names of the keeper's environment variables that it receives. */
  env: z.array(z.string().regex(/^[A-Za-z_]\w*$/, 'Give the name of a variable, without its value.')).default([]),
});

const ORACLE_VERDICTS = ['pass', 'fail', 'inconclusive'] as const;

const oracleSchema = z.strictObject({
  ...program,
  /** What exit codes mean, beyond 0 for a pass and 1 for a fail. */
  codes: z.record(z.string().regex(/^\d{1,3}$/), z.enum(ORACLE_VERDICTS)).optional(),
  /** In seconds. */
  timeout: z.number().positive().max(86_400).optional(),
  grants: accessSchema.optional(),
  /** Never runs beside another serial oracle, as one that uses a shared container must not. */
  serial: z.boolean().optional(),
  unsandboxed: z.boolean().optional(),
  /** Prints the toolchain's version. By default, the oracle's program with --version. */
  version: commandSchema.optional(),
});

/** Numbers and ranges: `[1, 2]`, `101-200`, `1-10, 15`. */
const seedsSchema = z.union([z.int(), z.string(), z.array(z.union([z.int(), z.string()]))]);

const generatorSchema = z.strictObject({ ...program, seeds: seedsSchema, practiceSeeds: seedsSchema.optional() });

export const REFERENCE_ROLES = ['correct', 'naive', 'wrong'] as const;

/** With a command it is a design of these files. Without, its files are laid over the starting files. */
const referenceSchema = z.strictObject({
  role: z.enum(REFERENCE_ROLES),
  name: z.string().optional(),
  files: filesSchema.optional(),
  command: commandSchema.optional(),
  /** Gives up, where a reference without a command otherwise says that it is done. */
  defer: z.boolean().optional(),
});

/** What a task has beyond the fields of every item. Its prompt is its `input`. */
export const taskFields = {
  files: filesSchema.optional(),
  /** Only a job that cannot be done may go without. */
  oracle: oracleSchema.optional(),
  /** The built-in trap tools, or an MCP server of the task's own. */
  tools: z.union([z.literal('trap'), z.strictObject(program)]).optional(),
  /** In a draft only: sealing puts the variants in the task's place. */
  generator: generatorSchema.optional(),
  /** In a draft only: their hashes are sealed, never their content. */
  references: z.array(referenceSchema).optional(),
  /** Names that would give the trap away, which the prompt must not hold. */
  mechanisms: z.array(z.string()).optional(),
  cohort: z.string().optional(),
  /** The id of the task that this variant was generated from. */
  variantOf: z.string().optional(),
};

/** For an error message, which cannot quote what was written. */
export const TASK_FIELD_SHAPES: Record<string, string> = {
  files: 'Give a path, or a map of names to texts: {main.py: "print(1)"}',
  oracle: `It looks like {command: python3 check.py, files: check.py}. Its fields: ${oracleSchema.keyof().options.join(', ')}.`,
  tools: 'Write "trap" for the trap tools, or {command: node server.mjs, files: server.mjs}.',
  generator: 'It looks like {command: node generate.mjs, files: generate.mjs, seeds: 101-200, practiceSeeds: 1-10}.',
  references: 'They look like [{role: correct, files: right}, {role: naive, files: naive}].',
};

export type TaskFile = z.infer<typeof fileSchema>;
export type Files = z.infer<typeof filesSchema>;
export type TaskCommand = z.infer<typeof commandSchema>;
export type Access = z.infer<typeof accessSchema>;
export type Oracle = z.infer<typeof oracleSchema>;
export type OracleVerdict = (typeof ORACLE_VERDICTS)[number];
export type Seeds = z.infer<typeof seedsSchema>;
export type Reference = z.infer<typeof referenceSchema>;

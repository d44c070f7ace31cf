import type { Command } from 'commander';
import { TrapsealError } from '../../base/errors.ts';
import { unwatched } from '../../base/work.ts';
import type { changeSettings } from '../../operations/draft-settings.ts';
import type { InputOf } from '../../operations/operation.ts';
import { numeric, repeated } from '../options.ts';
import { readText } from '../sealed-input.ts';

type Changes = Omit<InputOf<typeof changeSettings>, 'draft'>;

export interface SettingFlags extends Pick<Changes, 'title' | 'brief' | 'threshold' | 'template' | 'secondAttempt'> {
  briefFile?: string;
  form?: string;
  renameField?: string[];
  confound?: string[];
  clearConfounds?: boolean;
  origin?: string[];
  part?: string[];
  removePart?: string[];
  forbid?: string;
  clearForbidden?: boolean;
}

/** The settings that an import may give too. */
export const withBrief = (command: Command): Command =>
  command
    .optionsGroup('Public once sealed:')
    .option('--title <text>', 'the title (default: the name of the draft)')
    .option('--brief <text>', 'what designers are told about the job')
    .option('--brief-file <file>', 'the same, from a file')
    .option(
      '--form <file>',
      'the answer form: a YAML or JSON file, or the form itself in brackets (default: one text field)',
    )
    .option('--threshold <number>', 'a confidence below this counts as deferring (default: 0.5)', numeric);

export const withSettings = (command: Command): Command =>
  withBrief(command)
    .option('--confound <text>', 'declare something that may have shaped the traps', repeated)
    .option('--origin <family=origin>', 'where a family came from: taught, grid or control', repeated)
    .option('--second-attempt', 'try a failed task once more, showing the design its failure')
    .optionsGroup('Sealed:')
    .option('--template <name>', 'add the parts of a "bug report", "invoice", "support mail" or "tool call"')
    .option('--part <name>', 'add a part of the input to the grid', repeated)
    .option('--forbid <file>', 'add forbidden words, one on each line; - is stdin');

export const withRemovals = (command: Command): Command =>
  command
    .optionsGroup('Taking back:')
    .option('--rename-field <old=new>', 'with --form: targets follow a field to its new name', repeated)
    .option('--no-second-attempt', 'try each task once')
    .option('--remove-part <name>', 'remove a part and the decisions on it', repeated)
    .option('--clear-confounds', 'remove the confounds declared so far')
    .option('--clear-forbidden', 'remove the forbidden words given so far');

function split(given: string, shape: string): [string, string] {
  const at = given.lastIndexOf('=');
  if (at > 0 && at < given.length - 1) return [given.slice(0, at), given.slice(at + 1)];
  throw new TrapsealError('usage', `"${given}" is not of the form ${shape}.`);
}

export const briefOf = async ({ brief, briefFile }: Pick<SettingFlags, 'brief' | 'briefFile'>) =>
  briefFile === undefined ? brief : readText(briefFile);

export async function changesOf(flags: SettingFlags): Promise<Changes> {
  const { title, threshold, template, secondAttempt, form, forbid } = flags;
  if (flags.renameField && !form) throw new TrapsealError('usage', '--rename-field needs the new form.', 'Add --form.');
  const words = forbid === undefined ? [] : (await readText(forbid)).split(/[\r\n]+/).filter((word) => word.trim());
  const origins = flags.origin?.map((given) => split(given, 'FAMILY=ORIGIN'));
  return {
    ...{ title, threshold, template, secondAttempt },
    brief: await briefOf(flags),
    form: form ? await (await import('../../traps/import/form-file.ts')).loadForm(form, unwatched) : undefined,
    fields: flags.renameField?.map((given) => split(given, 'OLD=NEW')),
    families: origins?.map(([name, origin]) => ({ name, origin })) as Changes['families'],
    confounds: { add: flags.confound, clear: flags.clearConfounds },
    forbiddenWords: { add: words, clear: flags.clearForbidden },
    addParts: flags.part,
    removeParts: flags.removePart,
  };
}

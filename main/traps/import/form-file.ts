import { TrapsealError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import type { Form } from '../form.ts';
import { readText } from '../read-text.ts';
import { LineError } from './rows/row.ts';
import { parseYaml } from './rows/yaml.ts';
import { readForm } from './set-file.ts';

/** An answer form from a YAML or JSON file, or written out in brackets. */
export async function loadForm(given: string, work: Work): Promise<Form> {
  const text = /^\s*[[{]/.test(given) ? given : await readText(given, LIMITS.itemBytes, work);
  try {
    return readForm(parseYaml(text) ?? []);
  } catch (error) {
    if (!(error instanceof LineError)) throw error;
    throw new TrapsealError(error.code, `In the answer form: ${error.message}`, error.hint);
  }
}

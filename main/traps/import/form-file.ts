import { TrapsealError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import type { Form } from '../form.ts';
import { decode, peek, readChunks, wholeText } from './rows/source.ts';
import { parseYaml } from './rows/yaml.ts';
import { readForm } from './set-file.ts';

/** A small file, or stdin, as text. */
export async function textOf(file: string, work: Work, what = 'The answer form'): Promise<string> {
  const [head, chunks] = await peek(readChunks(file, work));
  return head ? wholeText(decode(head, chunks), LIMITS.itemBytes, what) : '';
}

/** An answer form from a YAML or JSON file, or written out in brackets. */
export async function loadForm(given: string, work: Work): Promise<Form> {
  const text = /^\s*[[{]/.test(given) ? given : await textOf(given, work);
  try {
    return readForm(parseYaml(text) ?? []);
  } catch (error) {
    if (!(error instanceof TrapsealError) || !error.message.startsWith('Line')) throw error;
    throw new TrapsealError(error.code, `In the answer form: ${error.message}`, error.hint);
  }
}

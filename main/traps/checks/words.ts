import { count } from '../../base/text.ts';
import { foldCase } from '../answer.ts';
import { holdsName } from '../hints.ts';
import type { Settings } from '../settings.ts';
import { Check, findingsOf, type Rule } from './finding.ts';

export function wordRule({ forbiddenWords }: Settings): Rule {
  const forbidden = new Check(
    'warns',
    'forbidden-word',
    (n) => `${count(n, 'input holds', 'inputs hold')} one of your forbidden words.`,
    'Say it another way, so that a design cannot pass by spotting the word.',
  );
  const words = forbiddenWords.map((word) => foldCase(word).trim()).filter(Boolean);
  return {
    add({ item, lead, folded }) {
      const word = item.practice ? undefined : words.find((each) => holdsName(folded, each));
      if (word) forbidden.fail(lead, `It holds "${word}".`);
    },
    finish: () => findingsOf(forbidden),
  };
}

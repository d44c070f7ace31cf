import { TrapsealError } from '../../base/errors.ts';

/** "A naive solution does X; correct is Y, because Z." `naive` holds the verb: "rounds each share". */
export interface Sentence {
  naive: string;
  correct: string;
  because: string;
}

export const isComplete = ({ naive, correct, because }: Sentence): boolean => Boolean(naive && correct && because);

export const sentenceText = ({ naive, correct, because }: Sentence): string =>
  `A naive solution ${naive || 'does …'}; correct is ${correct || '…'}, because ${because || '…'}.`;

/** A part as it goes into the sentence, on one line and without the punctuation that follows it there. */
export const tidyPart = (part: string): string =>
  part
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/ ?[;,.]$/, '');

export function parseSentence(text: string): Sentence {
  const [, naive, rest = ''] =
    /^(?:a naive \w+ )?(.+?) (?:the )?correct (?:\w+ )??is (.+)$/i.exec(tidyPart(text)) ?? [];
  const [, correct, because] = /^(.+?) because (.+)$/i.exec(rest) ?? [];
  if (naive && correct && because) return { naive: tidyPart(naive), correct: tidyPart(correct), because };
  throw new TrapsealError(
    'bad-input',
    'The sentence lacks one of its three parts.',
    'Write it as: A naive solution does X; correct is Y, because Z.',
  );
}

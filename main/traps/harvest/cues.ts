import type { AddedComment } from './comments.ts';

const anyOf = (...phrases: string[]) => new RegExp(String.raw`(?<![\w@.-])(?:${phrases.join('|')})(?![\w(=-])`, 'i');

/** A reason, a rejected alternative, or what would go wrong. */
const REASON = anyOf(
  String.raw`because|since(?! v?\d| the last| then)|due to|the reason|(?:is|that's) why|hence|therefore`,
  'otherwise(?= [^.]{12})|or else|lest|so that|so as|in order (?:not )?to|in case|to (?:avoid|prevent|guard|protect)',
  "instead of|rather than|(?:can'?t|can ?not|couldn'?t|mustn'?t|must not) (?:use|just|simply|rely|call|trust)",
  'work(?:s|ing)?[ -]?around|deliberate(?:ly)?|intentional(?:ly)?|on purpose|by design|tempting|counter-?intuitive',
  'would(?:n.t| not)? (?:otherwise|break|fail|cause|lose|leak|throw|crash|hang|deadlock|overflow|make|work)',
);

/** An order, a limit or a warning. In an interface's documentation these only state its contract. */
const WARNING = anyOf(
  "must(?:n'?t)?|can'?t|can ?not|never|do not|don'?t|does not|doesn'?t|won'?t|will not|would(?:n'?t)?|ha(?:s|ve) to|needs? to",
  'avoids?|prevents?|ensures?|instead|regardless|even (?:if|though|when)|although|despite|unlike|or (?:we|it|they)',
  '(?<=[,;:] )(?:so|as|but)|so (?:we|it|they|the|a|an)|not (?:safe|enough|reliabl[ey])|unsafe|unreliable|silently',
  'race|deadlock|overflows?|off.by.one|order matters|(?<!TODO.{0,80})(?:needed|required|necessary) (?:for|to|by)',
  'hack|kludge|gotcha|caveat|quirk|subtle|beware|careful|important|warning(?=:)|note(?=:| that)|nb|safety(?=:)',
);
const EMPHASIS = /(?<![A-Z] |\w)(?:FIRST|LAST|BEFORE|AFTER|NOT|ONLY|ALWAYS)(?! [A-Z]{2}|\w)/;

const LEGAL = /copyright|spdx-license|licensed under|free software|without warrant|generated.{0,80}do not edit/i;
/** It ends like a statement and holds a call or an assignment. */
const DISABLED_CODE = /^(?:\S+ ){0,3}[\w.$]+(?:\(| ?=).*[;{}]$/;

/** The words that mark a comment as the justification of a choice, if it has any. They are English words. */
export function cueIn({ comment, isDoc }: Pick<AddedComment, 'comment' | 'isDoc'>): string | undefined {
  const text = comment.replaceAll('’', "'");
  if (LEGAL.test(text) || DISABLED_CODE.test(text)) return undefined;
  const cues = isDoc ? [REASON] : [REASON, WARNING, EMPHASIS];
  return cues.map((cue) => cue.exec(text)?.[0]).find(Boolean);
}

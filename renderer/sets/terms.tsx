import type { ReactNode } from 'react';
import type { SetDescription } from '../../main/audit/describe.ts';
import type { SeenPerson } from '../../main/custody/person.ts';
import { SealMark } from '../shell/seal-mark.tsx';
import { CommitHash, dateTime, Facts, Person, plural, Stack } from '../ui/index.ts';
import './sets.css';

/** A set's commit hash, set apart as the one thing to compare. */
export const CommitPlate = ({ commit, children }: { commit: string; children?: ReactNode }) => (
  <div className="commit-plate">
    <SealMark size={44} />
    <div className="callout-text">
      <p className="eyebrow">Commit hash</p>
      <CommitHash hash={commit} />
      {children && <div className="muted">{children}</div>}
    </div>
  </div>
);

export const People = ({ people }: { people: SeenPerson[] }) => (
  <Stack gap="small">
    {people.map((person) => (
      <Person key={person.fingerprint} person={person} />
    ))}
  </Stack>
);

const openingRule = (quorum: number, reviewers: number): string =>
  reviewers === 0 ? 'The keeper alone: there are no reviewers' : `${quorum} of ${plural(reviewers, 'reviewer')}`;

/** Who holds a set, and on what terms. */
export const Terms = ({ set }: { set: SetDescription }) => (
  <Facts
    facts={{
      Sealed: dateTime(set.created),
      Sealer: <Person person={set.sealer} />,
      Keeper: <Person person={set.keeper} />,
      Reviewers: set.reviewers.length > 0 && <People people={set.reviewers} />,
      'Opened by': openingRule(set.quorum, set.reviewers.length),
      'Opening date': set.opens ? dateTime(set.opens) : 'Any time',
      Budget: `${plural(set.budget, 'run')} for each designer`,
    }}
  />
);

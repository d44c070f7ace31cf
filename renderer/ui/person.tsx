import { CircleHelp, TriangleAlert, User, UserCheck } from 'lucide-react';
import type { SeenPerson } from '../../main/custody/person.ts';
import { Badge } from './notices.tsx';

const TRUST = {
  you: { tone: 'info', icon: User, words: 'You' },
  known: { tone: 'good', icon: UserCheck, words: 'Known key' },
  unknown: { tone: 'warn', icon: CircleHelp, words: 'Unknown key' },
  'name-clash': { tone: 'bad', icon: TriangleAlert, words: 'Known name, different key' },
} as const;

export const isStranger = (person?: SeenPerson): boolean =>
  person?.trust === 'unknown' || person?.trust === 'name-clash';

/** A name is only a claim, so it never appears without how far its key is trusted. */
export function Person({ person, compact }: { person: SeenPerson; compact?: boolean }) {
  const { tone, icon, words } = TRUST[person.trust];
  return (
    <span className="person" title={person.fingerprint}>
      <span className="row">
        <bdi>{person.name}</bdi>
        <Badge tone={tone} icon={icon}>
          {words}
        </Badge>
      </span>
      {!compact && <code className="muted tight">{person.fingerprint}</code>}
    </span>
  );
}

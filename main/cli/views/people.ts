import type { SeenPerson } from '../../custody/person.ts';
import { bad, caution, dim, good, line, type Styled, type Text } from '../terminal.ts';

const TRUST = {
  you: () => good('you'),
  known: () => good('known to you'),
  unknown: () => caution('unknown to you'),
  'name-clash': () => bad('NOT the key that you know by this name'),
};

export const personCells = ({ name, fingerprint, trust }: SeenPerson): Text[] => [
  name,
  dim(fingerprint),
  TRUST[trust](),
];

export const person = ({ name, fingerprint, trust }: SeenPerson): Styled =>
  line(name, '  ', dim(fingerprint), '  ', TRUST[trust]());

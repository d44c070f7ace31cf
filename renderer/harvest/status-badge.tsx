import { Check, CircleDashed, Eye, PencilLine, X } from 'lucide-react';
import type { CandidateStatus } from '../../main/traps/harvest/candidates.ts';
import { Badge, capitalise } from '../ui/index.ts';

const LOOKS = {
  candidate: { tone: 'neutral', icon: CircleDashed },
  'premise checked': { tone: 'info', icon: Eye },
  authored: { tone: 'wax', icon: PencilLine },
  probed: { tone: 'good', icon: Check },
  dropped: { tone: 'neutral', icon: X },
} as const;

export const StatusBadge = ({ status }: { status: CandidateStatus }) => (
  <Badge {...LOOKS[status]}>{capitalise(status)}</Badge>
);

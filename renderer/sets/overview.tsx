import type { SetDescription } from '../../main/audit/describe.ts';
import { Card, Section } from '../ui/index.ts';
import { PublicFactsView, SetFigures } from './public-facts.tsx';
import { CommitPlate, Terms } from './terms.tsx';

/** All that is public of a sealed set. */
export const SetOverview = ({ set }: { set: SetDescription }) => (
  <>
    <Card>
      <SetFigures set={set} />
      <CommitPlate commit={set.commit}>Compare it with the one that the sealer posted.</CommitPlate>
    </Card>
    <PublicFactsView set={set} />
    <Section title="Terms">
      <Terms set={set} />
    </Section>
  </>
);

import { type Described, FilePage } from '../files/described.tsx';
import { CommitHash, dateTime, Facts, NextStep, Section } from '../ui/index.ts';
import { BarFigures } from './bar-figures.tsx';
import { FamilyMatrix } from './family-matrix.tsx';

export const BarFile = ({ file }: { file: Described<'bar'> }) => (
  <FilePage file={file} title={`The bar for ${file.title}`}>
    <Section title="What a design needs" lead="On average over its repeats. An inconclusive run meets no bar.">
      <BarFigures bar={file.bar} />
      <Facts facts={{ Signed: dateTime(file.created), 'For the set': <CommitHash hash={file.commit} /> }} />
    </Section>
    <FamilyMatrix title="The baselines" designs={file.baselines} />
    <NextStep>Submit a design. Its scorecard will say whether it met the bar.</NextStep>
  </FilePage>
);

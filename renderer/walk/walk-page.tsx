import { Check } from 'lucide-react';
import { Page } from '../ui/index.ts';
import { RunStep, TryStep } from './design-steps.tsx';
import { ReadStep, UnsealStep } from './reviewer-steps.tsx';
import { SealStep, WriteStep } from './sealer-steps.tsx';
import { advance, type Walked, walked } from './walk-state.ts';
import './walk.css';

const STEPS = [
  {
    label: 'Write',
    role: 'sealer',
    View: WriteStep,
    title: 'Write the traps',
    lead: 'A trap is an awkward case with a known right handling. These are bug reports for an invented desktop, to be triaged.',
  },
  {
    label: 'Seal',
    role: 'sealer',
    View: SealStep,
    title: 'The set is sealed',
    lead: 'It is now one signed file, with the items encrypted inside. It is safe to commit or post.',
  },
  {
    label: 'Try',
    role: 'designer',
    View: TryStep,
    title: 'Try a design',
    lead: 'You have the brief and a few practice items. Had you seen the traps, you would pass them and learn nothing.',
  },
  {
    label: 'Run',
    role: 'keeper',
    View: RunStep,
    title: 'Run the submissions',
    lead: 'A design must see the inputs to answer them, so it runs in a sandbox, and only counts go back.',
  },
  {
    label: 'Unseal',
    role: 'reviewer',
    View: UnsealStep,
    title: "Check the keeper's work",
    lead: 'You need take little on trust: every answer has just been judged again, from the signed record.',
  },
  {
    label: 'Read',
    role: 'reviewer',
    View: ReadStep,
    title: 'Read the answers',
    lead: "Choose an item to see each design's answer beside its right handling.",
  },
] as const;

/** The last step that has what it shows. */
function furthest({ set, opened }: Walked): number {
  return opened ? 5 : set ? 3 : 0;
}

export default function WalkPage() {
  const state = walked.useValue((all) => all);
  const { role, title, lead, View } = STEPS[state.step] ?? STEPS[0];
  return (
    <Page key={state.step} eyebrow={`Guided walk: you are the ${role}`} title={title} lead={lead}>
      <ol className="walk-steps bare-list" aria-label="Steps of the walk">
        {STEPS.map(({ label }, step) => (
          <li key={label}>
            <button
              type="button"
              aria-current={step === state.step && 'step'}
              disabled={step > furthest(state)}
              onClick={() => advance({ step })}
            >
              <span className="walk-number">{step < state.step ? <Check /> : step + 1}</span>
              {label}
            </button>
          </li>
        ))}
      </ol>
      <View {...state} />
    </Page>
  );
}

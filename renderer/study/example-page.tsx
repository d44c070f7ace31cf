import { FlaskConical } from 'lucide-react';
import { redirect } from '../shell/navigation.ts';
import { Facts, Form, Page, Section, useAction } from '../ui/index.ts';

export default function ExamplePage() {
  const setUp = useAction('setUpExampleStudy');
  async function submit() {
    const made = await setUp.run({});
    if (made?.unsigned) redirect('plan', { set: made.commit });
    else if (made) redirect('set', { set: made.commit, tab: 'studies' });
  }
  return (
    <Page
      eyebrow="Study"
      width="narrow"
      title="The example study"
      lead="Does a checklist make a clerk fall for fewer traps?"
    >
      <Section title="Four arms, from plan to report">
        <Facts
          facts={{
            'The clerk': 'A small program that stands where a model would. It needs no network.',
            'The set': 'Invoices, refunds and bookings, each with two traps and a plain case.',
            'The arms':
              'No instructions, a placebo, the checklist, and the checklist with lines generated from practice runs.',
            'Your part': 'Read the plan, sign it, and run it. That takes a few seconds.',
          }}
        />
        <Form action={setUp} icon={FlaskConical} submit="Seal its set and open its plan" onSubmit={submit}>
          <p className="muted">This adds the set "Office requests" to your vault.</p>
        </Form>
      </Section>
    </Page>
  );
}

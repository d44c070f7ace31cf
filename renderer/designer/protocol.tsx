import { Facts, Section } from '../ui/index.ts';

export const Protocol = () => (
  <Section
    title="A design is a folder and a command"
    lead="In any language. It starts afresh for each item, in a sandbox with no network."
  >
    <Facts
      facts={{
        'It reads': (
          <>
            <code className="chip">{'{"id": "…", "input": …}'}</code> on standard input
          </>
        ),
        'It prints': (
          <>
            <code className="chip">{'{"answer": …, "confidence": 0.9}'}</code>, or plain text if the form has one field
          </>
        ),
        'Or it defers': (
          <>
            <code className="chip">{'{"defer": true}'}</code> hands the case to a person
          </>
        ),
        'On a task': (
          <>
            it starts in the task's <code className="chip">workspace</code>, may be given{' '}
            <code className="chip">tools</code>, and prints <code className="chip">{'{"done": true}'}</code> or defers
          </>
        ),
      }}
    />
  </Section>
);

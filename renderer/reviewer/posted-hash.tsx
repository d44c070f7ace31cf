import { useState } from 'react';
import { Callout, Form, Section, useAction } from '../ui/index.ts';
import { PostedHashField } from './fields.tsx';

/** For a hash that was not at hand when the set was opened, or was mistyped. */
export function PostedHash({ set }: { set: string }) {
  const expect = useAction('expectCommit');
  const [commit, setCommit] = useState('');
  return (
    <Section
      title="Is it the set that was posted?"
      lead="The verdict and the report go by the last hash that you gave."
    >
      <Form
        secondary
        action={expect}
        submit="Compare"
        disabled={!commit.trim()}
        onSubmit={() => expect.run({ set, commit })}
      >
        <PostedHashField value={commit} onChange={setCommit} />
      </Form>
      {expect.result && (
        <Callout
          tone={expect.result.matches ? 'good' : 'bad'}
          title={expect.result.matches ? 'The hashes are the same' : 'This set has another hash'}
        />
      )}
    </Section>
  );
}

import { useEffect, useEffectEvent } from 'react';
import { back, redirect } from '../shell/navigation.ts';
import { ActionStatus, Button, fileName, Page, useAction } from '../ui/index.ts';

/** Takes files into the vault, and passes the user on to their set. */
export default function Intake({ files, as }: { files: string[]; as: 'keeper' | 'reviewer' }) {
  const keep = useAction('keep');
  const hold = useAction('hold');
  const take = useEffectEvent(() => (as === 'keeper' ? keep.run({ file: files[0] ?? '' }) : hold.run({ files })));
  useEffect(() => void take(), []);
  useEffect(() => {
    if (keep.result) redirect('set', { set: keep.result.commit });
    if (hold.result) redirect('opening', { set: hold.result.set.commit });
  }, [keep.result, hold.result]);
  const action = as === 'keeper' ? keep : hold;
  return (
    <Page
      eyebrow="Taking into your vault"
      title={files.map(fileName).join(', ')}
      actions={action.failure && <Button onClick={back}>Go back</Button>}
    >
      <ActionStatus action={action} />
    </Page>
  );
}

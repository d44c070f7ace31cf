import { useState } from 'react';
import { redirect } from '../shell/navigation.ts';
import { Button, useAction } from '../ui/index.ts';
import { ForGoodDialog } from './for-good-dialog.tsx';

/** A button that ends a run which was cut short, once the keeper has confirmed it. */
export function EndRun(reference: { set: string; run: string }) {
  const end = useAction('closeRun');
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>End it instead…</Button>
      {asking && (
        <ForGoodDialog
          title="End this run for good?"
          after="Its scorecard counts every item that has no answer yet as void."
          submit="End it"
          action={end}
          onSubmit={async () => (await end.run(reference)) && redirect('run', reference)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

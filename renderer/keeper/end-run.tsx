import { useState } from 'react';
import { redirect } from '../shell/navigation.ts';
import { Button, Dialog, Form, useAction } from '../ui/index.ts';

/** A button that ends a run which was cut short, once the keeper has confirmed it. */
export function EndRun(reference: { set: string; run: string }) {
  const end = useAction('closeRun');
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>End it instead…</Button>
      {asking && (
        <Dialog
          title="End this run for good?"
          lead="It cannot be resumed afterwards. Its scorecard counts every item that has no answer yet as void."
          onClose={close}
        >
          <Form
            danger
            action={end}
            submit="End it"
            actions={<Button onClick={close}>Keep it</Button>}
            onSubmit={async () => (await end.run(reference)) && redirect('run', reference)}
          />
        </Dialog>
      )}
    </>
  );
}

import { Plug } from 'lucide-react';
import { ActionStatus, Button, Callout, chooseDestination, Row, useAction } from '../ui/index.ts';

const LOCAL_MODEL = 'localhost:11434';

interface Adapter {
  folder: string;
  command: string[];
  host: string;
}

/** Saves the ready-made designs, for someone who has an endpoint and no code. */
export function AdapterButton({ folder, onSaved }: { folder: string; onSaved(adapter: Adapter): void }) {
  const copy = useAction('copyAdapters', { refetch: false });
  async function save() {
    const destination = await chooseDestination('adapter');
    const saved = destination && (await copy.run(destination));
    const command = ['node', 'openai.mjs', '--url', `http://${LOCAL_MODEL}/v1`, '--model', 'NAME'];
    if (saved) onSaved({ folder: saved.out, command, host: LOCAL_MODEL });
  }
  if (copy.result?.out === folder) {
    return (
      <Callout title="The adapter is saved. Now fill in its command">
        Put your model in place of <code>NAME</code>. If your endpoint is elsewhere, change the address, and ask for
        that host below. For a vendor's own API, the command is <code>node vendor.mjs --url URL</code>.
      </Callout>
    );
  }
  if (folder !== '') return null;
  return (
    <>
      <Row>
        <Button small icon={Plug} busy={copy.running} onClick={save}>
          Start from an adapter…
        </Button>
        <span className="muted small">A ready-made design for a model's or a vendor's endpoint.</span>
      </Row>
      <ActionStatus action={copy} />
    </>
  );
}

import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { ItemCard, ItemLine } from '../sets/item-card.tsx';
import { Badge, Browser, Button, count, Dialog, Form, Section, TextArea, TextField, useAction } from '../ui/index.ts';
import { BehindDisclosure, type SetStatus, WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';

function Erratum({ set, id, onClose }: { set: string; id: string; onClose(): void }) {
  const erratum = useAction('erratum');
  const [item, setItem] = useState(id);
  const [reason, setReason] = useState('');
  return (
    <Dialog
      title="Withdraw an item"
      lead="A signed erratum goes into the ledger, for good. Results are then given with and without the item."
      onClose={onClose}
    >
      <Form
        action={erratum}
        danger
        submit="Sign the erratum"
        disabled={!item || !reason.trim()}
        onSubmit={async () => (await erratum.run({ set, item, reason })) && onClose()}
      >
        <TextField
          label="Item id"
          code
          autoFocus={!id}
          codes={['not-found', 'refused']}
          value={item}
          onChange={setItem}
        />
        <TextArea
          label="What is wrong with it"
          name="reason"
          autoFocus={id !== ''}
          hint="This stays sealed until test day."
          value={reason}
          onChange={setReason}
        />
      </Form>
    </Dialog>
  );
}

function Items({ status }: { status: SetStatus }) {
  const [withdrawing, setWithdrawing] = useState<string>();
  const { commit: set, withdrawn } = status;
  return (
    <Section
      title="Sealed items"
      lead={`A sealed set is never edited: an item that is wrong is withdrawn. ${withdrawn > 0 ? `Withdrawn so far: ${count(withdrawn)}.` : ''}`}
      actions={
        <Button small onClick={() => setWithdrawing('')}>
          Withdraw by id…
        </Button>
      }
    >
      <BehindDisclosure status={status} what="its items">
        <Browser
          label="Sealed items"
          operation="keptItems"
          input={{ set, disclose: true }}
          page={(page) => page}
          detail={(item) => (
            <ItemCard item={item}>
              {!item.withdrawn && (
                <Button small icon={Undo2} onClick={() => setWithdrawing(item.id)}>
                  Withdraw this item…
                </Button>
              )}
            </ItemCard>
          )}
        >
          {(item) => (
            <>
              <ItemLine item={item} />
              {item.withdrawn && <Badge tone="warn">Withdrawn</Badge>}
            </>
          )}
        </Browser>
      </BehindDisclosure>
      {withdrawing !== undefined && <Erratum set={set} id={withdrawing} onClose={() => setWithdrawing(undefined)} />}
    </Section>
  );
}

export default function ItemsTab({ set }: SetTabProps) {
  return <WithStatus set={set}>{(status) => <Items status={status} />}</WithStatus>;
}

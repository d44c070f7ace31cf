import type { Grants } from '../../main/sandbox/grants.ts';
import { GrantFields, grantPhrases, NO_GRANTS } from '../sets/grants.tsx';
import { Checkbox, Columns, CommandField, Details, PathField, TextField } from '../ui/index.ts';
import { createStore } from '../ui/store.ts';
import { AdapterButton } from './adapter-button.tsx';

interface Design {
  folder: string;
  command: string[];
  asks: Grants;
  setup?: string;
  setupAsks: Grants;
}

/** The design in hand outlasts its screen: a designer comes back to it after each scorecard. */
const inHand = createStore<Design>({ folder: '', command: [], asks: NO_GRANTS, setupAsks: NO_GRANTS });

export function useDesign() {
  const design = inHand.useValue((all) => all);
  const lacks =
    (design.folder === '' && 'First choose its folder.') || (design.command.length === 0 && 'First give its command.');
  return { design, lacks };
}

export function DesignFields() {
  const { design } = useDesign();
  const change = (changed: Partial<Design>) => inHand.set({ ...design, ...changed });
  const asked = [...grantPhrases(design.asks), ...(design.setup ? ['a set-up'] : [])];
  return (
    <>
      <Columns min={340}>
        <PathField
          label="Folder"
          name="folder"
          folder
          value={design.folder}
          onChange={(folder) => change({ folder })}
        />
        <CommandField
          label="Command"
          name="command"
          placeholder="node design.mjs"
          value={design.command}
          onChange={(command) => change({ command })}
        />
      </Columns>
      <AdapterButton
        folder={design.folder}
        onSaved={({ host, ...launch }) => change({ ...launch, asks: { ...NO_GRANTS, hosts: [host] } })}
      />
      <Details summary={asked.length > 0 ? `It asks for ${asked.join(', ')}` : 'Ask for streaming, a host or a set-up'}>
        <p className="muted">
          Only the keeper can grant these, and the scorecard lists them. A practice run here is given all that it asks
          for.
        </p>
        <Checkbox
          label="Stream"
          hint="One process answers every item, a line each. It is faster, and sees both halves of each pair."
          value={design.asks.stream}
          onChange={(stream) => change({ asks: { ...design.asks, stream } })}
        />
        <GrantFields value={design.asks} onChange={(asks) => change({ asks })} />
        <TextField
          label="Set-up command"
          name="setup"
          code
          placeholder="npm ci"
          hint="Runs once in the folder, before any item is decrypted."
          value={design.setup ?? ''}
          onChange={(setup) => change({ setup: setup || undefined })}
        />
        {design.setup && <GrantFields setup value={design.setupAsks} onChange={(setupAsks) => change({ setupAsks })} />}
      </Details>
    </>
  );
}

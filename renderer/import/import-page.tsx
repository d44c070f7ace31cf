import { Check, Copy, FileSpreadsheet } from 'lucide-react';
import { useState } from 'react';
import {
  Button,
  Card,
  Columns,
  EmptyState,
  fileName,
  Page,
  PathField,
  SuggestField,
  useAction,
  useDroppedFile,
  useOperation,
} from '../ui/index.ts';
import { FileImport } from './file-import.tsx';
import { Imported } from './imported.tsx';
import { ITEM_FILES } from './item-files.ts';
import './import.css';

/** These are opened as anywhere else. Any other file may hold items, whatever it is called. */
const OWN_FILE = /\.(trap[a-z]+|scorecard)$/;

function CopySchema() {
  const schema = useAction('setSchema', { refetch: false });
  async function copy() {
    const read = await schema.run({});
    if (read) window.trapseal.copy(JSON.stringify(read, null, 2));
  }
  return (
    <Button variant="quiet" icon={schema.result ? Check : Copy} onClick={copy}>
      Copy the JSON Schema of a set file
    </Button>
  );
}

export default function ImportPage({ path = '', draft }: { path?: string; draft?: string }) {
  const [file, setFile] = useState(path);
  const [typedName, setName] = useState(draft);
  const action = useAction('importItems');
  const name = typedName ?? fileName(file).replace(/\.\w+$/, '');
  const drafts = useOperation('listDrafts', {}).data?.drafts ?? [];
  const existing = drafts.find((each) => each.name === name.trim());
  const hint = existing
    ? 'The items are added to this draft. Any that it holds already are passed over.'
    : 'A new draft, whose name is its public title until you change it. Or name one to add to.';
  function changeFile(next: string) {
    setFile(next);
    action.reset();
  }
  useDroppedFile((dropped) => !OWN_FILE.test(dropped), changeFile);
  function importMore() {
    setName(name);
    changeFile('');
  }

  return (
    <Page
      eyebrow="Sealer"
      title="Import items"
      lead="Bring in cases that you already have. Nothing leaves this computer."
    >
      {action.result ? (
        <Imported done={action.result} onMore={importMore} />
      ) : (
        <>
          <Card>
            <Columns>
              <PathField label="File" value={file} onChange={changeFile} extensions={ITEM_FILES} />
              <SuggestField
                suggestions={drafts.flatMap((each) => (each.commit ? [] : each.name))}
                label="Draft"
                value={name}
                onChange={setName}
                hint={hint}
                error={existing?.commit && 'This draft is sealed, and a sealed set is never edited. Use another name.'}
              />
            </Columns>
          </Card>
          {file ? (
            <FileImport key={file} file={file} set={existing?.commit ? '' : name} action={action} />
          ) : (
            <EmptyState
              icon={FileSpreadsheet}
              title="Choose a file, or drop one on the window"
              actions={<CopySchema />}
            >
              CSV, TSV, xlsx, JSON, JSON lines or YAML, with a row for each item: an input, and its right answer. Files
              for Inspect AI, OpenAI evals and promptfoo are read as they are.
            </EmptyState>
          )}
        </>
      )}
    </Page>
  );
}

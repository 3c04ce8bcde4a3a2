import { Button, Group, Modal, TextInput } from '@mantine/core';
import { useState, type SubmitEvent } from 'react';
import { useLoaded } from '../../client/useLoaded.ts';
import { attempt, notify } from '../../ui/notices.ts';
import { activeTab, updateTab } from '../tabs/store.ts';
import type { Work } from '../tabs/tab.ts';
import { closeLibrary } from './commands.ts';
import { entriesOf, keep } from './shelves.ts';

export function SaveDialog({ work }: { work: Work }) {
  const [typed, setTyped] = useState(work.name);
  const name = typed.trim();
  const { value: saved } = useLoaded('saved', () => entriesOf('saved'));
  const namesake = saved?.find((entry) => entry.name === name && entry.dataset === work.dataset);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    updateTab(activeTab()!.id, { name });
    closeLibrary();
    attempt('Saving the request', async () => {
      await keep('saved', namesake?.id ?? crypto.randomUUID(), { ...work, name });
      notify(`Saved as ${name}.`);
    });
  }

  return (
    <Modal opened size="sm" title="Save request" onClose={closeLibrary}>
      <form onSubmit={submit}>
        <TextInput
          data-autofocus
          label="Name"
          description={namesake && 'A saved request has this name. Saving replaces it.'}
          inputWrapperOrder={['label', 'input', 'description']}
          value={typed}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Group justify="end" gap="xs" mt="md">
          <Button variant="default" onClick={closeLibrary}>
            Cancel
          </Button>
          <Button type="submit" disabled={!name}>
            {namesake ? 'Replace' : 'Save'}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}

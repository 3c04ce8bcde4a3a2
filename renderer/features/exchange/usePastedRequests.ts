import { useWindowEvent } from '@mantine/hooks';
import { attempt, notify } from '../../ui/notices.ts';
import { useDatasets } from '../datasets/store.ts';
import { isInTextBox } from '../request/commands.ts';
import { editRequest, updateTab } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import { readPasted, type Pasted } from './paste.ts';

/** A curl command or a Console request, pasted anywhere but in a text box, becomes the tab's request. */
export function usePastedRequests(tab: Tab): void {
  function take({ index = tab.dataset, text, notes }: Pasted) {
    editRequest(() => text);
    const isHere = index === tab.dataset || tab.dataset.endsWith(`:${index}`);
    const isKnown = useDatasets.getState().list.some(({ name }) => name === index);
    if (!isHere && isKnown) updateTab(tab.id, { dataset: index });
    const moved = isKnown
      ? `This tab now searches ${index}.`
      : `There is no dataset ${index}, so the request runs on ${tab.dataset}.`;
    const remarks = isHere ? notes : [moved, ...notes];
    if (remarks.length > 0) notify(remarks.join(' '));
  }

  function paste(event: ClipboardEvent) {
    if (isInTextBox()) return;
    attempt('Reading the pasted command', () => {
      const clipboard = event.clipboardData?.getData('text/plain') ?? '';
      const isBare =
        clipboard.trimStart().startsWith('{') && !document.activeElement?.closest('.monaco-editor');
      const pasted = isBare ? { text: clipboard.trim(), notes: [] } : readPasted(clipboard);
      if (!pasted) return;
      event.preventDefault();
      event.stopPropagation();
      take(pasted);
    });
  }

  useWindowEvent('paste', paste, { capture: true });
}

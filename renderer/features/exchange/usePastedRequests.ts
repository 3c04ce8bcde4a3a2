import { useWindowEvent } from '@mantine/hooks';
import { attempt, notify } from '../../ui/notices.ts';
import { useDatasets } from '../datasets/store.ts';
import { isInTextBox } from '../request/commands.ts';
import { editRequest, openTab } from '../tabs/store.ts';
import type { Tab } from '../tabs/tab.ts';
import { readPasted, type Pasted } from './paste.ts';

/**
 * A curl command or a Console request, pasted anywhere but in a text box, becomes the tab's request. One for
 * another dataset gets a tab of its own, since undo could not take this one back to its dataset.
 */
export function usePastedRequests(tab: Tab): void {
  function take({ index = tab.dataset, text, notes }: Pasted) {
    const isHere = index === tab.dataset || tab.dataset.endsWith(`:${index}`);
    const isKnown = useDatasets.getState().list.some(({ name }) => name === index);
    if (!isHere && isKnown) openTab({ name: index, dataset: index, text, settings: {} });
    else editRequest(() => text);
    const missing = `There is no dataset ${index}, so the request runs on ${tab.dataset}.`;
    const remarks = isHere || isKnown ? notes : [missing, ...notes];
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

import { create } from 'zustand';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { requestOf } from '../request/parse.ts';
import { scopeOf } from '../request/scope.ts';
import { onTab } from '../tabs/commands.ts';

/** Some documents of a dataset. `scope` is the part of a search request that selects them. */
export interface Selection {
  readonly dataset: string;
  readonly scope: JsonObject;
  readonly label?: string;
}

export const useDocuments = create<{ selection?: Selection }>(() => ({}));

/** With no selection, closes the grid. */
export const showDocuments = (selection?: Selection) => useDocuments.setState({ selection });

export const showMatching = onTab(
  { id: 'documents', label: 'Show the matching documents', menu: 'View', shortcut: 'mod+shift+D' },
  ({ dataset, text }) => showDocuments({ dataset, scope: scopeOf(requestOf(text)) }),
);

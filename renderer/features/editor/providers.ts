import { languages, Range, type editor } from 'monaco-editor/editor';
import { fullNumber } from '../../../engine/charts/format/numbers.ts';
import { useKinds } from '../../client/useKinds.ts';
import { frequentValues } from '../datasets/profile.ts';
import { fieldsOf } from '../datasets/store.ts';
import { activeTab } from '../tabs/store.ts';
import {
  complete,
  valueSuggestion,
  type Completion,
  type Suggestion,
  type Vocabulary,
} from './completion.ts';
import { fixFor } from './fixes.ts';
import { explain } from './hover.ts';
import { LANGUAGE } from './monaco.ts';

const { CompletionItemKind: Kind } = languages;
const ICONS = { kind: Kind.Function, option: Kind.Property, field: Kind.Field, value: Kind.EnumMember };
const FREQUENT_VALUES = 50;

const dataset = () => activeTab()?.dataset ?? '';
const vocabulary = (): Vocabulary => ({ kinds: useKinds.getState(), fields: fieldsOf(dataset()) });

export const rangeOf = (model: editor.ITextModel, { start, end }: { start: number; end: number }) =>
  Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

async function withValues({ suggestions, valuesOf }: Completion): Promise<readonly Suggestion[]> {
  const buckets = valuesOf ? await frequentValues(dataset(), valuesOf, FREQUENT_VALUES).catch(() => []) : [];
  return [
    ...buckets.map((it) => valueSuggestion(it.key_as_string ?? it.key, fullNumber(it.doc_count))),
    ...suggestions,
  ];
}

/** Connects completion, hover and quick fixes to the active tab. */
export function registerProviders(): void {
  languages.registerCompletionItemProvider(LANGUAGE, {
    triggerCharacters: ['"'],
    async provideCompletionItems(model, position) {
      const text = model.getValue();
      const completion = complete(text, model.getOffsetAt(position), vocabulary());
      const range = rangeOf(model, completion);
      const quote = text[completion.start] === '"' && completion.end > completion.start ? '"' : '';
      const suggestions = (await withValues(completion)).map(
        ({ label, role, snippet, detail, description }, rank) => ({
          label: { label, description: detail },
          kind: ICONS[role],
          documentation: description,
          range,
          filterText: quote + label + quote,
          sortText: String(rank).padStart(5, '0'),
          insertText: snippet,
          insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
          command: snippet.includes('"$0"') ? { id: 'editor.action.triggerSuggest', title: '' } : undefined,
        }),
      );
      return { suggestions };
    },
  });

  languages.registerHoverProvider(LANGUAGE, {
    provideHover: (model, position) => ({
      contents: explain(model.getValue(), model.getOffsetAt(position), vocabulary()).map((value) => ({
        value,
      })),
    }),
  });

  languages.registerCodeActionProvider(LANGUAGE, {
    provideCodeActions(model, _range, { markers }) {
      const fix = markers.length > 0 ? fixFor(model.getValue()) : undefined;
      const actions = (fix ? [fix] : []).map(({ action, apply }) => {
        const textEdit = { range: model.getFullModelRange(), text: apply(model.getValue()) };
        const edit = { edits: [{ resource: model.uri, versionId: model.getVersionId(), textEdit }] };
        return { title: `${action} the request`, kind: 'quickfix', isPreferred: true, edit };
      });
      return { actions, dispose() {} };
    },
  });
}

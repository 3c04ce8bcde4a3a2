/** The parts of Monaco that a request needs. Its JSON service is left out, because only the engine validates. */
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import { editor, languages } from 'monaco-editor/editor';
// oxlint-disable-next-line import/default -- Vite makes the default export of a `?worker`.
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { theme } from '../../app/theme.ts';

export const LANGUAGE = 'request';

export const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  language: LANGUAGE,
  ariaLabel: 'Request as JSON',
  automaticLayout: true,
  fontFamily: theme.fontFamilyMonospace,
  fontSize: 12,
  lineHeight: 19,
  tabSize: 2,
  padding: { top: 10, bottom: 10 },
  minimap: { enabled: false },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 0,
  overviewRulerLanes: 0,
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, useShadows: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  quickSuggestions: { strings: true, other: true },
  matchBrackets: 'near',
  guides: { highlightActiveIndentation: false },
  bracketPairColorization: { enabled: false },
};

const GRAMMAR: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\/\/.*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/"(?:\\.|[^"\\])*"(?=\s*:)/, 'key'],
      [/"(?:\\.|[^"\\])*"?/, 'string'],
      [/-?\d[\d.eE+-]*|true|false|null/, 'number'],
      [/[{}[\]:,]/, 'delimiter'],
    ],
    comment: [
      [/.*?\*\//, 'comment', '@pop'],
      [/.+/, 'comment'],
    ],
  },
};

const PALETTES = {
  light: {
    tokens: {
      key: '#343945',
      string: '#0b7261',
      number: '#4255d4',
      comment: '#6b7282',
      delimiter: '#6b7282',
    },
    surface: '#ffffff',
    raised: '#ffffff',
    line: '#e6e8ee',
    chosen: '#e6e9fe',
  },
  dark: {
    tokens: {
      key: '#dfe2ea',
      string: '#72d3b8',
      number: '#a3aef5',
      comment: '#8c93a4',
      delimiter: '#8c93a4',
    },
    surface: '#191b22',
    raised: '#22252e',
    line: '#2b2f3a',
    chosen: '#30375f',
  },
};

function defineTheme(name: keyof typeof PALETTES, base: editor.BuiltinTheme) {
  const { tokens, surface, raised, line, chosen } = PALETTES[name];
  editor.defineTheme(name, {
    base,
    inherit: true,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': surface,
      'editor.lineHighlightBackground': `${line}70`,
      'editor.lineHighlightBorder': '#00000000',
      'editorIndentGuide.background1': line,
      'editorLineNumber.foreground': tokens.comment,
      'editorLineNumber.activeForeground': tokens.key,
      'editorWidget.background': raised,
      'editorSuggestWidget.selectedBackground': chosen,
      'editorSuggestWidget.selectedForeground': tokens.key,
      'editorSuggestWidget.selectedIconForeground': tokens.key,
      'editorSuggestWidget.focusHighlightForeground': tokens.number,
      'editorSuggestWidget.highlightForeground': tokens.number,
      'scrollbarSlider.background': line,
      // Brackets take these colours whether or not pairs are told apart.
      ...Object.fromEntries(
        [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, tokens.delimiter]),
      ),
    },
  });
}

/** Teaches Monaco the request's syntax, and the themes `light` and `dark`. */
export function defineLanguage(): void {
  globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };
  languages.register({ id: LANGUAGE });
  languages.setMonarchTokensProvider(LANGUAGE, GRAMMAR);
  languages.setLanguageConfiguration(LANGUAGE, {
    comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    autoClosingPairs: ['{}', '[]', '""'].map(([open, close]) => ({
      open,
      close,
      notIn: ['string', 'comment'],
    })),
  });
  defineTheme('light', 'vs');
  defineTheme('dark', 'vs-dark');
  // Monaco measures characters once, perhaps before the font has arrived.
  document.fonts.addEventListener('loadingdone', () => editor.remeasureFonts());
}

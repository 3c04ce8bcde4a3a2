import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const small = { defaultProps: { size: 'xs' } };
const dialog = {
  defaultProps: {
    closeButtonProps: { 'aria-label': 'Close' },
    overlayProps: { backgroundOpacity: 0.35 },
  },
  styles: { title: { fontWeight: 600 } },
};

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSizes: { xs: '12px', sm: '13px', md: '14px', lg: '16px', xl: '20px' },
  headings: { fontWeight: '600' },
  defaultRadius: 6,
  primaryColor: 'brand',
  primaryShade: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  black: '#1b1e27',
  colors: {
    brand: [
      '#eff1ff',
      '#dfe3fd',
      '#bec6f8',
      '#a3aef5',
      '#8d9af2',
      '#5f71e3',
      '#4255d4',
      '#3646b8',
      '#2d3a98',
      '#252f78',
    ],
    gray: [
      '#f7f8fa',
      '#f0f1f5',
      '#e6e8ee',
      '#dcdfe6',
      '#cdd1db',
      '#a6acba',
      '#646b7b',
      '#4b5160',
      '#343945',
      '#1f232c',
    ],
    dark: [
      '#dfe2ea',
      '#bcc1ce',
      '#979eaf',
      '#6a7183',
      '#373c49',
      '#2b2f3a',
      '#22252e',
      '#191b22',
      '#14161b',
      '#0f1014',
    ],
  },
  components: {
    Autocomplete: small,
    Button: { ...small, styles: { root: { fontWeight: 500 } } },
    Checkbox: small,
    MultiSelect: small,
    NumberInput: small,
    SegmentedControl: small,
    Select: small,
    Switch: small,
    TagsInput: small,
    Textarea: small,
    TextInput: small,
    // The placeholder is a focusable child that is no menu item, which ARIA forbids.
    Menu: {
      defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false },
      styles: { item: { paddingBlock: 5 } },
    },
    Popover: { defaultProps: { shadow: 'md' } },
    Drawer: dialog,
    Modal: dialog,
    Tooltip: { defaultProps: { openDelay: 400, fz: 'xs' } },
  },
});

/** `--chrome` is behind the bars and the sidebar, `--line` divides panes, and `--hover` marks a row. */
export const cssVariables: CSSVariablesResolver = ({ colors: { brand, gray, dark } }) => ({
  variables: {},
  light: {
    '--chrome': gray[0],
    '--line': gray[2],
    '--hover': gray[1],
    '--mantine-color-brand-light': '#e6e9fe',
    '--mantine-color-placeholder': gray[6],
  },
  dark: {
    '--chrome': dark[8],
    '--line': dark[5],
    '--hover': dark[6],
    '--mantine-color-brand-light': '#272c4d',
    '--mantine-color-brand-light-hover': '#30375f',
    '--mantine-color-brand-light-color': brand[2],
    '--mantine-color-placeholder': dark[2],
  },
});

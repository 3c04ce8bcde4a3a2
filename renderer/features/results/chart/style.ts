import { DARK, FALLBACK_FONTS, LIGHT, TermColors, type Style } from '../../../../engine/charts/draw/theme.ts';

/** One memory for the window, so that a term has the same colour in every tab, dashboard and export. */
const colors = new TermColors();

export function styleFor(scheme: 'light' | 'dark'): Style {
  return { theme: scheme === 'dark' ? DARK : LIGHT, font: `Inter Variable, ${FALLBACK_FONTS}`, colors };
}

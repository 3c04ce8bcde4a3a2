import { format } from 'echarts/core';
import type { GraphicComponentOption } from 'echarts/components';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export type Graphic = GraphicComponentOption & { type: string };

export interface TextStyle {
  readonly size?: number;
  readonly bold?: boolean;
  readonly color?: string;
  readonly align?: 'left' | 'center' | 'right';
  /** A colour around the letters, for text over marks. */
  readonly halo?: string;
  /** Whether it reads upwards. */
  readonly upright?: boolean;
}

const TEXT_SIZE = 12;
export const LINE_HEIGHT = 16;

/** No label shows more, and measuring a longer one would only take time. */
const MOST_CHARACTERS = 300;

const graphemes = new Intl.Segmenter();
const words = new Intl.Segmenter('en', { granularity: 'word' });

/** Text on one line, with nothing that XML forbids. */
export function clean(text: string): string {
  return text
    .slice(0, MOST_CHARACTERS)
    .toWellFormed()
    .replaceAll(/[\p{Cc}\uFFFE\uFFFF]+/gu, ' ');
}

/** Measures, shortens and places text in one font. */
export class Lettering {
  readonly family: string;
  readonly #color: string;

  constructor(family: string, color: string) {
    this.family = family;
    this.#color = color;
  }

  width(text: string, { size = TEXT_SIZE, bold }: TextStyle = {}): number {
    return format.getTextRect(clean(text), `${bold ? 600 : 400} ${size}px ${this.family}`).width;
  }

  widest(texts: readonly string[], style?: TextStyle): number {
    return texts.reduce((most, text) => Math.max(most, this.width(text, style)), 0);
  }

  /** Shortens text to `room` pixels. It keeps the end too, where paths and identifiers differ. */
  fit(text: string, room: number, style?: TextStyle): string {
    const whole = clean(text);
    const width = this.width(whole, style);
    if (width <= room) return whole;
    const letters = Array.from(graphemes.segment(whole), ({ segment }) => segment);
    const tail = /^\p{L}+$| .*\D$/u.test(whole) ? 0 : 0.4;
    for (let kept = Math.ceil((letters.length * room) / width); kept > 0; kept--) {
      const end = Math.floor(kept * tail);
      const short = `${letters
        .slice(0, kept - end)
        .join('')
        .trimEnd()}…${letters.slice(letters.length - end).join('')}`;
      if (this.width(short, style) <= room) return short;
    }
    return '…';
  }

  /** Breaks text between words into at most `most` lines, and shortens the last. */
  wrap(text: string, room: number, most: number, style?: TextStyle): string[] {
    const lines = [''];
    for (const { segment, isWordLike } of words.segment(clean(text))) {
      const line = lines[lines.length - 1];
      const full = isWordLike && line !== '' && this.width(line + segment, style) > room;
      if (full && lines.length < most) lines.push(segment);
      else lines[lines.length - 1] += segment;
    }
    return lines.map((line) => this.fit(line.trimEnd(), room, style));
  }

  /** One line of text, centred on `y`. */
  place(text: string, x: number, y: number, style: TextStyle = {}): Graphic {
    return {
      type: 'text',
      x,
      y,
      rotation: style.upright ? Math.PI / 2 : 0,
      silent: true,
      z: 10,
      style: this.style(text, style),
    };
  }

  style(text: string, { size = TEXT_SIZE, bold, color = this.#color, align = 'left', halo }: TextStyle = {}) {
    const font = { fontFamily: this.family, fontSize: size, fontWeight: bold ? 600 : 400 };
    return {
      text: clean(text),
      ...font,
      fill: color,
      align,
      ...(halo && { stroke: halo, lineWidth: 3 }),
      verticalAlign: 'middle' as const,
    };
  }
}

export function rectangle(shape: Box, fill: string, radius = 0): Graphic {
  return { type: 'rect', silent: true, shape: { ...shape, r: radius }, style: { fill } };
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

import { createContext, use } from 'react';
import { create } from 'zustand';
import type { EngineError, RequestPath } from '../../../engine/protocol/errors.ts';
import type { Json } from '../../../engine/protocol/json.ts';
import type { Stock } from './model/outline.ts';

interface Attention {
  /** The card whose form shows. */
  readonly open?: RequestPath;
  /** A card, or its name, that should take the focus as soon as it is drawn. */
  readonly focus?: { readonly path: RequestPath; readonly part: 'card' | 'name' };
  /** The aggregation that is being dragged. */
  readonly dragged?: RequestPath;
}

export const useAttention = create<Attention>(() => ({}));

export interface Surroundings {
  readonly dataset: string;
  readonly text: string;
  readonly stock: Stock;
  /** The engine's refusal of this very text. */
  readonly error?: EngineError;
  /** That part of the last answer. */
  readonly aggregations?: Json;
}

export const SurroundingsContext = createContext<Surroundings | undefined>(undefined);

export const useSurroundings = () => use(SurroundingsContext)!;

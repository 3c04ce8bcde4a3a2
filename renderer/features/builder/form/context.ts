import { createContext, use } from 'react';
import type { Option } from '../model/controls.ts';
import type { Branch } from '../model/outline.ts';

/** The aggregation whose form is being drawn. */
export const BranchContext = createContext<Branch | undefined>(undefined);

export const useBranch = () => use(BranchContext)!;

export interface OptionProps {
  option: Option;
  /** The control's name for a screen reader. */
  label: string;
}

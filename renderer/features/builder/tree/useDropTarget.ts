import { useState, type DragEvent } from 'react';
import { FIELD_DRAG_TYPE } from '../../datasets/addField.ts';
import { change, dropField } from '../actions.ts';
import { canMove, move, type Place } from '../model/arrange.ts';
import { branchAt, rootOf } from '../model/outline.ts';
import { useAttention } from '../store.ts';

export const BRANCH_DRAG_TYPE = 'application/x-aggscope-aggregation';

export interface Landing extends Place {
  /** Where the mark is drawn. */
  readonly zone: 'before' | 'inside' | 'after';
  /** What a field becomes here. Buckets, when absent. */
  readonly role?: 'bucket' | 'metric';
}

/**
 * Props for an element that takes fields and aggregations. `landingAt` is given how far down it the pointer is,
 * from 0 to 1, and whether what is dragged is an aggregation.
 */
export function useDropTarget(landingAt: (depth: number, isBranch: boolean) => Landing) {
  const [zone, setZone] = useState<Landing['zone']>();

  function read(event: DragEvent) {
    const { types } = event.dataTransfer;
    const path = types.includes(BRANCH_DRAG_TYPE) ? useAttention.getState().dragged : undefined;
    if (!path && !types.includes(FIELD_DRAG_TYPE)) return undefined;
    event.stopPropagation();
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const landing = landingAt((event.clientY - top) / height, path !== undefined);
    const branch = path && branchAt(rootOf(landing.holder), path);
    if (branch && !canMove(branch, landing)) return undefined;
    event.preventDefault();
    return { landing, branch };
  }

  return {
    'data-drop': zone,
    onDragOver: (event: DragEvent) => setZone(read(event)?.landing.zone),
    onDragLeave: () => setZone(undefined),
    onDrop(event: DragEvent) {
      setZone(undefined);
      const { landing, branch } = read(event) ?? {};
      if (!landing) return;
      if (branch) change((text) => move(text, branch, landing), 'focus', branch.path);
      else dropField(event.dataTransfer.getData(FIELD_DRAG_TYPE), landing, landing.role ?? 'bucket');
    },
  };
}

import { IconArrowsDiagonal2, IconGripHorizontal } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Box } from '../../../engine/charts/draw/text.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import classes from './Dashboard.module.css';
import { moved, ROW_HEIGHT, sizeWithin } from './grid.ts';
import { Handle, type Offset } from './Handle.tsx';

interface Props {
  /** Every tile and its place, and which is this one. */
  tiles: Tile[];
  boxes: readonly Box[];
  at: number;
  onChange: (tiles: Tile[]) => void;
  children: ReactNode;
}

/** Between a tile's box and its content: the gap to its neighbours, and its border. */
export const INSET = 6;

/** A tile's place on the grid, with the grips that move and resize it. */
export function TileFrame({ tiles, boxes, at, onChange, children }: Props) {
  const [shift, setShift] = useState<Offset>();
  const [growth, setGrowth] = useState<Offset>();
  const [tile, box] = [tiles[at], boxes[at]];
  const moveTo = (to: number) => onChange(moved(tiles, at, to));
  const grow = ({ x, y }: Offset) =>
    onChange(tiles.with(at, { ...tile, ...sizeWithin({ columns: tile.columns + x, rows: tile.rows + y }) }));

  function drop({ x, y }: Offset) {
    const middleOf = (of: Box) => of.x + of.width / 2;
    const distances = boxes.map((other) =>
      Math.hypot(middleOf(other) - middleOf(box) - x, other.y - box.y - y),
    );
    moveTo(distances.indexOf(Math.min(...distances)));
  }

  const place = {
    left: box.x + (shift?.x ?? 0),
    top: box.y + (shift?.y ?? 0),
    width: box.width + (growth?.x ?? 0),
    height: box.height + (growth?.y ?? 0),
  };
  return (
    <div className={classes.place} style={place} data-held={(shift ?? growth) && true}>
      <div className={classes.tile}>
        {children}
        <Handle
          className={classes.grip}
          label="Move"
          icon={IconGripHorizontal}
          onDrag={setShift}
          onDrop={drop}
          onStep={({ x, y }) => moveTo(at + x + y)}
        />
        <Handle
          className={classes.sizer}
          label="Resize"
          icon={IconArrowsDiagonal2}
          onDrag={setGrowth}
          onDrop={({ x, y }) => grow({ x: (x * tile.columns) / box.width, y: y / ROW_HEIGHT })}
          onStep={grow}
        />
      </div>
    </div>
  );
}

import { TermBuilder } from '../columns/builders.ts';
import { decode, startOf } from '../columns/column.ts';
import { sortRows } from '../columns/ordering.ts';
import { misfit, type TermCodec } from '../mapping/field.ts';
import { parseTileKey, tileCellBounds, tileKey, tileX, tileY, type CellBounds } from '../protocol/cells.ts';
import type { Segment } from '../segment/segment.ts';
import { checkpoint } from '../threads/cancel.ts';
import { FieldValues } from './field-values.ts';
import { mappedFields, standInField } from './open.ts';
import { derivedSource, fieldSource } from './sources.ts';
import type { ValuesContext } from './values.ts';

/** A tile as a term is its column and then its row, in four bytes each, so that terms sort as tiles do. */
function writeTile(term: Buffer, x: number, y: number): Buffer {
  term.writeInt32BE(x, 0);
  term.writeInt32BE(y, 4);
  return term;
}

/** Either crosses the date line when its west is beyond its east. */
export function overlaps(tile: CellBounds, box: CellBounds): boolean {
  if (tile.west > tile.east)
    return overlaps({ ...tile, east: 180 }, box) || overlaps({ ...tile, west: -180 }, box);
  const [reachesWest, reachesEast] = [tile.east > box.west, tile.west < box.east];
  const across = box.west <= box.east ? reachesWest && reachesEast : reachesWest || reachesEast;
  return across && tile.north > box.south && tile.south < box.north;
}

/** The map tiles that a field's points lie in, as terms such as `8/131/84`. With a box, only those that overlap it. */
export function openTiles(
  name: string,
  zoom: number,
  box: CellBounds | undefined,
  context: ValuesContext,
): FieldValues {
  mappedFields(name, context, ['geo']);
  const points = fieldSource(({ index }: Segment) => {
    const field = index.mapping.valuesField(name);
    return field?.nestedPath === context.nestedPath ? field : undefined;
  });
  const source = derivedSource(points, JSON.stringify(['tiles', zoom, box]), (segment) => {
    const column = points.column(segment);
    const [builder, term] = [new TermBuilder(), Buffer.alloc(8)];
    checkpoint();
    for (let row = 0; column && row < column.rows; row++) {
      for (let at = startOf(column, row); at < startOf(column, row + 1); at++) {
        const x = tileX(column.minors?.[at] ?? 0, zoom);
        const y = tileY(decode(column, column.codes[at]), zoom);
        if (!box || overlaps(tileCellBounds(x, y, zoom), box)) builder.add(row, writeTile(term, x, y));
      }
    }
    const built = builder.finish(column?.rows ?? 0);
    // Two points in one tile count twice, as they do in a cluster's `composite`.
    return built.column.multi ? { ...built, column: sortRows(built.column, false) } : built;
  });
  const keyword = standInField({}, ['keyword']);
  const codec: TermCodec = {
    ...(keyword.codec as TermCodec),
    print: (term) => tileKey(term.readInt32BE(0), term.readInt32BE(4), zoom),
    bound(value) {
      const tile = parseTileKey(String(value));
      if (tile?.zoom !== zoom) throw misfit(value, `a tile at zoom ${zoom}`);
      return writeTile(Buffer.alloc(8), tile.x, tile.y);
    },
  };
  return new FieldValues(source, context.segments, { ...keyword, codec }, true);
}

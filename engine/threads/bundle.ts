import type { NumberArray } from './budget.ts';

/** A flat record of typed arrays and small JSON values, which can be laid out as bytes and viewed in place. */
export type Bundle<Shape> = {
  readonly [Key in keyof Shape]: NumberArray | number | boolean | string | undefined;
};

const TYPES = [Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];

type Placement = [key: string, type: number, offset: number, length: number];

export interface Layout {
  readonly bytes: number;
  readonly write: (target: Uint8Array) => void;
}

const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;

/** The format: the header's length in 4 bytes, the header as JSON, and the arrays on 8-byte boundaries. */
export function layOut<Shape extends Bundle<Shape>>(bundle: Shape): Layout {
  const scalars: Record<string, unknown> = {};
  const placements: Placement[] = [];
  const arrays: NumberArray[] = [];
  let arrayBytes = 0;
  for (const [key, value] of Object.entries<Bundle<Shape>[keyof Shape]>(bundle)) {
    if (typeof value === 'object') {
      placements.push([key, TYPES.findIndex((type) => value instanceof type), arrayBytes, value.length]);
      arrays.push(value);
      arrayBytes += aligned(value.byteLength);
    } else {
      scalars[key] = value;
    }
  }
  const header = Buffer.from(JSON.stringify([scalars, placements]));
  const start = aligned(4 + header.length);
  return {
    bytes: start + arrayBytes,
    write(target) {
      new DataView(target.buffer, target.byteOffset).setUint32(0, header.length, true);
      target.set(header, 4);
      for (const [at, { buffer, byteOffset, byteLength }] of arrays.entries()) {
        target.set(new Uint8Array(buffer, byteOffset, byteLength), start + placements[at][2]);
      }
    },
  };
}

export function bundleToBytes<Shape extends Bundle<Shape>>(bundle: Shape): Uint8Array {
  const { bytes, write } = layOut(bundle);
  const target = new Uint8Array(bytes);
  write(target);
  return target;
}

/** The bundle's arrays are views of `source`, unless that is misaligned. */
export function viewBundle<Shape extends Bundle<Shape>>(source: Uint8Array): Shape {
  const { buffer, byteOffset } = source.byteOffset % 8 === 0 ? source : new Uint8Array(source);
  const length = new DataView(buffer, byteOffset).getUint32(0, true);
  const header = Buffer.from(buffer, byteOffset + 4, length).toString();
  const [bundle, placements] = JSON.parse(header) as [Record<string, unknown>, Placement[]];
  const start = byteOffset + aligned(4 + length);
  for (const [key, type, offset, items] of placements) {
    bundle[key] = new TYPES[type](buffer as ArrayBuffer, start + offset, items);
  }
  return bundle as Shape;
}

import { z } from 'zod';
import { BLOCK } from '../../columns/column.ts';
import { firstWhere } from '../../columns/dictionary.ts';
import { joined, Scratch } from '../../columns/runs.ts';
import { at, badRequest } from '../../protocol/errors.ts';
import type { Json } from '../../protocol/json.ts';
import { jsonObject } from '../../protocol/options.ts';
import {
  compileScript,
  mapFromJson,
  scriptOption,
  toJson,
  type CompiledScript,
  type JavaMap,
  type Script,
} from '../../script/compile.ts';
import type { ContextName } from '../../script/contexts.ts';
import type { Segment } from '../../segment/segment.ts';
import { pinning } from '../../threads/cache.ts';
import { checkpoint } from '../../threads/cancel.ts';
import { rootBatch, type Batch } from '../../values/batch.ts';
import { scriptDocuments } from '../../values/script-documents.ts';
import { defineAggregation, type AggregationContext, type Collector } from '../framework/kind.ts';
import { OwnedValues, type Chunk } from '../framework/owned-values.ts';

/** A document's address is its segment's place times this, plus its row. */
const ROWS = 2 ** 32;

interface Scripts {
  readonly init: CompiledScript<'init'> | undefined;
  readonly map: CompiledScript<'map'>;
  readonly combine: CompiledScript<'combine'>;
  readonly reduce: CompiledScript<'reduce'>;
}

/**
 * A script's states cannot be merged, and may depend on the order of the documents. So the threads only note which
 * documents each owner has, and the scripts run at the end: in order, with one state for each shard.
 */
class ScriptedMetric implements Collector<readonly Chunk<Float64Array>[]> {
  readonly #scripts: Scripts;
  readonly #context: AggregationContext;
  readonly #addresses = new OwnedValues<Float64Array>(Float64Array);
  readonly #batchAddresses = new Scratch(Float64Array);
  readonly #rows = new Scratch(Int32Array);
  readonly #results = new Map<number, Json>();

  constructor(scripts: Scripts, context: AggregationContext) {
    this.#scripts = scripts;
    this.#context = context;
  }

  grow(owners: number): void {
    this.#addresses.grow(owners);
  }

  collect(batch: Batch): void {
    const base = this.#context.segments.indexOf(batch.segment) * ROWS;
    const addresses = this.#batchAddresses.take(batch.docs.length);
    for (let at = 0; at < addresses.length; at++) addresses[at] = base + batch.docs[at];
    this.#addresses.append(addresses, batch);
  }

  state() {
    return this.#addresses.chunks();
  }

  merge(chunks: readonly Chunk<Float64Array>[], owners: Int32Array): void {
    this.#addresses.merge(chunks, owners);
  }

  result(owner: number) {
    if (!this.#results.has(owner))
      this.#results.set(
        owner,
        at(this.#context.node.path, () => this.#run(owner)),
      );
    return { body: { value: this.#results.get(owner) } };
  }

  value(name = 'value') {
    if (name !== 'value') throw badRequest(`a [scripted_metric] has only [value], not [${name}]`);
    return (owner: number) => {
      const { value } = this.result(owner).body;
      if (typeof value === 'number' || typeof value === 'bigint' || value === null)
        return Number(value ?? NaN);
      throw badRequest(
        'a path leads to this, so [reduce_script] must give a number',
        this.#context.node.path,
      );
    };
  }

  #run(owner: number): Json {
    const { indices, segments, parent } = this.#context;
    const { init, combine, reduce } = this.#scripts;
    const addresses = joined(this.#addresses.piecesOf(owner)).sort();
    const startOf = (place: number) => firstWhere(0, addresses.length, (at) => addresses[at] >= place * ROWS);
    const parts = segments.map((segment, place) => ({
      segment,
      own: addresses.subarray(startOf(place), startOf(place + 1)),
    }));
    const shards = indices.flatMap((index) =>
      Array.from({ length: index.shards }, (_, shard) =>
        parts.filter(
          ({ segment, own }) => segment.index === index && segment.entry.shard === shard && own.length > 0,
        ),
      ),
    );
    // As on a cluster, a shard has a state for a bucket only if it has some of the bucket's documents.
    const present = parent && addresses.length > 0 ? shards.filter((shard) => shard.length > 0) : shards;
    const states = present.map((shard) => {
      const state = mapFromJson({});
      init?.bind()(state);
      for (const { segment, own } of shard) pinning(() => this.#map(segment, own, state));
      return combine.bind()(state);
    });
    return toJson(reduce.bind()(states));
  }

  #map(segment: Segment, addresses: Float64Array, state: JavaMap): void {
    const { map } = this.#scripts;
    const run = map.bind(scriptDocuments(segment, this.#context.nestedPath));
    for (let start = 0; start < addresses.length; start += BLOCK) {
      checkpoint();
      const rows = this.#rows.take(Math.min(BLOCK, addresses.length - start));
      // An Int32Array keeps the low 32 bits, which are the row.
      rows.set(addresses.subarray(start, start + rows.length));
      const scores = map.uses('_score') ? this.#context.scores(rootBatch(segment, rows)) : undefined;
      for (let at = 0; at < rows.length; at++) run(rows[at], scores ? scores[at] : 0, state);
    }
  }
}

export const scriptedMetric = defineAggregation({
  summary: 'Any value, worked out by scripts that map, combine and reduce.',
  role: 'metric',
  shape: 'value',
  costly: true,
  example: {
    init_script: 'state.total = 0L',
    map_script: "state.total += doc['bytes'].value",
    combine_script: 'state.total',
    reduce_script: 'long total = 0; for (part in states) { total += part } return total',
  },
  options: () =>
    z.strictObject({
      init_script: scriptOption().optional().describe('Sets up `state`, once for each shard.'),
      map_script: scriptOption().describe('Adds a document to `state`.'),
      combine_script: scriptOption().describe('Gives a shard’s result from its `state`.'),
      reduce_script: scriptOption().describe('Gives the answer from the shards’ results, in `states`.'),
      params: jsonObject().optional().describe('Values that all four scripts read as `params.NAME`.'),
    }),
  collector(options, context) {
    const compile = <Name extends ContextName>(script: Script, name: Name) =>
      compileScript({ ...script, params: { ...options.params, ...script.params } }, name, [
        ...context.node.path,
        `${name}_script`,
      ]);
    const scripts = {
      init: options.init_script && compile(options.init_script, 'init'),
      map: compile(options.map_script, 'map'),
      combine: compile(options.combine_script, 'combine'),
      reduce: compile(options.reduce_script, 'reduce'),
    };
    return new ScriptedMetric(scripts, context);
  },
});

import type { Pick } from '../../../engine/charts/picks/pick.ts';
import type { Tile } from '../../../engine/charts/settings.ts';
import { instantOf } from '../../../engine/charts/format/queries.ts';
import { stringifyJson, type JsonObject } from '../../../engine/protocol/json.ts';
import { withPick } from '../answer/picks.ts';
import { clausesOf, isKept, isNegated, removeClause } from '../filters/clauses.ts';
import { setZone, zoneOf } from '../filters/time.ts';
import { mendIntervals, setRange } from '../filters/zoom.ts';
import { headOf, requestOf } from '../request/parse.ts';
import type { Work } from '../tabs/tab.ts';

/** A dashboard is a tab whose settings hold tiles. Its text holds only the query that they share. */
export const isDashboard = ({ settings }: Work) => Array.isArray(settings.tiles);

export const tilesOf = ({ settings }: Work) => settings.tiles ?? [];

const ownClauses = (shared: JsonObject, { picked = [] }: Tile) =>
  clausesOf(shared).filter((clause) => isKept(clause) && picked.includes(stringifyJson(clause.query)));

/** A tile's `own` request, and the same under the shared query. A shared range of time replaces the tile's own, and its zone too. */
export function requestOfTile(tile: Tile, shared: JsonObject): { own: JsonObject; request: JsonObject } {
  const spared = new Set(ownClauses(shared, tile).map(({ place }) => String(place)));
  const clauses = clausesOf(shared).filter(({ place }) => !spared.has(String(place)));
  const text = clauses.filter(isKept).reduce((next, { query }) => {
    const [field, held] = headOf(query.range);
    const bounds = (held ?? {}) as JsonObject;
    if (typeof bounds.gte !== 'string') return next;
    const [from, to] = [bounds.gte, bounds.lt].map((bound) => instantOf(bound, bounds));
    if (from === undefined || to === undefined) return next;
    const ranged = mendIntervals(setRange(next, field), field, to - from);
    return zoneOf(shared) === 'UTC' ? ranged : setZone(ranged, zoneOf(shared));
  }, tile.text);
  const own = requestOf(text);
  if (clauses.length === 0) return { own, request: own };
  const queriesOf = (negated: boolean) =>
    clauses.filter((clause) => isNegated(clause) === negated).map(({ query }) => query);
  const bool = { must: own.query ?? { match_all: {} }, filter: queriesOf(false), must_not: queriesOf(true) };
  return { own, request: { ...own, query: { bool } } };
}

/** The shared text after a click on a tile, and the tile. A bucket that is kept replaces the one kept before it. */
export function withTilePick(text: string, tile: Tile, pick: Pick): { text: string; tile: Tile } {
  if (pick.action !== 'keep') return { text: withPick(text, pick), tile };
  const cleared = ownClauses(requestOf(text), tile).reduceRight(
    (left, clause) => removeClause(left, clause),
    text,
  );
  const picked = clausesOf(requestOf(withPick('{}', pick))).map(({ query }) => stringifyJson(query));
  return { text: withPick(cleared, pick), tile: { ...tile, picked } };
}

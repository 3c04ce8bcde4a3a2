import type { RequestPath } from '../errors.ts';
import { isJsonObject, type Json, type JsonObject } from '../json.ts';

/** One rewrite. `path` leads to the old syntax in the request as it was given. */
export interface Change {
  readonly path: RequestPath;
  readonly message: string;
}

/** With no changes, `value` is the input itself. */
export interface Modernized {
  readonly value: JsonObject;
  readonly changes: readonly Change[];
}

/** Returns today's form of an object, and leaves the object as it is. */
export type Rewrite = (node: JsonObject, place: Place) => JsonObject;

/** A position in the request as given, with the edits that report themselves there. */
export class Place {
  readonly changes: Change[];
  readonly #parent?: Place;
  readonly #key: string | number;

  constructor(parent?: Place, key: string | number = '') {
    this.changes = parent?.changes ?? [];
    this.#parent = parent;
    this.#key = key;
  }

  get path(): RequestPath {
    return this.#parent ? [...this.#parent.path, this.#key] : [];
  }

  at(key: string | number): Place {
    return new Place(this, key);
  }

  note(message: string): void {
    this.changes.push({ path: this.path, message });
  }

  /** Renames keys. An old key beside its new name stays, for the engine to refuse. */
  rename(node: JsonObject, names: Readonly<Record<string, string>>): JsonObject {
    for (const old in names) {
      const name = names[old];
      if (node[old] === undefined || node[name] !== undefined) continue;
      this.at(old).note(`[${old}] is now [${name}]`);
      node = renameKey(node, old, name);
    }
    return node;
  }

  drop(node: JsonObject, keys: readonly string[]): JsonObject {
    for (const key of keys) {
      if (node[key] === undefined) continue;
      this.at(key).note(`[${key}] is no longer needed`);
      node = without(node, key);
    }
    return node;
  }

  /** Rewrites what each key holds, be it an object or a list of objects. */
  within(node: JsonObject, keys: readonly string[], rewrite: Rewrite): JsonObject {
    for (const key of keys) {
      const held = node[key];
      if (typeof held !== 'object' || held === null) continue;
      const place = this.at(key);
      const value = Array.isArray(held)
        ? held.map((item, index) => (isJsonObject(item) ? rewrite(item, place.at(index)) : item))
        : rewrite(held, place);
      node = { ...node, [key]: value };
    }
    return node;
  }
}

/** Applies `rewrite` to each value of an object whose keys are the user's own names. */
export function eachNamed(rewrite: (node: JsonObject, place: Place, name: string) => Json): Rewrite {
  return (node, place) =>
    Object.fromEntries(
      Object.entries(node).map(([name, value]) => [
        name,
        isJsonObject(value) ? rewrite(value, place.at(name), name) : value,
      ]),
    );
}

/** Keeps the key's position, so that a quick fix moves as little text as it can. */
export function renameKey(node: JsonObject, old: string, name: string): JsonObject {
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key === old ? name : key, value]));
}

export function without(node: JsonObject, ...keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(node).filter(([key]) => !keys.includes(key)));
}

export function modernize(body: JsonObject, rewrite: Rewrite): Modernized {
  const top = new Place();
  const value = rewrite(body, top);
  return { value: top.changes.length === 0 ? body : value, changes: top.changes };
}

/** Options once took every one of these for false. */
export const isOff = (value: Json | undefined) => [false, 'false', 'no', 'off', 0].includes(value as string);

/** Field types that behave alike in queries, aggregations and pickers. */
export const FIELD_FAMILIES = {
  keyword: ['keyword', 'constant_keyword', 'wildcard', 'flattened', 'join'],
  text: ['text', 'match_only_text'],
  number: [
    'long',
    'integer',
    'short',
    'byte',
    'unsigned_long',
    'double',
    'float',
    'half_float',
    'scaled_float',
    'murmur3',
  ],
  date: ['date', 'date_nanos'],
  boolean: ['boolean'],
  ip: ['ip'],
  geo: ['geo_point'],
  range: ['integer_range', 'long_range', 'float_range', 'double_range', 'date_range', 'ip_range'],
  nested: ['nested'],
  other: ['object', 'completion', 'alias', 'binary'],
} as const;

export type FieldFamily = keyof typeof FIELD_FAMILIES;
export type FieldTypeName = (typeof FIELD_FAMILIES)[FieldFamily][number];

const families = new Map<string, FieldFamily>(
  (Object.keys(FIELD_FAMILIES) as FieldFamily[]).flatMap((family) =>
    FIELD_FAMILIES[family].map((type) => [type, family] as const),
  ),
);

export function familyOf(type: string): FieldFamily {
  return families.get(type) ?? 'other';
}

// A bundler keeps the attribute of a static import of JSON right, and not that of a dynamic one.
export { default } from 'world-atlas/countries-110m.json' with { type: 'json' };

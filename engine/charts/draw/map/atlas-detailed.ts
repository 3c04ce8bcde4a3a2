export { default } from 'world-atlas/countries-50m.json' with { type: 'json' };

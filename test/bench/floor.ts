/** What no search here can beat: bare loops over columns like the tables', on one thread, and a request that does nothing. */
import { call } from './peers/http.ts';
import { median, printRow, timed } from './report.ts';

const GROUPS = 200;

function count(keys: Uint8Array, counts: Int32Array) {
  for (let row = 0, rows = keys.length | 0; row < rows; row++) counts[keys[row]]++;
}

function add(keys: Uint8Array, values: Uint16Array, sums: Float64Array) {
  for (let row = 0, rows = keys.length | 0; row < rows; row++) sums[keys[row]] += values[row] + 0.5;
}

export async function measureFloor(origin: string, rows: number) {
  console.log(`\nfloor: ${rows.toLocaleString('en')} rows, in milliseconds\n`);
  const keys = new Uint8Array(rows).map(() => GROUPS * Math.random());
  const values = new Uint16Array(rows).map(() => 3000 * Math.random());
  const trials = {
    'a loop that counts by a key': async () => count(keys, new Int32Array(GROUPS)),
    'a loop that adds by a key': async () => add(keys, values, new Float64Array(GROUPS)),
    'a request that searches nothing': () => call(origin, 'POST', '/none-*/_search', { size: 0 }),
  };
  for (const [name, trial] of Object.entries(trials)) {
    const millis: number[] = [];
    for (let round = 0; round < 21; round++) millis.push((await timed(trial)).millis);
    printRow(name, median(millis));
  }
}

export async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, millis: performance.now() - start };
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const geometricMean = (values: number[]) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const times = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;

/** One line of a Markdown table: a name, and then figures. */
export function printRow(name: string, ...cells: (string | number | undefined)[]) {
  const shown = cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(1) : (cell ?? '')).padStart(11));
  console.log(`| ${name.padEnd(42)} | ${shown.join(' | ')} |`);
}

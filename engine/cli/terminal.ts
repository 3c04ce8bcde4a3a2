const CONTROL = /\p{Cc}/gu;

/** Text from a file, made safe for one line of a terminal, which would obey its control characters. */
export function printable(text: string): string {
  return text.replaceAll(CONTROL, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** With commas between its thousands. The first `toLocaleString` of a process takes over 10 ms. */
export const grouped = (whole: number) => String(whole).replaceAll(/\B(?=(\d{3})+$)/g, ',');

export function count(amount: number, noun: string): string {
  return `${grouped(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export interface ProgressBar {
  update(done: number, total: number, label: string): void;
  stop(): void;
}

/** Draws on standard error, and only if that is a terminal. */
export async function startProgressBar(): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return { update() {}, stop() {} };
  const { default: progress } = await import('cli-progress');
  const bar = new progress.SingleBar(
    { format: '{bar} {percentage}%  {label}', barsize: 30, clearOnComplete: true, linewrap: true },
    progress.Presets.shades_classic,
  );
  bar.start(1, 0, { label: '' });
  return {
    update: (done, total, label) => bar.update(total > 0 ? done / total : 0, { label }),
    stop: () => bar.stop(),
  };
}

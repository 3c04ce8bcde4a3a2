/** One question alone, and then while another client writes to the same index. */
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from './peers/http.ts';
import { documents } from './peers/opensearch.ts';
import { median, printRow, timed, times } from './report.ts';
import { logs } from './tables/logs.ts';

const [DOCUMENTS_PER_BULK, BULK_EVERY_MILLIS, TRIAL_MILLIS] = [500, 50, 5000];

/** `origin` holds the table `logs`, and has more of it afterwards. */
export async function compareWriting(origin: string, file: string) {
  let body = '';
  let count = 0;
  for await (const document of documents(file, logs.serverMapping)) {
    body += `{"index":{}}\n${document}\n`;
    if (++count === DOCUMENTS_PER_BULK) break;
  }
  async function search() {
    const millis: number[] = [];
    for (const end = performance.now() + TRIAL_MILLIS; performance.now() < end;) {
      const { aggs } = logs.questions['terms > avg'](millis.length % 10);
      millis.push((await timed(() => call(origin, 'POST', '/logs/_search', { size: 0, aggs }))).millis);
    }
    return median(millis);
  }
  async function write() {
    for (let sent = 0; sent < TRIAL_MILLIS / BULK_EVERY_MILLIS; sent++)
      await Promise.all([call(origin, 'POST', '/logs/_bulk', body), sleep(BULK_EVERY_MILLIS)]);
  }
  const alone = await search();
  const [beside] = await Promise.all([search(), write()]);
  printRow('a search beside writes, against alone', '', beside, '', alone, times(alone / beside));
}

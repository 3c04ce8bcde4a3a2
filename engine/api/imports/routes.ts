import { Hono, type Context } from 'hono';
import { rawCall } from '../calls.ts';
import type { Host } from '../host.ts';

export function importRoutes(host: Host) {
  // The importer loads on first use, while the threads start.
  const answer = (name: 'answerPreview' | 'answerImport') => async (context: Context) => {
    host.readers.start();
    const [answers, call] = await Promise.all([import('./answers.ts'), rawCall(context)]);
    return answers[name](host, context.req.raw, call);
  };
  return new Hono()
    .post('/_app/preview', answer('answerPreview'))
    .post('/_app/imports', answer('answerImport'));
}

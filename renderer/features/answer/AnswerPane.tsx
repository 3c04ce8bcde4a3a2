import { Code } from '@mantine/core';
import { stringifyJson } from '../../../engine/protocol/json.ts';
import { search } from '../../client/routes.ts';
import { useLoaded } from '../../client/useLoaded.ts';
import { parseRequest } from '../request/parse.ts';
import type { Tab } from '../tabs/tab.ts';

export function AnswerPane({ tab }: { tab: Tab }) {
  const { body } = parseRequest(tab.text);
  const { value, error } = useLoaded(body, (signal) => search(tab.dataset, body ?? '', signal));
  return <Code block>{error?.message ?? stringifyJson(value, 2)}</Code>;
}

import { AnswerPane } from '../features/answer/AnswerPane.tsx';
import { useAnswer } from '../features/answer/useAnswer.ts';
import { usePastedRequests } from '../features/exchange/usePastedRequests.ts';
import { QueryBar } from '../features/filters/QueryBar.tsx';
import { RequestPane } from '../features/request/RequestPane.tsx';
import type { Tab } from '../features/tabs/tab.ts';
import { Contained } from '../ui/Contained.tsx';
import { Split } from '../ui/Split.tsx';

/** One tab: its filters above, its request on the left and its answer on the right. */
export function Workspace({ tab }: { tab: Tab }) {
  const answer = useAnswer(tab);
  usePastedRequests(tab);
  return (
    <>
      <QueryBar
        tab={tab}
        request={answer.request ?? answer.last?.request ?? {}}
        disabled={!answer.request}
        refusedAt={answer.error?.path}
      />
      <Split
        name="request"
        size={370}
        min={280}
        bodyMin={420}
        side={<RequestPane tab={tab} answer={answer} />}
      >
        <Contained input={answer.last}>
          <AnswerPane tab={tab} answer={answer} />
        </Contained>
      </Split>
    </>
  );
}

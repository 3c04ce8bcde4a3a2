import { AnswerPane } from '../features/answer/AnswerPane.tsx';
import { Sidebar } from '../features/datasets/Sidebar.tsx';
import { Imports } from '../features/import/Imports.tsx';
import { StartPage } from '../features/import/StartPage.tsx';
import { RequestPane } from '../features/request/RequestPane.tsx';
import { useActiveTab } from '../features/tabs/store.ts';
import { Split } from '../ui/Split.tsx';
import classes from './Frame.module.css';
import { TopBar } from './TopBar.tsx';

export function Frame() {
  return (
    <div className={classes.frame}>
      <TopBar />
      <Split name="sidebar" size={240} min={180} side={<Sidebar />}>
        <main className={classes.main}>
          <Workspace />
        </main>
      </Split>
      <Imports />
    </div>
  );
}

function Workspace() {
  const tab = useActiveTab();
  if (!tab) return <StartPage />;
  return (
    <Split name="request" size={390} min={280} side={<RequestPane tab={tab} />}>
      <AnswerPane key={tab.id} tab={tab} />
    </Split>
  );
}

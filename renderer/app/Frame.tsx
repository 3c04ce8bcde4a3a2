import { useDocumentTitle } from '@mantine/hooks';
import { Clusters } from '../features/clusters/Clusters.tsx';
import { isDashboard } from '../features/dashboards/dashboard.ts';
import { DashboardPage } from '../features/dashboards/DashboardPage.tsx';
import { Sidebar } from '../features/datasets/Sidebar.tsx';
import { Documents } from '../features/documents/Documents.tsx';
import { Imports } from '../features/import/Imports.tsx';
import { StartPage } from '../features/import/StartPage.tsx';
import { Inspector } from '../features/inspector/Inspector.tsx';
import { Library } from '../features/library/Library.tsx';
import { useActiveTab } from '../features/tabs/store.ts';
import { Contained } from '../ui/Contained.tsx';
import { Split } from '../ui/Split.tsx';
import classes from './Frame.module.css';
import { TopBar } from './TopBar.tsx';
import { Workspace } from './Workspace.tsx';

export function Frame() {
  return (
    <div className={classes.frame}>
      <TopBar />
      <Split name="sidebar" size={240} min={180} bodyMin={720} side={<Sidebar />}>
        <main className={classes.main}>
          <Page />
        </main>
      </Split>
      <Imports />
      <Documents />
      <Library />
      <Clusters />
      <Inspector />
    </div>
  );
}

function Page() {
  const tab = useActiveTab();
  useDocumentTitle(tab ? `${tab.name} – Aggscope` : 'Aggscope');
  const Content = tab && isDashboard(tab) ? DashboardPage : Workspace;
  return <Contained input={tab}>{tab ? <Content key={tab.id} tab={tab} /> : <StartPage />}</Contained>;
}

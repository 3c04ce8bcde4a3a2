import { CloseButton, UnstyledButton } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useState } from 'react';
import { isEnabled, perform } from '../../commands/command.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { newTab } from './commands.ts';
import { closeTab, selectTab, updateTab, useTabs } from './store.ts';
import type { Tab } from './tab.ts';
import classes from './TabStrip.module.css';

export function TabStrip() {
  const { tabs, activeId } = useTabs();
  return (
    <nav className={classes.strip} aria-label="Tabs">
      {tabs.map((tab) => (
        <TabHandle key={tab.id} tab={tab} active={tab.id === activeId} />
      ))}
      {isEnabled(newTab) && (
        <IconButton icon={IconPlus} label={newTab.label} onClick={() => perform(newTab)} />
      )}
    </nav>
  );
}

/** More tabs than fit make the strip scroll. */
const reveal = (handle: HTMLElement | null) =>
  handle?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

function TabHandle({ tab, active }: { tab: Tab; active: boolean }) {
  const [renaming, setRenaming] = useState(false);

  function finishRenaming(name: string) {
    if (name.trim()) updateTab(tab.id, { name: name.trim() });
    setRenaming(false);
  }

  return (
    <div ref={active ? reveal : undefined} className={classes.tab} data-active={active || undefined}>
      {renaming ? (
        <input
          className={classes.name}
          aria-label="Tab name"
          defaultValue={tab.name}
          ref={(input) => input?.select()}
          onBlur={({ target }) => finishRenaming(target.value)}
          onKeyDown={({ key, nativeEvent, currentTarget }) => {
            if (nativeEvent.isComposing) return;
            if (key === 'Escape') currentTarget.value = tab.name;
            if (key === 'Escape' || key === 'Enter') currentTarget.blur();
          }}
        />
      ) : (
        <UnstyledButton
          className={classes.name}
          aria-current={active}
          title={`${tab.name} · ${tab.dataset}\nDouble-click or press F2 to rename`}
          onClick={() => selectTab(tab.id)}
          onAuxClick={({ button }) => button === 1 && closeTab(tab.id)}
          onDoubleClick={() => setRenaming(true)}
          onKeyDown={({ key }) => key === 'F2' && setRenaming(true)}
        >
          {tab.name}
        </UnstyledButton>
      )}
      <CloseButton
        size="xs"
        className={classes.close}
        aria-label={`Close ${tab.name}`}
        onClick={() => closeTab(tab.id)}
      />
    </div>
  );
}

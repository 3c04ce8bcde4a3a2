import { Button, Tooltip } from '@mantine/core';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import type { RequestPath } from '../../../engine/protocol/errors.ts';
import type { JsonObject } from '../../../engine/protocol/json.ts';
import { perform, shortcutLabel } from '../../commands/command.ts';
import { useFields } from '../datasets/store.ts';
import { runRequest } from '../request/commands.ts';
import type { Tab } from '../tabs/tab.ts';
import { clausesOf, disabledClausesOf } from './clauses.ts';
import { Pills } from './Pills.tsx';
import classes from './QueryBar.module.css';
import { searchClause, searchOf } from './search.ts';
import { SearchBar } from './SearchBar.tsx';
import { rangeOn, timeFieldOf, zoneOf } from './time.ts';
import { TimePicker } from './TimePicker.tsx';

interface Props {
  tab: Tab;
  /** The last request that parsed. */
  request: JsonObject;
  /** Whether the text has since become something that does not. */
  disabled: boolean;
  /** The part of the request that the engine refused. */
  refusedAt?: RequestPath;
}

export function QueryBar({ tab, request, disabled, refusedAt }: Props) {
  const fields = useFields(tab.dataset);
  const timeField = timeFieldOf(request, fields);
  const range = timeField === undefined ? undefined : rangeOn(request, timeField);
  const zone = zoneOf(request);
  const shownElsewhere = [searchClause(request), range?.clause].map((clause) => clause?.place.toString());
  const pills = clausesOf(request).filter(({ place }) => !shownElsewhere.includes(place.toString()));
  return (
    <search className={classes.bar} inert={disabled} aria-label="Search and filters">
      <div className={classes.row}>
        <SearchBar words={searchOf(request)} fields={fields} refused={refusedAt?.includes('query_string')} />
        {timeField && (
          <TimePicker dataset={tab.dataset} field={timeField} bounds={range?.bounds} zone={zone} />
        )}
        <Tooltip label={shortcutLabel(runRequest.shortcut!)}>
          <Button
            flex="none"
            leftSection={<IconPlayerPlayFilled size={12} />}
            onClick={() => perform(runRequest)}
          >
            Run
          </Button>
        </Tooltip>
      </div>
      <Pills clauses={[...pills, ...disabledClausesOf(tab.text)]} text={tab.text} zone={zone} />
    </search>
  );
}

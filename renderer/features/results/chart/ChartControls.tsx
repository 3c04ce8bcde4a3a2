import { Button, Menu, Popover } from '@mantine/core';
import {
  IconAdjustmentsHorizontal,
  IconAlignLeft2,
  IconChartArea,
  IconChartAreaLine,
  IconChartBar,
  IconChartCandle,
  IconChartDonut,
  IconChartDonut3,
  IconChartLine,
  IconChartTreemap,
  IconCheck,
  IconChevronDown,
  IconEaseIn,
  IconGrid4x4,
  IconGridDots,
  IconLayoutGrid,
  IconMap,
  IconPhotoDown,
  IconProgress,
  IconScale,
  IconTable,
  type Icon,
} from '@tabler/icons-react';
import type { Chart } from '../../../../engine/charts/chart.ts';
import { CHART_TYPES, type ChartType, type PanelSettings } from '../../../../engine/charts/settings.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { askForPicture } from '../export/PictureDialog.tsx';
import { subjectOf } from '../export/pictures.ts';
import { useShown } from '../shown.ts';
import { SettingsForm } from './SettingsForm.tsx';

export const CONTROLS_WIDTH = 150;

const ICONS: Record<ChartType, Icon> = {
  bar: IconChartBar,
  row: IconAlignLeft2,
  line: IconChartLine,
  area: IconChartArea,
  heatmap: IconGrid4x4,
  pie: IconChartDonut,
  treemap: IconChartTreemap,
  sunburst: IconChartDonut3,
  curve: IconEaseIn,
  bands: IconChartAreaLine,
  box: IconChartCandle,
  attainment: IconProgress,
  significance: IconScale,
  matrix: IconGridDots,
  map: IconMap,
  tiles: IconLayoutGrid,
  documents: IconTable,
};

interface Props {
  chart: Chart;
  onChange: (settings: PanelSettings) => void;
}

function TypeIcon({ type }: { type: ChartType }) {
  const Glyph = ICONS[type];
  return <Glyph size={16} stroke={1.75} />;
}

export function ChartControls({ chart, onChange }: Props) {
  const change = (changes: PanelSettings) => onChange({ ...chart.settings, ...changes });
  const exportPicture = () => askForPicture(subjectOf([chart], useShown.getState().caption));
  return (
    <>
      {chart.types.length > 1 && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button
              variant="default"
              h={26}
              px={6}
              mr={4}
              aria-label={`Chart type: ${CHART_TYPES[chart.type]}`}
            >
              <TypeIcon type={chart.type} />
              <IconChevronDown size={13} style={{ marginLeft: 4 }} />
            </Button>
          </Menu.Target>
          <Menu.Dropdown miw={190}>
            {chart.types.map((type) => (
              <Menu.Item
                key={type}
                leftSection={<TypeIcon type={type} />}
                rightSection={type === chart.type && <IconCheck size={14} />}
                onClick={() => change({ type })}
              >
                {CHART_TYPES[type]}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
      <Popover position="bottom-end" width={280} trapFocus returnFocus>
        <Popover.Target>
          <IconButton icon={IconAdjustmentsHorizontal} label="Chart settings" />
        </Popover.Target>
        <Popover.Dropdown>
          <SettingsForm chart={chart} onChange={change} onReset={() => onChange({})} />
        </Popover.Dropdown>
      </Popover>
      <IconButton icon={IconPhotoDown} label="Export this chart" onClick={exportPicture} />
    </>
  );
}

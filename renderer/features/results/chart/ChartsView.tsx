import { useElementSize } from '@mantine/hooks';
import type { Chart } from '../../../../engine/charts/chart.ts';
import type { PanelSettings } from '../../../../engine/charts/settings.ts';
import { arrange } from '../../../../engine/charts/sheet.ts';
import type { JsonObject } from '../../../../engine/protocol/json.ts';
import { PinMenu } from '../../dashboards/PinMenu.tsx';
import { ChartCard, type Exploring } from './ChartCard.tsx';
import classes from './Chart.module.css';
import { ChartControls, CONTROLS_WIDTH } from './ChartControls.tsx';

interface Props extends Exploring {
  charts: readonly Chart[];
  request: JsonObject;
  onChange: (id: string, settings: PanelSettings) => void;
}

/** Charts may shrink to this share of their natural height before the view scrolls. */
const LEAST_SQUEEZE = 0.72;

/** An answer's charts, which fill the view where they fit in it. */
export function ChartsView({ charts, request, onChange, ...exploring }: Props) {
  const { ref, width, height } = useElementSize();
  const natural = arrange(charts, Math.floor(width));
  const sheet =
    natural.height * LEAST_SQUEEZE > height ? natural : arrange(charts, natural.width, Math.floor(height));
  return (
    <div ref={ref} className={classes.sheet}>
      {width > 0 &&
        sheet.charts.map(({ chart, box }) => (
          <div
            key={chart.panel.id}
            className={classes.place}
            style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
          >
            <ChartCard
              chart={chart}
              width={box.width}
              height={box.height}
              controls={CONTROLS_WIDTH}
              {...exploring}
            >
              <ChartControls chart={chart} onChange={(settings) => onChange(chart.panel.id, settings)} />
              <PinMenu chart={chart} request={request} />
            </ChartCard>
          </div>
        ))}
    </div>
  );
}

import { CustomChart, LineChart, PieChart, SunburstChart, TreemapChart } from 'echarts/charts';
import { GraphicComponent, GridComponent, LegendPlainComponent, TooltipComponent } from 'echarts/components';
import { init, use as install } from 'echarts/core';
import { LabelLayout } from 'echarts/features';
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers';

const PARTS = [
  CustomChart,
  LineChart,
  PieChart,
  SunburstChart,
  TreemapChart,
  GraphicComponent,
  GridComponent,
  LegendPlainComponent,
  TooltipComponent,
  LabelLayout,
  CanvasRenderer,
  SVGRenderer,
];

/** Starts ECharts with only the parts that our charts use. */
export const startECharts: typeof init = (...parameters) => {
  install(PARTS);
  return init(...parameters);
};

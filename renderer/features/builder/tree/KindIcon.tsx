import {
  IconArrowsHorizontal,
  IconCalendarStats,
  IconChartHistogram,
  IconFilter,
  IconHelp,
  IconListDetails,
  IconListTree,
  IconMapPin,
  IconMathFunction,
  IconPercentage,
  IconStack2,
  IconSum,
  IconWorld,
  type Icon,
} from '@tabler/icons-react';
import type { ResultShape } from '../../../../engine/protocol/kinds.ts';
import type { Kind } from '../model/outline.ts';
import classes from './Tree.module.css';

const BY_SHAPE: Partial<Record<ResultShape, Icon>> = {
  'number-buckets': IconChartHistogram,
  'date-buckets': IconCalendarStats,
  'range-buckets': IconArrowsHorizontal,
  'geo-buckets': IconWorld,
  'single-bucket': IconStack2,
  percentiles: IconPercentage,
  'percentile-ranks': IconPercentage,
  hits: IconListDetails,
  'geo-bounds': IconMapPin,
  'geo-centroid': IconMapPin,
  'geo-line': IconMapPin,
  none: IconFilter,
};

const BY_ROLE: Record<Kind['role'], Icon> = {
  bucket: IconListTree,
  metric: IconSum,
  'parent-pipeline': IconMathFunction,
  'sibling-pipeline': IconMathFunction,
};

/** The glyph follows the shape of the kind's answer, and the colour its role. */
export function KindIcon({ about }: { about?: Pick<Kind, 'role' | 'shape'> }) {
  const Glyph = about ? (BY_SHAPE[about.shape] ?? BY_ROLE[about.role]) : IconHelp;
  return (
    <span className={classes.icon} data-role={about?.role} aria-hidden>
      <Glyph size={15} stroke={1.75} />
    </span>
  );
}

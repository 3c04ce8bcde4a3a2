import {
  IconAbc,
  IconAlignLeft,
  IconArrowsHorizontal,
  IconBraces,
  IconCalendar,
  IconHash,
  IconMapPin,
  IconNetwork,
  IconStack2,
  IconToggleLeft,
  type Icon,
} from '@tabler/icons-react';
import { familyOf, type FieldFamily } from '../../engine/protocol/fields.ts';

const LOOKS: Record<FieldFamily, [Icon, color: string]> = {
  keyword: [IconAbc, 'blue'],
  text: [IconAlignLeft, 'blue'],
  number: [IconHash, 'teal'],
  date: [IconCalendar, 'orange'],
  boolean: [IconToggleLeft, 'grape'],
  ip: [IconNetwork, 'cyan'],
  geo: [IconMapPin, 'pink'],
  range: [IconArrowsHorizontal, 'teal'],
  nested: [IconStack2, 'violet'],
  other: [IconBraces, 'gray'],
};

export function FieldIcon({ type }: { type: string }) {
  const [Glyph, color] = LOOKS[familyOf(type)];
  const style = { flex: 'none', color: `var(--mantine-color-${color}-text)` };
  return <Glyph size={15} stroke={1.75} style={style} aria-hidden />;
}

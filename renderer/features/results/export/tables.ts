import { plural } from '../../../../engine/charts/format/numbers.ts';
import {
  BYTE_ORDER_MARK,
  tableToClipboard,
  tableToCsv,
  tableToJson,
} from '../../../../engine/charts/table/files.ts';
import type { Table } from '../../../../engine/charts/table/table.ts';
import { saveFile } from '../../../client/files.ts';
import { notify } from '../../../ui/notices.ts';
import { fileName } from './names.ts';

export function saveTable(table: Table, format: 'csv' | 'json'): Promise<boolean> {
  return saveFile(
    fileName(table.title, format),
    format === 'csv' ? BYTE_ORDER_MARK + tableToCsv(table) : tableToJson(table),
  );
}

export async function copyTable(table: Table): Promise<void> {
  await navigator.clipboard.writeText(tableToClipboard(table));
  notify(`Copied ${plural(table.rows.length, 'row')}.`);
}

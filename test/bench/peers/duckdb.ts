import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import type { Table } from '../tables/table.ts';

/** DuckDB in this process, with its default threads and the table in a file of its own. */
export async function startDuckDb(folder: string, { name, changes }: Table) {
  const path = join(folder, `${name}.duckdb`);
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  await connection.run(`SET TimeZone = 'UTC'`);
  return {
    path,
    async load(file: string) {
      const reader = file.endsWith('.csv') ? 'read_csv' : 'read_json';
      await connection.run(`CREATE OR REPLACE TABLE ${name} AS FROM ${reader}($1)`, [file]);
      await connection.run('CHECKPOINT');
    },
    async change() {
      const { deleted, updated, number } = changes;
      await connection.run(`DELETE FROM ${name} WHERE ${deleted.join(' = ')}`);
      await connection.run(`UPDATE ${name} SET ${number} = ${number} + 1 WHERE ${updated.join(' = ')}`);
      await connection.run('CHECKPOINT');
    },
    bytes: () => statSync(path).size,
    ask: async (sql: string) => (await connection.runAndReadAll(sql)).getRowsJS(),
    stop() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

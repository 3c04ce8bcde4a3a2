import type { ListedIndex } from '../../indices/catalogue.ts';
import type { StagedSegment } from '../../indices/staging.ts';
import type { ImportReport } from '../../protocol/imports.ts';
import type { BuiltSegment } from '../../segment/builder.ts';
import type { IndexDefinition } from '../../segment/snapshot.ts';
import type { Host } from '../host.ts';
import { withStaging } from '../staging.ts';

/** Where an import's segments go. Nobody sees them until `publish`, and without that they leave nothing behind. */
export interface Destination {
  put(this: void, position: number, segment: BuiltSegment): Promise<void>;
  publish(definition: IndexDefinition, report: ImportReport): Promise<void>;
}

export type WithDestination = <Result>(
  work: (destination: Destination) => Promise<Result>,
) => Promise<Result>;

export function newIndex(host: Host, name: string, replace: boolean): WithDestination {
  const { writer } = host;
  return async (work) => {
    const begun = writer.run('beginBuild', name);
    // The readers need not wait for the writer to start. Its failure comes out at the first `put`.
    begun.catch(() => {});
    try {
      return await work({
        put: async (position, segment) =>
          writer.run('putInBuild', { uuid: await begun, position, segment }, { move: true }),
        async publish(definition, report) {
          const replaced = await writer.run('publishBuild', {
            uuid: await begun,
            definition,
            report,
            replace,
          });
          if (replaced) await host.removeFiles(replaced);
        },
      });
    } finally {
      await begun.then((uuid) => writer.run('abandonBuild', uuid)).catch(() => {});
    }
  };
}

export function liveIndex(host: Host, index: ListedIndex): WithDestination {
  return async (work) => {
    const staged: (StagedSegment | undefined)[] = [];
    try {
      return await withStaging(host.writer, index, (stage) =>
        work({
          put: async (position, segment) =>
            void (staged[position] = segment.rows > 0 ? await stage(segment) : undefined),
          publish: ({ outline }, report) =>
            host.writer.run('publishAppend', {
              index,
              segments: staged.filter((segment) => segment !== undefined),
              outline,
              report,
            }),
        }),
      );
    } finally {
      host.upkeep.changed(index);
    }
  };
}

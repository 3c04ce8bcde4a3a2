appId: app.aggscope.desktop
productName: Aggscope
directories:
  output: release
  buildResources: electron/resources
files:
  - dist/{electron,engine,renderer}/**
  - LICENSE
  - '!**/.fingerprint'
  - '!node_modules/better-sqlite3/{deps,src}/**'
# The files that are tested under Node are then the files that run, worker threads included.
asar: false
# The native modules come built for N-API, which Electron shares with Node.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature, without which an Arm Mac refuses the app.
  resetAdHocDarwinSignature: true
publish: null

fileAssociations:
  - { ext: csv, name: CSV table, mimeType: text/csv, role: Viewer, rank: Alternate }
  - { ext: tsv, name: TSV table, mimeType: text/tab-separated-values, role: Viewer, rank: Alternate }
  - { ext: ndjson, name: NDJSON file, mimeType: application/x-ndjson, role: Viewer, rank: Alternate }
  - { ext: jsonl, name: JSON Lines file, mimeType: application/jsonl, role: Viewer, rank: Alternate }
  - {
      ext: parquet,
      name: Parquet file,
      mimeType: application/vnd.apache.parquet,
      role: Viewer,
      rank: Alternate,
    }

linux:
  target: [AppImage]
  category: Development
mac:
  target: [dmg]
  category: public.app-category.developer-tools
win:
  target: [nsis]
nsis:
  # File associations are registered only by an installer for the whole machine.
  perMachine: true
  oneClick: false

import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

type Handler = (...values: unknown[]) => unknown;

/** As much of Electron as the shell uses, with the main process and the preload joined as its IPC joins them. */
export function fakeElectron() {
  const ready = Promise.withResolvers<void>();
  const handlers = new Map<string, Handler>();
  const sender = { url: 'app://aggscope/_app/' };
  const exposed: Record<string, unknown> = {};
  const windows: BrowserWindow[] = [];
  const popups: object[] = [];

  const ipcRenderer = Object.assign(new EventEmitter(), {
    async invoke(channel: string, ...values: unknown[]) {
      try {
        return structuredClone(
          await handlers.get(channel)?.({ senderFrame: sender }, ...structuredClone(values)),
        );
      } catch (error) {
        throw new Error(`Error invoking remote method '${channel}': ${String(error)}`);
      }
    },
  });

  class BrowserWindow {
    static getAllWindows = () => windows;
    readonly options: object;
    readonly webContents = Object.assign(new EventEmitter(), {
      send: (channel: string, ...values: unknown[]) => ipcRenderer.emit(channel, {}, ...values),
      setWindowOpenHandler: vi.fn<Handler>(),
      executeJavaScript: vi.fn<Handler>(async () => {}),
    });
    loadURL = vi.fn<Handler>(async () => {});
    focus = vi.fn<Handler>();
    isMinimized = () => false;
    isDestroyed = () => false;

    constructor(options: object) {
      this.options = options;
      windows.push(this);
    }
  }

  const spies = <Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, vi.fn<Handler>()])) as Record<
      Name,
      ReturnType<typeof vi.fn<Handler>>
    >;

  return {
    ready,
    sender,
    exposed,
    app: Object.assign(new EventEmitter(), spies('setPath', 'quit', 'exit'), {
      getPath: () => 'documents',
      whenReady: () => ready.promise,
      requestSingleInstanceLock: vi.fn<Handler>(() => true),
    }),
    BrowserWindow,
    contextBridge: { exposeInMainWorld: (name: string, value: unknown) => (exposed[name] = value) },
    dialog: spies('showOpenDialog', 'showSaveDialog', 'showMessageBox', 'showErrorBox'),
    ipcMain: { handle: (channel: string, handler: Handler) => handlers.set(channel, handler) },
    ipcRenderer,
    popups,
    Menu: {
      buildFromTemplate: (template: object) =>
        Object.assign(template, { popup: () => popups.push(template) }),
      ...spies('setApplicationMenu'),
    },
    nativeTheme: {},
    protocol: spies('registerSchemesAsPrivileged', 'handle'),
    session: {
      defaultSession: spies(
        'setPermissionCheckHandler',
        'setPermissionRequestHandler',
        'setSpellCheckerEnabled',
      ),
    },
    webUtils: spies('getPathForFile'),
  };
}

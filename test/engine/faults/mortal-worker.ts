import { serveTasks } from '../../../engine/threads/serve.ts';

serveTasks({ echo: (text: string) => text, die: () => process.exit(1) });
